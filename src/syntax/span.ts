/** Offsets into a file's untouched text, in UTF-16 code units. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Span extends Range {
  file: string;
}

/** Turns offsets in a parsed text into a place in its file. */
export type Locate = (start: number, end: number) => Span;

/** Replaces a span. At offset 0 of a file that does not exist, it creates the file. */
export interface Edit extends Span {
  text: string;
}

/** A line and a column, both counted from 1. */
export interface Position {
  line: number;
  column: number;
}

/** The place of a finding about a file as a whole. */
export function startOf(file: string): Span {
  return { file, start: 0, end: 0 };
}

/** Returns `text` with the edits applied. They may come in any order, but must not overlap. */
export function applyEdits(text: string, edits: readonly (Range & { text: string })[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}
