// Finds the `@path` words of a Markdown file. Those that Claude Code takes for imports have `paths`; the rules for other
// agents use the same reading to tell what the author meant as an import.
import { markdownOf } from "../../syntax/body.ts";
import type { Document } from "../../syntax/document.ts";
import type { Block, Markdown, Token } from "../../syntax/markdown.ts";
import type { Span } from "../../syntax/span.ts";
import { folderOf, relativePath } from "../../support/paths.ts";

export interface Mention {
  /** From the `@` to the next white space. */
  span: Span;
  /** The paths that the client tries. It can scan a word twice with different results, or not at all. */
  paths: string[];
  /** "code" is any markup that shows that no import is meant: a code span, a comment or `\@`. */
  within: "text" | "code" | "html";
}

export const IMPORT = /(?<!\S)@((?:[^\s\\]|\\ )+)/g;
export const DOCUMENT = /\.(md|mdx|mdc|markdown|txt|rst|adoc)$/i;
export const PLACEHOLDER =
  /[<>{}$*|…]|\.\.\.|(^|\/)(path\/to|ruta\/a\w*|your-[\w-]+)[/.]|^(file|filename|archivo|foo)\.\w+$/i;
const COMMENT = /<!--[^]*?-->/g;

export function findMentions(document: Document): Mention[] {
  if (!document.text.includes("@")) return [];
  const markdown = markdownOf(document);
  return markdown.blocks
    .filter(({ kind, text }) => kind !== "code" && kind !== "other" && text.includes("@"))
    .flatMap((block) => mentionsIn(document, markdown, block));
}

/** Tokens carry no offsets, but the nth `@` in a block's tokens is the nth `@` in its source. */
function mentionsIn(document: Document, markdown: Markdown, block: Block): Mention[] {
  const source = document.slice(block.span);
  const mentions = Array.from(source.matchAll(/@(?=((?:\\ |\S){0,300}))/g), ({ index, 1: word = "" }): Mention => {
    const start = block.span.start + index;
    return {
      span: document.span(start, start + 1 + word.length),
      paths: [],
      within: block.kind === "html" ? "html" : "text",
    };
  });

  const mark = (first: number, text: string, within: Mention["within"]): void => {
    for (const mention of mentions.slice(first, first + countSigns(text))) mention.within = within;
  };
  const scan = (first: number, text: string): void => {
    let [ordinal, counted] = [first, 0];
    for (const { index, 1: word = "" } of text.matchAll(IMPORT)) {
      ordinal += countSigns(text.slice(counted, index));
      counted = index;
      const [path, mention] = [importedPath(word), mentions[ordinal]];
      if (path && mention && !mention.paths.includes(path)) mention.paths.push(path);
    }
  };
  const walk = (first: number, tokens: Token[]): void => {
    for (const token of tokens) {
      if (token.type === "text") scan(first, token.raw);
      else if (token.type === "em" || token.type === "strong" || token.type === "link") walk(first, token.tokens ?? []);
      else mark(first, token.raw, "code");
      first += countSigns(token.raw);
    }
  };

  if (block.kind === "html") {
    // Blanking a comment keeps its signs, so that the count stays right, and makes none of them an import.
    const outsideComments = withoutComments(source, (comment) => ` ${"_@".repeat(countSigns(comment))} `);
    let ordinal = 0;
    for (const part of outsideComments.split(/( (?:_@)+ )/)) {
      if (part.startsWith(" _@")) mark(ordinal, part, "code");
      ordinal += countSigns(part);
    }
    if (isComment(source)) scan(0, outsideComments);
    else if (source.startsWith("<!--")) mark(0, source, "code");
  } else {
    // In a list item the client also scans the raw text, code spans and comments included.
    if (block.kind === "paragraph" && block.container?.kind === "item") scan(0, block.text);
    walk(0, markdown.inlineTokens(block));
  }
  return mentions.filter(({ paths, span }) => paths.length || mightBeImport(document, span));
}

/** Whether a path reads as a file's and not as a package, a handle or a decorator. */
export function looksLikeFile(path: string): boolean {
  return (DOCUMENT.test(path) || /^\.\.?\/./.test(path)) && !PLACEHOLDER.test(path);
}

/** Whether an HTML block is one from which the client removes the comments. */
export function isComment(html: string): boolean {
  return html.startsWith("<!--") && html.includes("-->");
}

/** The closed comments in `html`. */
export function commentsIn(html: string): RegExpExecArray[] {
  // Without the cut, each unclosed comment would search to the end.
  return [...html.slice(0, html.lastIndexOf("-->") + 3).matchAll(COMMENT)];
}

function withoutComments(html: string, replacement: (comment: string) => string): string {
  const end = html.lastIndexOf("-->") + 3;
  return html.slice(0, end).replace(COMMENT, replacement) + html.slice(end);
}

/** The path that the client makes of the word after an `@`. */
export function importedPath(word: string): string | undefined {
  const path = word
    .replace(/#.*/, "")
    .replaceAll("\\ ", " ")
    .replace(/(\.md)[.,:;!?)\]}]+$/i, "$1");
  return /^([\w.-]|~\/|\/.)/.test(path) ? path : undefined;
}

/** How to spell the import of `target` in `importer`, without the `@`. */
export function importSpelling(importer: string, target: string): string {
  const path = relativePath(folderOf(importer), target).replaceAll(" ", "\\ ");
  return importedPath(path) ? path : `./${path}`;
}

/** False for the `@` of a mail address, and for one that stands alone. */
function mightBeImport(document: Document, { start }: Span): boolean {
  return !/\w/.test(document.text.charAt(start - 1)) && /[\p{L}\d._/"'-]/u.test(document.text.charAt(start + 1));
}

function countSigns(text: string): number {
  return text.split("@").length - 1;
}
