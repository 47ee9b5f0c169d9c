// Mends front matter that does not parse, by quoting the values that break it. No word changes.
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { applyEdits, type Edit, type Span } from "../../../syntax/span.ts";
import { frontMatterOf, isValidYaml } from "../../../syntax/front-matter.ts";
import { SUBAGENT_KEYS } from "../tables.ts";

const KNOWN_KEY = new RegExp(`^(${SUBAGENT_KEYS.join("|")}):`, "gm");
/** Lines at the end of a description that are keys of the author's own, not turns of an example dialogue. */
const OWN_KEYS = /(?:\n(?!user:|assistant:)[a-z][\w-]*:.*\r?(?:\n[ \t]*- .*\r?)*){0,50}$/;

/** Undefined unless the result parses and has a description. */
export function requoteSubagent(document: Document, inner: Span): Edit[] | undefined {
  const text = document.slice(inner);
  const keys = [...text.matchAll(KNOWN_KEY)];
  const edits = keys.flatMap(({ 0: opening, 1: key, index }, position): Edit[] => {
    const whole = text.slice(index + opening.length, keys[position + 1]?.index).trimEnd();
    if (key !== "description" || isValidYaml(opening + whole)) return [];
    const value = whole.replace(OWN_KEYS, "").trimEnd();
    const start = inner.start + index + opening.length;
    return [{ ...document.span(start, start + value.length), text: ` ${quoted(value.trim(), document.lineEnd)}` }];
  });
  const mended = frontMatterOf(document.withText(applyEdits(document.text, edits)));
  return edits.length && stringOf(valueOf(mended?.data, "description")) ? edits : undefined;
}

function quoted(value: string, lineEnd: string): string {
  // Outer quotes were the author's attempt at the same, unless they belong to two quotations.
  const bare =
    /^(["'])(?![^"']*\1 (?:and|or|y|o) \1)([^]*)\1$/.exec(value)?.[2] ?? value.replace(/^[|>][+-]?\s*\n/, "");
  const lines = bare.split(/\r?\n/);
  if (lines.length === 1) return `'${bare.replaceAll("'", "''")}'`;
  return ["|-", ...lines.map((line, index) => (line.trim() ? `  ${index ? line : line.trimStart()}` : ""))].join(
    lineEnd,
  );
}
