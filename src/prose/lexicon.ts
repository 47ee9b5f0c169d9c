// Turns text into words that can be compared across forms and languages.
import { lazy } from "../support/collections.ts";
import { MOST_CACHED } from "./dictionary.ts";
import lexiconIndex from "./index.precomputed.ts";
import { Reader } from "./reader.ts";
import { Vocabulary } from "./vocabulary.ts";
import type { Word } from "./word.ts";

export { anyHas, anyIs, has, indexWith, is, type Marker, type Word } from "./word.ts";

const MOST_RECENT = 200;

const lexicon = lazy(() => {
  const index = lexiconIndex();
  return { reader: new Reader(new Vocabulary(index)), lists: new Map(index.lists) };
});

/** Caches the last texts read, since each sentence is read again for the next one, and a heading for each list below it. */
const recent = new Map<string, Word[]>();

export function wordsOf(text: string): Word[] {
  let words = recent.get(text);
  if (!words) {
    if (recent.size > MOST_RECENT) recent.clear();
    words = lexicon().reader.wordsOf(text);
    recent.set(text, words);
  }
  return words;
}

/** The meanings of a list of English words, one by one. */
export function meaningsOf(words: string): readonly string[] {
  const { reader, lists } = lexicon();
  let meanings = lists.get(words);
  if (!meanings) {
    meanings = reader.meaningsOf(words);
    if (lists.size < MOST_CACHED) lists.set(words, meanings);
  }
  return meanings;
}
