// Front matter as Claude Code cuts it off and parses it.
import type { Parsed } from "./data.ts";
import type { Document } from "./document.ts";
import { frontMatterAt } from "./front-matter-block.ts";
import { applyEdits, type Edit, type Range, type Span } from "./span.ts";
import { parseYaml } from "./yaml.ts";

interface Lenient extends Parsed {
  /** What the client changed to make it parse. */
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

export function frontMatterOf(document: Document): FrontMatter | undefined {
  return document.parsed(readFrontMatter);
}

function readFrontMatter(document: Document): FrontMatter | undefined {
  const block = frontMatterAt(document, document.start);
  if (!block || block.language) return undefined;
  const dashes = document.slice(block.inner).indexOf("---");
  if (dashes < 0 && !block.closed) return undefined;

  const inner = dashes < 0 ? block.inner : document.span(block.inner.start, block.inner.start + dashes);
  const end = inner.end + "---".length;
  const blank = /\s*/y;
  blank.lastIndex = end;
  blank.test(document.text);
  return {
    ...parseLeniently(document, inner),
    span: document.span(block.span.start, end),
    inner,
    bodyStart: blank.lastIndex,
    cut: dashes < 0 ? undefined : document.span(inner.end, end),
  };
}

type Repair = Range & { text: string };

/** After a syntax error the client quotes the values that look troublesome and tries once more. */
export function parseLeniently(document: Document, inner: Span): Lenient {
  const text = document.slice(inner);
  const parse = (repairs: Repair[]): Parsed =>
    parseYaml(applyEdits(text, repairs), (start, end) =>
      document.span(inner.start + beforeRepairs(start, repairs), inner.start + beforeRepairs(end, repairs)),
    );
  const result = document.withinLimits(() => {
    const strict = parse([]);
    const repairs = strict.fault ? repairsOf(text) : [];
    const edits = repairs.map((repair) => ({
      ...repair,
      ...document.span(inner.start + repair.start, inner.start + repair.end),
    }));
    return { ...(repairs.length ? parse(repairs) : strict), repairs: edits };
  });
  return result ?? { repairs: [] };
}

function repairsOf(text: string): Repair[] {
  const repairs: Repair[] = [];
  for (const { 1: key = "", 2: rest = "", 3: tabs, index } of text.matchAll(/^([a-zA-Z_-]+:[ \t]+)(.+)|^(\t+)/gm)) {
    const start = index + key.length;
    const value = rest.trimEnd();
    if (tabs) repairs.push({ start, end: start + tabs.length, text: "  ".repeat(tabs.length) });
    else if (needsQuotes(rest)) repairs.push({ start, end: start + value.length, text: JSON.stringify(value) });
  }
  return repairs;
}

function needsQuotes(rest: string): boolean {
  const value = rest.trimEnd();
  if (/^(["']).*\1$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(rest)) return false;
  return !(/^\[.*\]$/.test(value) && isValidYaml(value));
}

export function isValidYaml(text: string): boolean {
  return !parseYaml(text, (start, end) => ({ file: "", start, end })).fault;
}

/** An offset in the repaired text as an offset in the original. */
function beforeRepairs(offset: number, repairs: Repair[]): number {
  let growth = 0;
  for (const { start, end, text } of repairs) {
    if (offset - growth <= start) break;
    if (offset - growth < start + text.length) return Math.min(offset - growth, end);
    growth += text.length - (end - start);
  }
  return offset - growth;
}
