// Front matter. gray-matter splits it off, and the YAML in it is parsed as Claude Code does, with offsets.
import matter from "gray-matter";
import { cached, countLeading } from "../support/collections.ts";
import type { Parsed } from "./data.ts";
import type { Document } from "./document.ts";
import { applyEdits, type Edit, type Span } from "./span.ts";
import { parseYaml } from "./yaml.ts";

const FENCE = "---";

/** A block between two lines of `---`, as editors and most tools see it. A client may end it elsewhere. */
interface FrontMatterBlock {
  /** From the opening `---` to after the closing one. */
  span: Span;
  /** From the opening line's line end to the closing line's start. */
  inner: Span;
  /** What follows the opening `---` on its line, such as "yaml". */
  language: string;
  closed: boolean;
}

interface Lenient extends Parsed {
  /** The edits that Claude Code makes so that the YAML parses. */
  repairs: Edit[];
}

export interface FrontMatter extends Lenient {
  /** Both fences included. */
  span: Span;
  inner: Span;
  /** Where the text after it starts. */
  bodyStart: number;
  /** The `---` in the middle of a line at which the client stops, if there is one. */
  cut: Span | undefined;
}

/** The front matter that Claude Code finds in a file. Undefined if it finds none. */
export function frontMatterOf(document: Document): FrontMatter | undefined {
  return document.parsed(readFrontMatter);
}

/** The block that opens at `offset`, whether it is closed or not. Undefined if none opens there. */
export function frontMatterAt(document: Document, offset: number): FrontMatterBlock | undefined {
  return offset === document.start ? document.parsed(readBlock) : readBlock(document, offset);
}

function readBlock(document: Document, offset = document.start): FrontMatterBlock | undefined {
  const opening = /^---(?!-)(.*)(?=\r?\n)/.exec(document.text.slice(offset));
  if (!opening) return undefined;
  const [language, start] = [opening[1]?.trim() ?? "", offset + opening[0].length];
  // gray-matter picks a parser by the text after the opening fence, and would run `---js` as code. So it is not shown
  // that text, and its parsers are replaced. It takes quadratic time on a run of blank lines, so those are masked.
  // It copies all that it is given, so the text is cut after the first line that can close the block.
  const closing = document.text.indexOf(`\n${FENCE}`, start);
  const rest = document.text.slice(start, closing < 0 ? undefined : closing + FENCE.length + 1);
  const text = FENCE + rest.replace(/\s{4,}/g, (run) => `${run.slice(0, 2)}${"_".repeat(run.length - 3)}${run.at(-1)}`);
  const { length } = matter(text, { engines: { yaml: () => ({}), javascript: refuseToRun } }).matter;
  const closed = start + length < document.text.length;
  const inner = document.span(start, start + length + Number(closed));
  return { span: document.span(offset, inner.end + (closed ? FENCE.length : 0)), inner, language, closed };
}

function refuseToRun(): never {
  throw new Error("front matter is never run as code");
}

function readFrontMatter(document: Document): FrontMatter | undefined {
  const block = frontMatterAt(document, document.start);
  if (!block || block.language) return undefined;
  const dashes = document.slice(block.inner).indexOf(FENCE);
  if (dashes < 0 && !block.closed) return undefined;

  const inner = dashes < 0 ? block.inner : document.span(block.inner.start, block.inner.start + dashes);
  const end = inner.end + FENCE.length;
  return {
    ...parseLeniently(document, inner),
    span: document.span(block.span.start, end),
    inner,
    bodyStart: document.text.length - document.text.slice(end).trimStart().length,
    cut: dashes < 0 ? undefined : document.span(inner.end, end),
  };
}

/**
 * Parses YAML as Claude Code does: after a syntax error, it quotes the values that look troublesome and tries once
 * more. `findRepairs` is for a client that quotes other values.
 */
export function parseLeniently(document: Document, inner: Span, findRepairs = repairsOf): Lenient {
  const result = document.withinLimits(() => {
    // Several agents can read one file, and each of them tries it as it is first.
    const strict = cached(document.parsed(newParses), `${inner.start} ${inner.end}`, () =>
      parseWith([], document, inner),
    );
    const repairs = strict.fault ? findRepairs(document, inner) : [];
    return repairs.length ? parseWith(repairs, document, inner) : strict;
  });
  return result ?? { repairs: [] };
}

function newParses(): Map<string, Lenient> {
  return new Map();
}

function parseWith(repairs: Edit[], document: Document, inner: Span): Lenient {
  const original = offsetsBefore(repairs);
  const text = applyEdits(document.text.slice(0, inner.end), repairs).slice(inner.start);
  const parsed = parseYaml(text, (start, end) =>
    document.span(original(inner.start + start), original(inner.start + end)),
  );
  return { ...parsed, repairs };
}

function repairsOf(document: Document, inner: Span): Edit[] {
  const lines = document.slice(inner).matchAll(/^([a-zA-Z_-]+:[ \t]+)(.+)|^(\t+)/gm);
  return [...lines].flatMap(({ 1: key = "", 2: rest = "", 3: tabs, index }) => {
    const start = inner.start + index + key.length;
    const value = rest.trimEnd();
    if (tabs) return { ...document.span(start, start + tabs.length), text: "  ".repeat(tabs.length) };
    return needsQuotes(rest) ? { ...document.span(start, start + value.length), text: JSON.stringify(value) } : [];
  });
}

function needsQuotes(rest: string): boolean {
  const value = rest.trimEnd();
  if (/^(["']).*\1$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(rest)) return false;
  return !(/^\[.*\]$/.test(value) && isValidYaml(value));
}

export function isValidYaml(text: string): boolean {
  return !parseYaml(text, (start, end) => ({ file: "", start, end })).fault;
}

/** Returns a function that turns an offset in the repaired text into one in the original. */
function offsetsBefore(repairs: Edit[]): (offset: number) => number {
  if (!repairs.length) return (offset) => offset;
  let growth = 0;
  const moved = repairs.map(({ start, end, text }) => {
    const newStart = start + growth;
    growth += text.length - (end - start);
    return { start, end, newStart, newEnd: newStart + text.length };
  });
  return (offset) => {
    const last = moved[countLeading(moved, ({ newStart }) => newStart < offset) - 1];
    if (!last) return offset;
    return offset < last.newEnd
      ? Math.min(last.start + offset - last.newStart, last.end)
      : last.end + offset - last.newEnd;
  };
}
