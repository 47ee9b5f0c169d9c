// Finds names and numbers in a text, and tells whether its sentence states them as facts.
import { isInAgentFolder } from "../agents/paths.ts";
import type { AgentText } from "../context/graph.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Span } from "../syntax/span.ts";
import { isInRecord, isSaidToBeGone, sentenceAround, surroundingsOf } from "./wording.ts";

/** A match in a heading, a paragraph or a code block, with the rest of its line. */
export interface Mention {
  match: RegExpExecArray;
  block: Block;
  before: string;
  after: string;
}

/** This many characters are looked at on each side of a match, which keeps the time linear in a very long line. */
const REACH = 200;

const DENIAL =
  /\b(?:not?|never|without|avoid\w*|instead|rather|unlike|than|over|vs|versus|ban(?:ned)?|forbid\w*|nunca|sin|ni|evit\w+|prohib\w+|en (?:vez|lugar)|não|nicht|kein\w*|pas)\b|n['’]t\b|~~|[❌🚫✗]|禁止|不[要使用]|금지/iu;
const SUPPOSITION =
  /\b(?:e\.g|eg|examples?|such as|like|if|unless|consider\w*|may|might|could|would|optional\w*|plan(?:ned|s)?|future|todo|tbd|will|roadmap|upcoming|pending|propos\w+|recommend\w*|migrat(?:ed?|ing)|upgrad\w+|replac\w+|inspired|(?:in)?compatib\w+|alternativ\w+|ej|ejemplos?|si|futur[oa]s?|pendientes?|opcional\w*|migra(?:r|d[oa])|recomend\w+)\b|例如/i;
const EXAMPLE = /\b(?:e\.g|examples?|such as|like|naming|ej|ejemplos?|nomenclatura)\b|[a-z]Case\b|_case\b/i;

/** The matches of a global pattern outside front matter and comments. A text without any is not parsed. */
export function mentionsIn(document: Document, pattern: RegExp): Mention[] {
  return document.limitedMatches(pattern, "names and numbers").flatMap((match) => {
    const block = surroundingsOf(document, document.span(match.index, match.index))?.block;
    if (!block || match.index >= block.span.end || block.kind === "html" || block.kind === "other") return [];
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

/** Whether the text says that it is gone or has changed, as in "17 → 21", or it stands in a log of past work. */
export function isPast(document: Document, span: Span): boolean {
  const hasArrow = /^[`*() ]*(?:→|->|=>)/.test(document.text.slice(span.end, span.end + 8));
  return hasArrow || isInRecord(document, span) || isSaidToBeGone(document, span);
}

/** Whether the sentence, with its heading and its introduction, states a fact of today without denial or doubt. */
export function isAsserted(document: Document, span: Span): boolean {
  const text = `${wordsAbove(document, span)} ${sentenceAround(document, span).join(" ")}`;
  return !DENIAL.test(text) && !SUPPOSITION.test(text) && !isPast(document, span);
}

/** Whether the words before it forbid or deny it. Such a sentence is right when the thing is gone. */
export function isDenied(document: Document, span: Span): boolean {
  return DENIAL.test(sentenceAround(document, span)[0]);
}

/** Whether its own sentence only supposes it, as "a script would help" does. */
export function isHypothetical(document: Document, span: Span): boolean {
  return /\b(?:would|could|might|podría|sería)\b/i.test(sentenceAround(document, span).join(" "));
}

/** Whether the sentence gives it as an example, as of a style of naming. */
export function isExample(document: Document, span: Span): boolean {
  return EXAMPLE.test(`${wordsAbove(document, span)} ${sentenceAround(document, span)[0]}`);
}

/** The heading above a place, the introduction of its list, and the head of its table. */
function wordsAbove(document: Document, span: Span): string {
  const { block, headings = [], introduction = "" } = surroundingsOf(document, span) ?? {};
  const tableHead = /^\|.{0,300}/.exec(block?.text ?? "")?.[0];
  return [headings.at(-1)?.text.slice(0, REACH), /:\**$/.test(introduction) ? introduction : "", tableHead].join(" ");
}

/** Whether it is a document for people that an agent is also sent to. Many of those tell of plans and of the past. */
export function isGeneralDocument({ document: { path }, role }: AgentText): boolean {
  return role === "detail" && !isInAgentFolder(path) && !/(?:^|\/)(?:agents|skills)\//.test(path);
}

/**
 * False for a skill, its references and a command. These often speak of other projects, so only a change that breaks one of
 * their claims shows that it was about this project.
 */
export function isAboutProject({ document, role }: AgentText): boolean {
  return role === "instructions" || !/(?:^|\/)(?:skills|commands|prompts)\//.test(document.path);
}
