import { isUtf8 } from "node:buffer";
import type { Contents } from "../repo/snapshot.ts";
import { cached, countLeading, lazy } from "../support/collections.ts";
import { limitedCounter, LimitError } from "../support/limits.ts";
import type { Position, Span } from "./span.ts";

/** One file's text, byte order mark and line ends included, and what has been parsed from it. */
export class Document {
  /** Empty if the file could not be read. */
  readonly text: string;
  /** Where the text starts: after a byte order mark. */
  readonly start: number;
  /** The limits that parsers have run into so far. */
  readonly exceededLimits = new Set<string>();
  readonly #parsed = new Map<unknown, unknown>();
  #isUtf8: boolean | undefined;

  readonly #lineStarts = lazy(() => {
    // A carriage return ends a line by itself too.
    const [starts, text] = [[this.start], this.text.includes("\r") ? this.text.replace(/\r(?!\n)/g, "\n") : this.text];
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
    return starts;
  });

  constructor(
    readonly path: string,
    readonly contents: Contents,
  ) {
    this.text = "bytes" in contents ? contents.bytes.toString() : "";
    this.start = this.text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** In bytes. */
  get size(): number {
    return "bytes" in this.contents ? this.contents.bytes.length : "size" in this.contents ? this.contents.size : 0;
  }

  /** Whether the file is valid UTF-8, so that writing `text` back loses nothing. */
  get isUtf8(): boolean {
    return (this.#isUtf8 ??= "bytes" in this.contents && isUtf8(this.contents.bytes));
  }

  /** The line end for text that a fix adds. */
  get lineEnd(): string {
    return /\r?\n/.exec(this.text)?.[0] ?? "\n";
  }

  get lineCount(): number {
    return this.#lineStarts().length;
  }

  /** Returns `parse(this)`, which is computed once for each parser. */
  parsed<Result>(parse: (document: Document) => Result): Result {
    return cached(this.#parsed, parse, () => parse(this)) as Result;
  }

  /** Runs a parser. If the text is past one of our limits, that is noted and the result is undefined. */
  withinLimits<Result>(parse: () => Result): Result | undefined {
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.exceededLimits.add(error.message);
      return undefined;
    }
  }

  /** The matches of a global pattern in `text`. If there are too many, that is noted and the first ones are returned. */
  limitedMatches(pattern: RegExp, items: string, text = this.text): RegExpExecArray[] {
    const [matches, count] = [[] as RegExpExecArray[], limitedCounter(items)];
    this.withinLimits(() => {
      for (const match of text.matchAll(pattern)) {
        count();
        matches.push(match);
      }
    });
    return matches;
  }

  /** A copy of this document with other text, to try a fix on. */
  withText(text: string): Document {
    return new Document(this.path, { bytes: Buffer.from(text) });
  }

  span(start: number, end: number): Span {
    return { file: this.path, start, end };
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  positionAt(offset: number): Position {
    const starts = this.#lineStarts();
    const line = countLeading(starts, (start) => start <= offset) || 1;
    return { line, column: Math.max(offset - (starts[line - 1] ?? 0), 0) + 1 };
  }

  /** A line with its line end. Past the last line it is empty. */
  wholeLine(line: number): Span {
    const starts = this.#lineStarts();
    return this.span(starts[line - 1] ?? this.text.length, starts[line] ?? this.text.length);
  }

  /** A line without its line end. */
  line(line: number): Span {
    const { start, end } = this.wholeLine(line);
    const beforeFeed = end > start && this.text[end - 1] === "\n" ? end - 1 : end;
    return this.span(start, beforeFeed > start && this.text[beforeFeed - 1] === "\r" ? beforeFeed - 1 : beforeFeed);
  }

  /** The line that holds `offset`, without its line end. */
  lineAt(offset: number): Span {
    return this.line(this.positionAt(offset).line);
  }
}
