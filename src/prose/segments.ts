// Cuts a sentence at its punctuation and at the words that open a phrase.
import { has, type Word } from "./lexicon.ts";

export interface Segment {
  /** The punctuation before the segment, or "" if a word such as "unless" starts it. */
  after: string;
  words: Word[];
}

export function isBanWord(word: Word | undefined): boolean {
  return has(word, "never", "no", "forbidden");
}

/** Returns the words outside parentheses, and adds those inside to `asides`. */
export function withoutAsides(words: readonly Word[], asides: Word[]): Word[] {
  let depth = 0;
  return words.filter((word) => {
    const step = word.kind !== "punctuation" ? 0 : word.text === "(" ? 1 : word.text === ")" ? -1 : 0;
    if (step) depth = Math.max(depth + step, 0);
    else if (depth) asides.push(word);
    return !step && !depth;
  });
}

export function segmentsOf(words: readonly Word[]): Segment[] {
  let current: Word[] = [];
  const segments: Segment[] = [{ after: "", words: current }];
  const start = (after: string): void => void segments.push({ after, words: (current = []) });
  words.forEach((word, index) => {
    if (word.kind !== "punctuation" && !word.markers.size) current.push(word);
    else if (word.kind === "punctuation" && !word.markers.size) start("-–".includes(word.text) ? "—" : word.text);
    // In "add and remove packages", the second verb starts nothing new.
    else if (has(word, "and") && current.length > 1 && opensOrder(words[index + 1], current)) start("and");
    else {
      if (current.length && opensSegment(word, current.at(-1))) start("");
      current.push(word);
    }
  });
  return segments.filter((segment) => segment.words.length);
}

function opensOrder(word: Word | undefined, before: Word[]): boolean {
  // "The dev and build targets" are one subject.
  const isSubject = before.length === 2 && has(before[0], "article");
  return (word?.verb === "order" && !isSubject) || isBanWord(word) || has(word, "must");
}

function opensSegment(word: Word, previous: Word | undefined): boolean {
  const opens = has(word, "reason", "exception", "condition", "occasion", "instead", "example", "sequel");
  // "Los archivos van sin cabecera" is a ban, and no exception.
  return opens && !(has(word, "no") && has(previous, "copula"));
}
