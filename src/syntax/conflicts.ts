// The lines that git writes around a conflict.
import { isMarkdown } from "../support/paths.ts";
import { countLeading } from "../support/collections.ts";
import { markdownOf } from "./body.ts";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";

/** `<<<<<<< SEARCH` and `>>>>>>> REPLACE` are not conflicts: prompts use them to describe a format for edits. */
const MARKER = /^\uFEFF?(?:<{7}|>{7}) (?!SEARCH\b|REPLACE\b)[^\s>].*/gm;

/**
 * The first and last lines of each conflict, in order. In Markdown, one that lies within a code block is taken for an
 * example and left out.
 */
export function conflictMarkersOf(document: Document): Span[] {
  const { text, path } = document;
  if (!text.includes("<<<<<<< ") && !text.includes(">>>>>>> ")) return [];
  const markers = document
    .limitedMatches(MARKER, "conflict markers")
    .map(({ 0: line, index }) => document.span(Math.max(index, document.start), index + line.length));
  if (!isMarkdown(path) && !path.endsWith(".mdc")) return markers;
  const code = markdownOf(document).blocks.filter(({ kind }) => kind === "code");
  return markers.filter(
    ({ start }) => start >= (code[countLeading(code, ({ span }) => span.start <= start) - 1]?.span.end ?? 0),
  );
}
