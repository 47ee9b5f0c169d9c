// The type of a word that has been read, and tests for its markers and cues.
import type { Cues, Markers } from "./language.ts";

export type Marker = keyof Markers;
export type Cue = keyof Cues | "adverb";

export interface Word {
  kind: "word" | "code" | "number" | "punctuation";
  /** In lower case and without accents. A phrase is joined by `+`. */
  text: string;
  /** The same for all forms and translations of a word. */
  meaning: string;
  markers: ReadonlySet<Marker>;
  cues: readonly Cue[];
  /**
   * Only a "term" is compared between instructions. A "light" verb ("use") and a "general" word ("code") say too
   * little, and "grammar" words ("the") only shape a sentence.
   */
  role: "term" | "light" | "general" | "grammar";
  /** The part of a project that it can name, as "dimension:value". */
  part: string | undefined;
  /** Set for a verb that we know, or a noun that looks like one. */
  verb: "order" | "gerund" | "other" | undefined;
  /** True if the word has the form of an imperative, whether or not it is a known verb. */
  hasOrderForm: boolean;
  /** The index of the language in which it was read. */
  language: number | undefined;
  /** True if one of our dictionaries has the word. */
  isKnown: boolean | undefined;
  /** True if it has a capital letter in the middle of a sentence, which suggests a name. */
  isCapitalised: boolean;
}

export const NO_MARKERS: ReadonlySet<Marker> = new Set();

/** Makes a word with every field set, because V8 is quicker on objects that all have the same fields. */
export function plainWord(kind: Word["kind"], text: string, meaning = text): Word {
  return {
    kind,
    text,
    meaning,
    markers: NO_MARKERS,
    cues: [],
    role: "term",
    part: undefined,
    verb: undefined,
    hasOrderForm: false,
    language: undefined,
    isKnown: undefined,
    isCapitalised: false,
  };
}

/** Whether the word has one of the markers. */
export function has(word: Word | undefined, ...markers: Marker[]): boolean {
  return word !== undefined && word.markers !== NO_MARKERS && hasOneOf(word, markers);
}

/** Whether one of the words has one of the markers. */
export function anyHas(words: readonly Word[], ...markers: Marker[]): boolean {
  return indexWith(words, markers) >= 0;
}

/** The index of the first word that has one of the markers, or -1. */
export function indexWith(words: readonly Word[], markers: readonly Marker[]): number {
  // Most of a run is over before the code is optimised, and until then a plain loop is several times quicker.
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    if (word.markers !== NO_MARKERS && hasOneOf(word, markers)) return index;
  }
  return -1;
}

function hasOneOf(word: Word, markers: readonly Marker[]): boolean {
  for (let index = 0; index < markers.length; index++) if (word.markers.has(markers[index] as Marker)) return true;
  return false;
}

/** Whether the word has the cue. */
export function is(word: Word | undefined, cue: Cue): boolean {
  return word !== undefined && word.cues.includes(cue);
}

/** Whether one of the words has the cue. */
export function anyIs(words: readonly Word[], cue: Cue): boolean {
  return words.some((word) => is(word, cue));
}
