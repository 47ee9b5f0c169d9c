// Which words carry an instruction's content, and which confine it to a part of the project.
import { lazy } from "../support/collections.ts";
import { DIMENSIONS, GENERAL_HEADINGS, GENERAL_WORDS, LIGHT_VERBS, REMOVING_VERBS } from "./data/meanings.ts";
import { has, meaningsOf, type Marker, type Word } from "./lexicon.ts";

export type Dimension = keyof typeof DIMENSIONS | "folder";

/** Each entry is "dimension:value". */
export type Reach = ReadonlySet<`${Dimension}:${string}`>;

const setOf = (words: string): (() => ReadonlySet<string>) => lazy(() => new Set(meaningsOf(words)));
const [light, removing, general, generalHeadings] = [
  setOf(LIGHT_VERBS),
  setOf(REMOVING_VERBS),
  setOf(GENERAL_WORDS),
  setOf(GENERAL_HEADINGS),
];
const sequence = setOf("before after");

/** These markers do not keep a word from being content too. */
const INCIDENTAL: readonly Marker[] = ["bygone", "unreal", "inert", "mistakes", "vague"];

const dimensions = lazy(() => {
  const entries = (Object.entries(DIMENSIONS) as [Dimension, string][]).flatMap(([dimension, values]) =>
    values
      .trim()
      .split(/\s+/)
      .flatMap((value) => value.split("|").map((word) => [word, `${dimension}:${value}`] as const)),
  );
  // A word that has a wider meaning, as "library" has, counts only as it is written.
  return new Map(
    entries.map(([word, entry]) => [
      /^(library|workflows|windows)$/.test(word) ? word : (meaningsOf(word)[0] ?? word),
      entry,
    ]),
  );
});

export function isContent(word: Word): boolean {
  if (word.kind === "punctuation") return false;
  return (
    word.kind !== "word" ||
    !word.markers.size ||
    [...word.markers].every((marker) => INCIDENTAL.includes(marker)) ||
    sequence().has(word.meaning)
  );
}

export function isLight({ meaning, kind }: Word): boolean {
  return kind === "word" && light().has(meaning);
}

export function isRemoving(word: Word | undefined): boolean {
  return word?.kind === "word" && removing().has(word.meaning);
}

/** The meanings by which two instructions are compared. */
export function termsOf(words: readonly Word[]): string[] {
  const telling = words.filter(
    (word) => isContent(word) && !isLight(word) && !(word.kind === "word" && general().has(word.meaning)),
  );
  return [...new Set(telling.map(({ meaning }) => meaning))];
}

/** The terms of a heading that name something in particular. */
export function topicsOf(words: readonly Word[]): string[] {
  return termsOf(words.filter((word) => word.kind !== "number" && !has(word, "mistakes", "vague"))).filter(
    (term) => !generalHeadings().has(term),
  );
}

/** In a sentence, "the server" may be the object. It confines the order only in a phrase such as "on the server". */
export function reachOf(words: readonly Word[], { isSentence = false } = {}): Reach {
  return new Set(
    words.flatMap(({ text, meaning, kind }, index) => {
      const isPlace = !isSentence || words.slice(Math.max(index - 3, 0), index).some((word) => has(word, "place"));
      const entry =
        dimensions().get(text) ?? dimensions().get(meaning) ?? dimensions().get(/^\*?\.(\w+)$/.exec(text)?.[1] ?? "");
      const namesFiles =
        index === words.findIndex(isContent) ||
        [words[index - 1], words[index + 1]].some((word) => word?.meaning === "file");
      if (entry)
        return isPlace ||
          (namesFiles && entry.startsWith("language:")) ||
          /^(language:(?!css|sql|html|yaml)|testing:|purpose:test)/.test(entry)
          ? [entry]
          : [];
      if (/^\*?\.[a-z]{1,4}$/.test(text) && !/^\.(env|net|git)$/.test(text))
        return [`language:${text.replace("*", "")}` as const];
      const isFolder =
        kind === "code" &&
        /^[\w.-]+\/[^\s]*$/.test(text) &&
        ((has(words[index - 1], "place") &&
          (!isSentence || has(words[0], "place") || words[index + 1] !== undefined)) ||
          (!isSentence && words.length <= 4));
      return isFolder ? [`folder:${text.replace(/\/?\*.*|\/$/, "")}` as const] : [];
    }),
  );
}
