import type { Document } from "../../syntax/document.ts";
import { bodyStart, markdownOf } from "../../syntax/body.ts";
import type { Range } from "../../syntax/span.ts";
import { lazy } from "../../support/collections.ts";
import { frontMatterOf, type FrontMatter } from "../../syntax/front-matter.ts";
import { countLines } from "./context.ts";
import { commentsIn, findMentions, isComment, type Mention } from "./mentions.ts";

/** The text that an agent gets of a file. By default that is what Claude Code sends: no front matter and no block comments. */
export class MemoryFile {
  /** The parts of the source that make up `text`, before it is trimmed. */
  readonly #kept: Range[];
  readonly #untrimmed = lazy(() => this.#kept.map(({ start, end }) => this.document.text.slice(start, end)).join(""));
  readonly #lines = lazy(() => countLines(this.text));

  /** `kept` gives the parts that are sent, for a client that sends others than the default. */
  constructor(
    readonly document: Document,
    kept?: Range[],
  ) {
    this.#kept = kept ?? keptRanges(document);
  }

  /** What the model gets, trimmed. */
  get text(): string {
    return this.#untrimmed().trim();
  }

  get lines(): number {
    return this.#lines();
  }

  get frontMatter(): FrontMatter | undefined {
    return frontMatterOf(this.document);
  }

  /** The file's `@path` words. */
  get mentions(): readonly Mention[] {
    return this.document.parsed(findMentions);
  }

  /** For each line of `text`, the offset in the source at which it starts. */
  readonly lineStarts = lazy((): number[] => {
    const untrimmed = this.#untrimmed();
    const leading = untrimmed.length - untrimmed.trimStart().length;
    const starts = [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    let [index, passed] = [0, 0];
    return starts.map((start) => {
      for (let range = this.#kept[index]; range; range = this.#kept[++index]) {
        const offset = range.start + leading + start - passed;
        if (offset < range.end) return offset;
        passed += range.end - range.start;
      }
      return this.document.text.length;
    });
  });

  /** The offset in the source of the character of `text` at `index`. */
  offsetOf(index: number): number {
    const untrimmed = this.#untrimmed();
    let ahead = index + untrimmed.length - untrimmed.trimStart().length;
    for (const { start, end } of this.#kept) {
      if (ahead < end - start) return start + ahead;
      ahead -= end - start;
    }
    return this.document.text.length;
  }

  /** This file with only the first `length` characters of `text`. */
  cutAt(length: number): MemoryFile {
    const last = this.offsetOf(length);
    const kept = this.#kept.filter(({ start }) => start < last);
    return new MemoryFile(
      this.document,
      kept.map(({ start, end }) => ({ start, end: Math.min(end, last) })),
    );
  }
}

export function memoryFileOf(document: Document): MemoryFile {
  return document.parsed(readMemoryFile);
}

function readMemoryFile(document: Document): MemoryFile {
  return new MemoryFile(document);
}

function keptRanges(document: Document): Range[] {
  const kept: Range[] = [];
  let start = bodyStart(document);
  for (const removed of document.text.includes("<!--") ? removedComments(document) : []) {
    kept.push({ start, end: Math.max(start, removed.start) });
    start = removed.end;
  }
  return [...kept, { start, end: document.text.length }];
}

function* removedComments(document: Document): Iterable<Range> {
  const blankLines = /[ \t]*[\r\n]*/y;
  for (const { kind, span, container } of markdownOf(document).blocks) {
    const html = kind === "html" && !container ? document.slice(span) : "";
    if (!isComment(html)) continue;
    const comments = commentsIn(html).map(({ index, 0: comment }) => ({
      start: span.start + index,
      end: span.start + index + comment.length,
    }));
    const rest = [...comments, { start: span.end, end: span.end }].map(({ start }, index) =>
      document.text.slice(comments[index - 1]?.end ?? span.start, start),
    );
    if (rest.join("").trim()) yield* comments;
    else {
      blankLines.lastIndex = span.end;
      blankLines.test(document.text);
      yield { start: document.lineAt(span.start).start, end: blankLines.lastIndex };
    }
  }
}
