// Indexes the tables in data/. The build runs this and ships the result, so that no run has to stem the tables.
import { groupBy } from "../support/collections.ts";
import { CHOICES, VERSIONED } from "./data/choices.ts";
import { LANGUAGES } from "./data/languages.ts";
import * as groups from "./data/meanings.ts";
import { cognate, entriesOf, indexOf, split, type DictionaryIndex, type Pairs } from "./dictionary.ts";
import { Reader } from "./reader.ts";
import { Vocabulary, type VocabularyIndex } from "./vocabulary.ts";
import type { Cue, Word } from "./word.ts";

export interface LexiconIndex extends VocabularyIndex {
  /** The meanings of the lists of words in data/. */
  lists: Pairs<string[]>;
}

export default function lexiconIndex(): LexiconIndex {
  const values = CHOICES.flatMap((choice) => choice.values);
  // What other languages translate to is English too.
  const translations = LANGUAGES.slice(1).flatMap(({ words }) => entriesOf(words).map(([meaning = ""]) => meaning));
  const dictionaries = LANGUAGES.map((language, index) => indexOf(language, index ? [] : translations));
  const names = [...new Set([...values, VERSIONED].join(" ").split(/[\s|]+/))];
  const basics = { dictionaries, names, cues: cues(), cognates: cognatesIn(dictionaries[0]), roles: [], parts: [] };

  const reader = new Reader(new Vocabulary(basics));
  const lists = [
    ...values.flatMap((value) => value.split("|")),
    ...CHOICES.map(({ topic = "" }) => topic),
    ...Object.values(groups).filter((group) => typeof group === "string"),
    ...Object.keys(groups.UNITS),
    VERSIONED,
  ];
  return {
    ...basics,
    roles: rolesOf(reader),
    parts: projectPartsOf(reader),
    lists: [...new Set(lists)].map((list) => [list, reader.meaningsOf(list)]),
  };
}

function cues(): Pairs<Cue[]> {
  const all = LANGUAGES.flatMap((language) => Object.entries(language.cues) as [Cue, string][]).flatMap(
    ([cue, words]) => split(words).map((word) => ({ cue, word })),
  );
  return [...groupBy(all, ({ word }) => word)].map(([word, ofWord]) => [word, ofWord.map(({ cue }) => cue)]);
}

function cognatesIn(english: DictionaryIndex | undefined): Pairs<string> {
  return (english?.entries ?? [])
    .filter(([stem, { meaning }]) => /^[a-z]+$/.test(stem) && meaning.startsWith(stem.slice(0, 4)))
    .map(([stem, { meaning }]) => [cognate(stem), meaning]);
}

function rolesOf(reader: Reader): Pairs<Word["role"]> {
  const withRole = (words: string, role: Word["role"]): Pairs<Word["role"]> =>
    reader.meaningsOf(words).map((meaning) => [meaning, role]);
  return [
    ...withRole(groups.GENERAL_WORDS, "general"),
    ...withRole(groups.LIGHT_VERBS, "light"),
    ...withRole(groups.SEQUENCE_WORDS, "term"),
  ];
}

function projectPartsOf(reader: Reader): Pairs<string> {
  const keyOf = (word: string): string =>
    split(groups.AMBIGUOUS_PARTS).includes(word) ? word : reader.meaningsOf(word).join("");
  return Object.entries(groups.DIMENSIONS).flatMap(([dimension, values]) =>
    split(values).flatMap((value): Pairs<string> =>
      value.split("|").map((word) => [keyOf(word), `${dimension}:${value}`]),
    ),
  );
}
