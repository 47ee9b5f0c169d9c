// A text line by line, for the kinds of claim that are told by the words around them.
import { has, wordsOf } from "../prose/lexicon.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Span } from "../syntax/span.ts";
import { countLeading } from "../support/collections.ts";

/** A match in a heading, a paragraph or a code block, with the rest of its line. */
export interface Mention {
  match: RegExpExecArray;
  block: Block;
  before: string;
  after: string;
}

/** So much of a line is looked at on each side of a match, which keeps the time linear in a very long one. */
const REACH = 200;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|ej|vs))[.!?;]\s/;

const DENIAL =
  /\b(?:not?|never|without|avoid\w*|instead|rather|unlike|than|over|vs|versus|ban(?:ned)?|forbid\w*|nunca|sin|ni|evit\w+|prohib\w+|en (?:vez|lugar)|não|nicht|kein\w*|pas)\b|n['’]t\b|~~|[❌🚫✗]|禁止|不[要使用]|금지/iu;
const SUPPOSITION =
  /\b(?:e\.g|eg|examples?|such as|like|if|unless|consider\w*|may|might|could|would|optional\w*|plan(?:ned|s)?|future|todo|tbd|will|roadmap|upcoming|pending|propos\w+|recommend\w*|migrat(?:ed?|ing)|upgrad\w+|replac\w+|inspired|compatib\w+|alternativ\w+|ej|ejemplos?|si|futur[oa]s?|pendientes?|opcional\w*|migra(?:r|d[oa])|recomend\w+)\b|例如/i;
const RECORD_OF_THE_PAST = /change ?log|histor(?:y|ial)|release notes|recent changes|cambios|变更|\b20\d\d-\d\d-\d\d/i;

/** The matches of a global pattern outside front matter and comments. A text without any is not parsed. */
export function mentionsIn(document: Document, pattern: RegExp): Mention[] {
  return document.limitedMatches(pattern, "names and numbers").flatMap((match) => {
    const block = blockAt(document, match.index);
    if (!block || block.kind === "html" || block.kind === "other") return [];
    const [start, end, line] = [match.index, match.index + match[0].length, document.lineAt(match.index)];
    const before = document.text.slice(Math.max(line.start, start - REACH), start);
    return { match, block, before, after: document.text.slice(end, Math.min(line.end, end + REACH)) };
  });
}

/** The place of a group of a match whose pattern has the flag `d`. */
export function spanOfGroup(document: Document, match: RegExpExecArray, group: number): Span {
  const [start = 0, end = 0] = match.indices?.[group] ?? [];
  return document.span(start, end);
}

/** Whether a match that follows `before` on its line stands between backticks. */
export function isInCodeSpan(before: string): boolean {
  return before.split("`").length % 2 === 0;
}

/** Whether the words next to a place say that it is gone, or it stands in a changelog. */
export function isSaidToBeGone(document: Document, span: Span): boolean {
  const { before, after, heading } = surroundingsOf(document, span);
  const wordsIn = (text: string): string[] => text.split(/\s+/).filter((word) => /\p{L}/u.test(word));
  const near = [...wordsIn(before).slice(-6), ...wordsIn(after).slice(0, 6), heading].join(" ");
  return (
    wordsOf(near).some((word) => has(word, "bygone")) ||
    RECORD_OF_THE_PAST.test(heading) ||
    /^\W*(?:→|->|=>)|\b(?:no|sin|ni)\W*$/i.test(after.slice(0, 6)) ||
    /\b(?:no|sin|ni|not|instead of|en (?:vez|lugar) de)\W*$/i.test(before)
  );
}

/** Whether the sentence, with its heading and the line that introduces it, states a fact of today without denial or doubt. */
export function isAsserted(document: Document, span: Span): boolean {
  const { before, after, heading, lead } = surroundingsOf(document, span);
  const text = [heading, lead, before, after].join(" ");
  return !DENIAL.test(text) && !SUPPOSITION.test(text) && !isSaidToBeGone(document, span);
}

function blockAt(document: Document, offset: number): Block | undefined {
  const { blocks } = markdownOf(document);
  const block = blocks[countLeading(blocks, ({ span }) => span.start <= offset) - 1];
  return block && offset < block.span.end ? block : undefined;
}

/** The sentence on each side of a place without its code, the heading above it, and what introduces its list or table. */
export function surroundingsOf(
  document: Document,
  span: Span,
): Record<"before" | "after" | "heading" | "lead", string> {
  const { blocks } = markdownOf(document);
  const block = blockAt(document, span.start);
  const isByLine = block?.kind !== "paragraph" || /^[|*]/.test(block.text);
  const { start, end } = isByLine ? document.lineAt(span.start) : block.span;
  const prose = (text: string): string => text.replace(/`[^`\s]*`/g, " ");
  const before = document.text.slice(Math.max(start, span.start - REACH), span.start).replace(/`[^`\s]*$/, "");
  const after = document.text.slice(span.end, Math.min(end, span.end + REACH)).replace(/^[^`\s]*`/, "");
  const index = countLeading(blocks, (other) => other.span.start <= span.start) - 1;
  const above = blocks.slice(Math.max(index - REACH, 0), Math.max(index, 0));
  const introduction =
    block?.container || block?.kind === "code" ? above.findLast(({ container }) => !container) : block;
  const lead = introduction?.kind === "paragraph" ? introduction.text.slice(0, 5 * REACH) : "";
  return {
    before: prose(before.split(SENTENCE_END).at(-1) ?? ""),
    after: prose(after.split(SENTENCE_END)[0] ?? ""),
    heading: prose(above.findLast(({ kind }) => kind === "heading")?.text.slice(0, REACH) ?? ""),
    lead: prose(/^\|.*/.exec(lead)?.[0] ?? (/:\**$/.test(lead) ? (lead.split(/\n|\. /).at(-1) ?? "") : "")),
  };
}

/** Whether the sentence gives it as an example, as of a style of naming. */
export function isExample(document: Document, span: Span): boolean {
  const { before, heading, lead } = surroundingsOf(document, span);
  return /\b(?:e\.g|examples?|such as|like|naming|ej|ejemplos?|nomenclatura)\b|[a-z]Case\b|_case\b/i.test(
    [heading, lead, before].join(" "),
  );
}
