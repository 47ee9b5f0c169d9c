// The front matter of a Cursor rule or a Copilot file. It is read by lines, because `globs: *.ts` is not YAML.
import type { Document } from "../../syntax/document.ts";
import { frontMatterAt } from "../../syntax/front-matter.ts";
import type { Span } from "../../syntax/span.ts";
import { checkLength } from "../../syntax/yaml.ts";
import { splitAtCommas } from "./braces.ts";

export interface HeaderField {
  key: string;
  keySpan: Span;
  /** The parts of its value between commas or on lines of their own, without quotes and brackets. */
  items: { text: string; span: Span }[];
  isList: boolean;
}

export interface Header {
  fields: ReadonlyMap<string, HeaderField>;
  /** Where the text after it starts. 0 if there is no front matter. */
  bodyStart: number;
  /** True if an opening `---` has no closing one. */
  isUnclosed: boolean;
}

const FIELD = /^(["']?)([\w-]+)\1[ \t]*:(.*(?:\r?\n(?:[ \t#\]-].*)?$)*)/gm;

export function headerOf(document: Document): Header {
  return document.parsed(readHeader);
}

function readHeader(document: Document): Header {
  // Blank lines may stand above it, since no client documents that they do harm.
  const block = frontMatterAt(document, Math.max(document.text.search(/\S/), 0));
  if (!block?.closed) return { fields: new Map(), bodyStart: 0, isUnclosed: block !== undefined };
  const yaml = document.withinLimits(() => checkLength(document.slice(block.inner))) ?? "";
  const fields = Array.from(yaml.matchAll(FIELD), (match): [string, HeaderField] => {
    const { 0: whole, 1: quote = "", 2: key = "", 3: written = "" } = match;
    const start = block.inner.start + match.index;
    const value = written.replace(/(?<=\s)#.*/g, (comment) => " ".repeat(comment.length));
    const keySpan = document.span(start + quote.length, start + quote.length + key.length);
    const items = itemsIn(document, value, start + whole.length - value.length);
    return [key, { key, keySpan, items, isList: /^\s*(\[|- )/.test(value) }];
  });
  return { fields: new Map(fields), bodyStart: block.span.end, isUnclosed: false };
}

function itemsIn(document: Document, value: string, offset: number): HeaderField["items"] {
  const blank = (text: string): string => " ".repeat(text.length);
  const unwrapped = /^\s*\[[^]*\]\s*$/.test(value) ? value.replace("[", " ").replace(/\](?=\s*$)/, " ") : value;
  const plain = unwrapped.replace(/^[ \t]*(- |[>|][+-]?(?=\s*$))|["']/gm, blank).replaceAll("\n", ",");
  return splitAtCommas(plain).flatMap(({ start, end }) => {
    const text = plain.slice(start, end).trim();
    const from = offset + plain.indexOf(text, start);
    return text && text !== "null" ? [{ text, span: document.span(from, from + text.length) }] : [];
  });
}
