// The lines that a change rewrote, each paired with what it was before.
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { cached } from "../support/collections.ts";

export interface Line {
  /** From its first to its last visible character. */
  span: Span;
  text: string;
  /** The text with single spaces and one kind of bullet, by which lines are compared. */
  key: string;
}

export interface LineEdit {
  before: Line;
  after: Line;
}

export interface LineChanges {
  edits: LineEdit[];
  /** The lines that only the old text has, and those that only the new one has. Both include the edited lines. */
  removed: Line[];
  added: Line[];
}

/** Longer lines are data, and are left out. This also bounds the cost of comparing two lines. */
const LONGEST_LINE = 2000;
/** Two lines are versions of each other if they share this much of their words. */
const LEAST_SIMILARITY = 0.5;
/** A word in more added lines than this is too common to find a line by, which keeps the time linear. */
const MOST_CANDIDATES = 20;

/** A character of Chinese, Japanese or Korean, which join words to names and numbers without a space. */
export const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/;

/** The lines that are not blank. */
export function linesOf(document: Document): Line[] {
  return document.parsed(readLines);
}

function readLines(document: Document): Line[] {
  return document.limitedMatches(/\S.*/g, "lines").flatMap(({ 0: line, index }) => {
    if (line.length > LONGEST_LINE) return [];
    const text = line.trimEnd();
    return {
      span: document.span(index, index + text.length),
      text,
      key: text
        .replace(/\s+/g, " ")
        .replace(/^[*+] /, "- ")
        .normalize(),
    };
  });
}

/** Compares two versions of a file. A line that only moved is no change. `before` is undefined for a new file. */
export function lineChanges(before: Document | undefined, after: Document): LineChanges {
  const [old, now] = [before ? linesOf(before) : [], linesOf(after)];
  const [removed, added] = [missingFrom(now, old), missingFrom(old, now)];
  if (!removed.length || !added.length) return { edits: [], removed, added };

  const [oldPlaces, newPlaces] = [placesOf(old), placesOf(now)];
  const byPlace = new Map(added.map((line) => [newPlaces.get(line), line]));
  const words = new Map([...removed, ...added].map((line) => [line, wordsIn(line)]));
  const byWord = new Map<string, Line[]>();
  for (const line of added) for (const word of words.get(line) ?? []) cached(byWord, word, () => []).push(line);

  const candidates = removed.flatMap((line) => {
    const own = [...(words.get(line) ?? [])];
    const inPlace = byPlace.get(oldPlaces.get(line));
    const rarest = own
      .map((word) => byWord.get(word) ?? [])
      .filter(({ length }) => length && length <= MOST_CANDIDATES)
      .sort((a, b) => a.length - b.length)
      .slice(0, 4);
    return [...new Set([inPlace ?? [], ...rarest].flat())].flatMap((other) => {
      const theirs = words.get(other) ?? new Set();
      const shared = (2 * own.filter((word) => theirs.has(word)).length) / (own.length + theirs.size || 1);
      // A line between the same two neighbours needs less in common.
      const score = shared + (other === inPlace ? 0.3 : 0);
      return score >= LEAST_SIMILARITY ? { before: line, after: other, score } : [];
    });
  });
  const paired = new Set<Line>();
  const edits = candidates
    .sort((a, b) => b.score - a.score)
    .filter(({ before, after }) => !paired.has(before) && !paired.has(after) && paired.add(before).add(after))
    .sort((a, b) => a.after.span.start - b.after.span.start);
  return { edits, removed, added };
}

/** The lines that `others` lacks, or has fewer times. */
function missingFrom(others: readonly Line[], lines: readonly Line[]): Line[] {
  const counts = new Map<string, number>();
  for (const { key } of others) counts.set(key, (counts.get(key) ?? 0) + 1);
  return lines.filter(({ key }) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

/** For each line, the two lines around it. */
function placesOf(lines: readonly Line[]): Map<Line, string> {
  return new Map(lines.map((line, index) => [line, `${lines[index - 1]?.key}\n${lines[index + 1]?.key}`]));
}

export function wordsIn({ key }: Line): Set<string> {
  return new Set(
    key
      .toLowerCase()
      .replace(new RegExp(UNSPACED, "g"), " $& ")
      .match(/[\p{L}\d]+/gu),
  );
}
