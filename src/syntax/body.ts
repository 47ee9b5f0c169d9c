// The part of a Markdown file that follows its front matter.
import type { Document } from "./document.ts";
import { frontMatterOf } from "./front-matter.ts";
import { parseMarkdown, type Markdown } from "./markdown.ts";

/** The parsed Markdown after the front matter. */
export function markdownOf(document: Document): Markdown {
  return document.parsed(readBody);
}

/** The offset at which the text after the front matter starts. */
export function bodyStart(document: Document): number {
  return frontMatterOf(document)?.bodyStart ?? document.start;
}

function readBody(document: Document): Markdown {
  return parseMarkdown(document, bodyStart(document));
}
