// Finds the `@path` words that Gemini CLI takes for imports. It knows nothing of Markdown but backticks.
import type { Document } from "../../syntax/document.ts";
import type { Range, Span } from "../../syntax/span.ts";

export interface Mention {
  /** From the `@` to the next white space. */
  span: Span;
  written: string;
  /** The pair of backticks that keeps it from being an import. */
  shield: Range | undefined;
}

/** An `@` after white space. Unlike `\s`, the client does not count a byte order mark as white space. */
const MENTION = /(?<![^ \t\r\n])@([./A-Za-z][^ \t\r\n]*)/g;
const BETWEEN_BACKTICKS = /(`{1,20})[^]*?\1/g;

export function mentionsOf(document: Document): Mention[] {
  return document.parsed(readMentions);
}

function readMentions(document: Document): Mention[] {
  const matches = [...document.text.matchAll(MENTION)];
  const shields = matches.length ? [...document.text.matchAll(BETWEEN_BACKTICKS)] : [];
  const ranges = shields.map(({ 0: code, index }) => ({ start: index, end: index + code.length }));
  let next = 0;
  return matches.map(({ 0: word, 1: written = "", index }) => {
    while ((ranges[next]?.end ?? Infinity) <= index) next++;
    const range = ranges[next];
    const shield = range && range.start <= index ? range : undefined;
    return { span: document.span(index, index + word.length), written, shield };
  });
}
