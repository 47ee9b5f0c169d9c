import type { Document } from "../../syntax/document.ts";
import { frontMatterAt } from "../../syntax/front-matter.ts";
import type { Edit, Span } from "../../syntax/span.ts";

export interface MisplacedFrontMatter {
  at: Span;
  inner: Span;
  reason: string;
  help: string;
  edits?: Edit[];
}

/** Blank lines, comments and a heading or two may stand before it. Further down, such a block is an example. */
const PREAMBLE = /^(?:\s|<!--(?:(?!-->)[^])*-->|#.*\r?\n){0,200}?(?=---)/;

/** Finds a block with a `key` line that was meant as front matter. Call it for a file in which the client finds none. */
export function misplacedFrontMatter(document: Document, key: RegExp): MisplacedFrontMatter | undefined {
  const { start, lineEnd } = document;
  const withBareReturns = /^---\r(?!\n)[^]*?\r---/.exec(document.text.slice(start))?.[0];
  if (withBareReturns && key.test(withBareReturns)) {
    const inner = document.span(start + 3, start + withBareReturns.length - 3);
    const reason = "its lines end with a bare carriage return, which hides the front matter";
    return { at: document.line(1), inner, reason, help: "Save it with LF or CRLF line ends." };
  }
  const preamble = PREAMBLE.exec(document.text.slice(start, start + 2000))?.[0];
  const block = preamble === undefined ? undefined : frontMatterAt(document, start + preamble.length);
  if (preamble === undefined || !block) return undefined;
  const { span, inner, language, closed } = block;
  const head = document
    .slice(inner)
    .trimStart()
    .split(/\n\s*\n/, 1)
    .join("");
  if (!/^[\w-]+[ \t]*:|^#/.test(head) || !key.test(head)) return undefined;

  const found = { at: document.lineAt(span.start), inner };
  if (!closed)
    return {
      ...found,
      reason: "its front matter is never closed",
      help: "Close the front matter with a line of `---`.",
    };
  if (!preamble) {
    const edits = /^ya?ml$/i.test(language) ? [{ ...document.span(span.start + 3, inner.start), text: "" }] : undefined;
    return {
      ...found,
      reason: "front matter must open with `---` alone",
      help: "Remove what follows the hyphens.",
      edits,
    };
  }
  const text = document.slice(span) + (preamble.trim() ? lineEnd + preamble.trimEnd().replace(/^[\r\n]+/, "") : "");
  return {
    ...found,
    reason: "front matter is read only at the very start of a file",
    help: "Move the front matter to the first line.",
    edits: [{ ...document.span(start, span.end), text }],
  };
}
