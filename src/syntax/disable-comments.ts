// Disable comments: `<!-- agents-lint-disable-next-line RULE -- why -->`, and the same after `#` in front matter.
// Settings and scripts take them after `#` or `//`, on a line of their own.
import { frontMatterOf } from "./front-matter.ts";
import { markdownOf } from "./body.ts";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";

export interface Directive {
  kind: "disable" | "disable-next-line" | "enable";
  /** The whole comment. */
  span: Span;
  /** The rules that it names. An empty list stands for every rule. */
  rules: { id: string; span: Span }[];
}

const HTML_COMMENT =
  /(`{1,20})[^`]*\1|(<!--\s*agents-lint-(disable-next-line|disable|enable)(?![\w-]))([^]{0,2000}?)-->/g;
const YAML_COMMENT = /()(?<=^[ \t]*)(#[ \t]*agents-lint-(disable-next-line|disable|enable)(?![\w-]))(.*)/gm;
const CODE = /\.(toml|jsonc?|sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
const LINE_COMMENT = /()(?<=^[ \t]*)((?:#|\/\/)[ \t]*agents-lint-(disable-next-line|disable|enable)(?![\w-]))(.*)/gm;

export function directivesOf(document: Document): Directive[] {
  return document.text.includes("agents-lint-") ? document.parsed(readDirectives) : [];
}

function readDirectives(document: Document): Directive[] {
  if (CODE.test(document.path) || document.text.startsWith("#!")) {
    const whole = document.span(0, document.text.length);
    return [LINE_COMMENT, HTML_COMMENT].flatMap((pattern) => directivesIn(document, whole, pattern));
  }
  const frontMatter = frontMatterOf(document);
  const blocks = markdownOf(document).blocks.filter(({ kind }) => kind !== "code");
  return [
    ...(frontMatter ? directivesIn(document, frontMatter.inner, YAML_COMMENT) : []),
    ...blocks.flatMap(({ span }) => directivesIn(document, span, HTML_COMMENT)),
  ];
}

function directivesIn(document: Document, { start, end }: Span, pattern: RegExp): Directive[] {
  return [...document.text.slice(start, end).matchAll(pattern)].flatMap(
    ({ 0: comment, 2: opening, 3: kind, 4: rest = "", index }) => {
      if (!opening) return [];
      const listStart = start + index + opening.length;
      const rules = Array.from(
        rest.replace(/\s(--|[–—])[^]*/, "").matchAll(/[^\s,]+/g),
        ({ 0: id, index: offset }) => ({
          id,
          span: document.span(listStart + offset, listStart + offset + id.length),
        }),
      );
      return [
        { kind: kind as Directive["kind"], span: document.span(start + index, start + index + comment.length), rules },
      ];
    },
  );
}
