// The names of functions, types, constants, tables and environment variables in a text. They are held against the code
// all at once, by src/repo/words.ts, because one search serves any number of them.
import type { AgentText } from "../context/graph.ts";
import type { Document } from "../syntax/document.ts";
import { cached } from "../support/collections.ts";
import type { Claim } from "./claim.ts";
import { isInCodeSpan, mentionsIn, type Mention } from "./lines.ts";

export interface SymbolClaim extends Claim {
  /** "code" is in backticks, and "variable" is set by a line of a code block that lists environment variables. */
  form: "code" | "prose" | "variable";
}

/** A word that only code would have, such as `roundCents` or `SHOP_URL`, or any word in backticks or before "(". */
const NAME =
  /\b(?:[A-Za-z][a-z\d]+[A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*|[A-Za-z][A-Za-z\d]*_\w*[A-Za-z\d]|(?<=`)[A-Za-z]\w+(?=[`(]))\b/g;
const PLACEHOLDER =
  /^(?:my|your|some|foo|example)[A-Z_]|^(?:My|Your|Some|Foo|Example)[A-Z]|_[NX]_|Xxx|XXX|[a-z]My[A-Z]|[cC]ase$|_CASE$/;
const STARTS_ENTRY = /^\s*(?:(?:[-*|]|1\.) +[`*]+|export )?$/;
const COMMA = /^(?:\([^()]*\))?[`*]*(?: \([^()]*\))?, [`*]*$/;
const LONGEST = 80;

export function symbolsIn({ document, role }: AgentText): readonly SymbolClaim[] {
  return role === "plugin" ? [] : document.parsed(readSymbols);
}

/** The names that stand in one list: between commas, at the start of items or rows, or in a block of variables. */
export function listsOfSymbols(document: Document): ReadonlyMap<SymbolClaim, readonly SymbolClaim[]> {
  const lists = new Map<SymbolClaim, SymbolClaim[]>();
  const join = (claim: SymbolClaim, previous: SymbolClaim): void => {
    const list = cached(lists, previous, () => [previous]);
    if (previous.form === claim.form) lists.set(claim, list).get(claim)?.push(claim);
  };
  let previous: SymbolClaim | undefined;
  let above: { claim: SymbolClaim; line: number; start: string } | undefined;
  for (const claim of document.parsed(readSymbols)) {
    const { line, column } = document.positionAt(claim.span.start);
    const start =
      column < 20 ? document.text.slice(claim.span.start - column + 1, claim.span.start).replace(/\d+/, "1") : "?";
    if (STARTS_ENTRY.test(start)) {
      if (above?.line === line - 1 && above.start === start) join(claim, above.claim);
      above = { claim, line, start };
    } else if (
      previous &&
      claim.span.start - previous.span.end < 200 &&
      COMMA.test(document.text.slice(previous.span.end, claim.span.start))
    )
      join(claim, previous);
    previous = claim;
  }
  return lists;
}

function readSymbols(document: Document): SymbolClaim[] {
  return mentionsIn(document, NAME).flatMap((mention) => {
    const { 0: name, index } = mention.match;
    const form = name.length < 4 || name.length > LONGEST || PLACEHOLDER.test(name) ? undefined : formOf(mention);
    return form ? { span: document.span(index, index + name.length), name, form } : [];
  });
}

function formOf({ match: [name], block, before, after }: Mention): SymbolClaim["form"] | undefined {
  if (block.kind === "code") {
    const isSetting = /^[A-Z\d]+_[A-Z\d_]+$/.test(name) && /^\s*(?:export )?$/.test(before) && after.startsWith("=");
    return isSetting ? "variable" : undefined;
  }
  // A part of a path, a file's name, a pattern or a placeholder.
  if ("/\\-<{[".includes(before.at(-1) ?? " ") || /^(?:[/\\>}-]|\*(?!\*)|\.[a-z\d]{1,6}\b(?!\())/.test(after))
    return undefined;
  const isCode = isInCodeSpan(before);
  const isPlainWord = /^[a-z\d]+$|^[A-Z\d]+$/.test(name);
  if (isPlainWord && !after.startsWith("(") && !/^` table\b/.test(after) && !/\btabl[ae] `$/i.test(before))
    return undefined;
  return isCode ? "code" : "prose";
}
