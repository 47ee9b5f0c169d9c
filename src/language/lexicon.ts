// Turns text into comparable words, in every language that we know at once: one file often mixes them.
import { cached } from "../support/collections.ts";
import { english } from "./data/english.ts";
import { spanish } from "./data/spanish.ts";
import type { Language } from "./language.ts";

const LANGUAGES: readonly Language[] = [english, spanish];

export type WordClass = Exclude<keyof Language, "verbs" | "synonyms">;

export interface Word {
  /** In lower case and without accents; a phrase is joined by `_`. */
  text: string;
  /** The same for all forms and translations of a word. */
  meaning: string;
  /** The same for all forms and translations of a verb that we know. */
  verb: string | undefined;
  classes: ReadonlySet<WordClass>;
}

const CLASSES: readonly WordClass[] = [
  ...(["never", "no", "must", "fillers", "articles", "pronouns", "reasons", "consequences"] as const),
  ...(["conditions", "cases", "warnings", "generalTopics", "bygone", "unreal"] as const),
];
/** Matched in the plural too. */
const NOUN_CLASSES: readonly WordClass[] = ["cases", "warnings", "generalTopics"];

const TOKEN = /`([^`]+)`|\d+(?:\.\d+)*(?![\p{L}\d])|(?:--?|[.@/])?[\p{L}\d](?:[\p{L}\d'+#/_]|[.-](?=[\p{L}\d]))*/gu;
const LONGEST_PHRASE = 3;

export class Lexicon {
  readonly #classes = new Map<string, Set<WordClass>>();
  readonly #nounClasses = new Map<string, Set<WordClass>>();
  readonly #phraseStarts = new Set<string>();
  readonly #verbs = new Map<string, string>();
  readonly #synonyms = new Map<string, string>();
  readonly #words = new Map<string, Word>();

  constructor() {
    for (const language of LANGUAGES) {
      for (const name of CLASSES) {
        for (const word of split(language[name])) {
          cached(this.#classes, word, () => new Set()).add(name);
          if (NOUN_CLASSES.includes(name) && word.length > 2)
            cached(this.#nounClasses, singular(word), () => new Set()).add(name);
          if (word.includes("_")) this.#phraseStarts.add(word.slice(0, word.indexOf("_")));
        }
      }
      for (const [verb, forms] of Object.entries(language.verbs)) {
        for (const form of split(forms)) this.#verbs.set(verbStem(form), verb);
      }
      for (const [meaning, forms] of Object.entries(language.synonyms)) {
        for (const form of split(forms)) this.#synonyms.set(singular(form), singular(meaning));
      }
    }
  }

  wordsOf(text: string): Word[] {
    const tokens = Array.from(
      fold(text).matchAll(TOKEN),
      (match) => match[1]?.trim() ?? match[0].replace(/[_']+$/, ""),
    );
    const words: Word[] = [];
    for (let index = 0; index < tokens.length;) {
      const phrase = (length: number): string => tokens.slice(index, index + length).join("_");
      let length = this.#phraseStarts.has(phrase(1)) ? LONGEST_PHRASE : 1;
      while (length > 1 && !this.#classes.has(phrase(length))) length--;
      words.push(this.#word(phrase(length)));
      index += length;
    }
    return words;
  }

  meaningsOf(text: string): Set<string> {
    return new Set(this.wordsOf(text).map(({ meaning }) => meaning));
  }

  #word(text: string): Word {
    return cached(this.#words, text, () => {
      const noun = singular(text);
      const classes = new Set([...(this.#classes.get(text) ?? []), ...(this.#nounClasses.get(noun) ?? [])]);
      return { text, meaning: this.#synonyms.get(noun) ?? noun, verb: this.#verbs.get(verbStem(text)), classes };
    });
  }
}

/** Without the endings of the English gerund and of Spanish orders: tú, vos, usted, ustedes and the infinitive. */
export function verbStem(word: string): string {
  return word.replace(/(?<=^[a-z]{2,})(ing|[aei]r|[ae][sn]|[aei])$/, "");
}

function singular(word: string): string {
  return word.replace(/(?<=^[a-z]{3,})(es|e|(?<!s)s)$/, "");
}

function fold(text: string): string {
  const lower = text.toLowerCase().replaceAll("’", "'");
  return /[^\0-\x7f]/.test(lower) ? lower.normalize("NFD").replace(/\p{M}/gu, "") : lower;
}

function split(words: string): string[] {
  return words.trim().split(/\s+/);
}
