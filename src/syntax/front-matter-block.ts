import matter from "gray-matter";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";

/** A block between two lines of `---`, as editors and most tools see it. A client may cut it elsewhere. */
export interface FrontMatterBlock {
  /** From the opening `---` to after the closing one. */
  span: Span;
  /** From the opening line's line end to the closing line's start. */
  inner: Span;
  /** What follows the opening `---` on its line, such as "yaml". */
  language: string;
  closed: boolean;
}

const FENCE = "---";

export function frontMatterAt(document: Document, offset: number): FrontMatterBlock | undefined {
  if (!/^---(?!-).*\r?\n/.test(document.text.slice(offset, offset + 200))) return undefined;
  // gray-matter copies all that it is given, so it gets no more than the block and a character.
  const closing = document.text.indexOf(`\n${FENCE}`, offset);
  const text = document.text.slice(offset, closing < 0 ? undefined : closing + FENCE.length + 2);
  const opening = matter.language(text);
  // gray-matter picks its parser by the text after the opening fence, and one of them runs JavaScript. It is given
  // the block without that text, and a parser that does nothing: the callers parse YAML with positions.
  const start = FENCE.length + opening.raw.length;
  const inner = matter(FENCE + text.slice(start), { engines: { yaml: () => ({}), javascript: refuse } }).matter;
  const closed = start + inner.length < text.length;
  const end = offset + start + inner.length + (closed ? 1 : 0);
  return {
    span: document.span(offset, closed ? end + FENCE.length : end),
    inner: document.span(offset + start, end),
    language: opening.name,
    closed,
  };
}

function refuse(): never {
  throw new Error("front matter is never run as code");
}
