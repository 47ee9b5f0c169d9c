// Tells whether two pieces are versions of one, and whether one text can say all that both say.
import { diffArrays } from "diff";
import { wordingOf, type Piece } from "./pieces.ts";

/** The share of words that two versions have in common, if they stand at the same place and if they do not. */
const SAME_PLACE = 0.6;
const ELSEWHERE = 0.8;
/** What a row or an item is about: its first cell, or the few words before a colon or a dash. */
const LABEL = /^\|?([^|]+)\||^(\S+(?: \S+){0,3}?)(?::| [-–—]) /;

/** `isSamePlace` means that both stand between the same two shared pieces. */
export function areVersions(a: Piece, b: Piece, isSamePlace: boolean): boolean {
  const [childrenA, childrenB] = [a.children.map(({ key }) => key), b.children.map(({ key }) => key)];
  const isHeading = a.kind === "heading";
  if (a.kind === "title" || isHeading !== (b.kind === "heading")) return false;
  // A heading, or a line that introduces a list, was reworded if what stands under it is the same.
  if (shareOf(childrenA, childrenB) >= 0.5) return true;
  if (isHeading || (a.kind === "code") !== (b.kind === "code")) return false;
  if (a.kind !== "code" && (covers(a, b) || covers(b, a))) return true;
  // Nothing shows which of two new steps comes first.
  if (isSamePlace && a.kind === "step" && b.kind === "step") return true;
  const [labelA, labelB] = [a, b].map(({ kind, key }) => kind !== "code" && LABEL.exec(key)?.slice(1).join(""));
  if (labelA && labelB && (labelA !== labelB || isSamePlace)) return labelA === labelB;
  return areAlike(a.key, b.key, isSamePlace);
}

function areAlike(a: string, b: string, isSamePlace: boolean): boolean {
  const [wordsA, wordsB] = [wordsOf(a), wordsOf(b)];
  const needed = !isSamePlace ? ELSEWHERE : wordsA[0] === wordsB[0] ? 0.5 : SAME_PLACE;
  return shareOf(wordsA, wordsB) >= needed;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

function shareOf(a: readonly string[], b: readonly string[]): number {
  const [setA, setB] = [new Set(a), new Set(b)];
  return (2 * [...setA].filter((each) => setB.has(each)).length) / (setA.size + setB.size || 1);
}

/** Whether `whole` has every sentence, or every line of code, of `part`, in the same order. */
export function covers(whole: Pick<Piece, "parts">, part: Pick<Piece, "parts">): boolean {
  let next = 0;
  return part.parts.every((each) => (next = whole.parts.indexOf(each, next) + 1));
}

/** A text with all that both versions say, once and in their own words. Undefined if they say something differently. */
export function unite(a: Piece, b: Piece): string | undefined {
  if (covers(a, b)) return a.text;
  if (covers(b, a)) return b.text;
  const [linesA, linesB] = [a.text.split(/\r\n?|\n/), b.text.split(/\r\n?|\n/)];
  const runs = diffArrays(linesA, linesB, { maxEditLength: 1000 });
  if (!runs?.some(({ added, removed }) => !added && !removed)) return undefined;
  const isRewritten = runs.some(({ removed, value }, index) => {
    const next = runs[index + 1];
    return removed && next?.added && (a.kind === "code" || areAlike(value.join(" "), next.value.join(" "), true));
  });
  const text = runs.flatMap(({ value }) => value).join(/\r\n/.test(a.text) ? "\r\n" : "\n");
  const united = wordingOf(a.kind, text);
  const repeats = ({ parts }: Pick<Piece, "parts">): number => parts.length - new Set(parts).size;
  const isWhole = covers(united, a) && covers(united, b) && repeats(united) <= Math.max(repeats(a), repeats(b));
  return isWhole && !isRewritten ? text : undefined;
}
