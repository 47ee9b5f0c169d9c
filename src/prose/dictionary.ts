// One language's words, indexed by stem.
import { cached } from "../support/collections.ts";
import type { Language } from "./language.ts";
import { NO_MARKERS, type Marker } from "./word.ts";

/** Keeps the caches of a long-lived process small. */
export const MOST_CACHED = 50_000;

export interface Entry {
  meaning: string;
  isVerb: boolean;
}

/** A map as plain data. */
export type Pairs<Value> = [string, Value][];

export interface DictionaryIndex {
  markers: Pairs<Marker[]>;
  /** By stem, or by the stems of a phrase. */
  entries: Pairs<Entry>;
  /** By a phrase's first word or its stem: how many words the longest such phrase has. */
  phraseLengths: Pairs<number>;
  /** The second words of phrases, or their stems. */
  secondWords: string[];
}

export class Dictionary {
  readonly numerals: string[];
  readonly #markers: Map<string, Marker[]>;
  readonly #entries: Map<string, Entry>;
  readonly #phraseLengths: Map<string, number>;
  readonly #secondWords: Set<string>;
  readonly #stems = new Map<string, string>();

  constructor(
    readonly language: Language,
    index: DictionaryIndex,
  ) {
    this.numerals = split(language.numerals);
    this.#markers = new Map(index.markers);
    this.#entries = new Map(index.entries);
    this.#phraseLengths = new Map(index.phraseLengths);
    this.#secondWords = new Set(index.secondWords);
  }

  isMarker(token: string): boolean {
    return this.#markers.has(token);
  }

  markersOf(token: string): ReadonlySet<Marker> {
    const markers = this.#markers.get(token);
    if (markers) return new Set(markers);
    return this.language.pastEnding?.test(token) ? new Set(["past"]) : NO_MARKERS;
  }

  lookUp(token: string): Entry | undefined {
    return this.#entries.get(`=${token}`) ?? this.#entries.get(this.stem(token));
  }

  /**
   * Whether the dictionary may have the word. This spares most stemming, since a listed word nearly always starts with
   * its stem.
   */
  mayHave(token: string): boolean {
    for (let length = 2; length <= token.length; length++) if (this.#entries.has(token.slice(0, length))) return true;
    return this.#entries.has(`=${token}`);
  }

  /** The most words that a phrase which starts with this one can have. */
  longestPhrase(first: string): number {
    return Math.max(this.#phraseLengths.get(first) ?? 1, this.#phraseLengths.get(this.stem(first)) ?? 1);
  }

  mayContinuePhrase(second: string): boolean {
    return this.#secondWords.has(second) || this.#secondWords.has(this.stem(second));
  }

  isPhrase(phrase: string): boolean {
    return this.#markers.has(phrase) || this.#entries.has(this.stem(phrase));
  }

  stem(token: string): string {
    let stem = this.#stems.get(token);
    if (stem === undefined) {
      if (this.#stems.size > MOST_CACHED) this.#stems.clear();
      stem = token.includes("+")
        ? token
            .split("+")
            .map((part) => this.stem(part))
            .join("+")
        : stemOf(token, this.language);
      this.#stems.set(token, stem);
    }
    return stem;
  }
}

/** `moreWords` are meanings that the language's own tables may lack. */
export function indexOf(language: Language, moreWords: readonly string[]): DictionaryIndex {
  const markers = new Map<string, Marker[]>();
  const entries = new Map<string, Entry>();
  const phraseLengths = new Map<string, number>();
  const secondWords = new Set<string>();
  const notePhrase = ([first = "", ...rest]: string[]): void => {
    if (rest[0] === undefined) return;
    phraseLengths.set(first, Math.max(phraseLengths.get(first) ?? 0, rest.length + 1));
    secondWords.add(rest[0]);
  };
  const stemsOf = (form: string): string[] => form.split("+").map((part) => stemOf(part, language));
  const add = (form: string, entry: Entry): void => {
    cached(entries, stemsOf(form).join("+"), () => entry);
    notePhrase(stemsOf(form));
  };

  for (const [marker, words] of Object.entries(language.markers) as [Marker, string][]) {
    for (const word of split(words)) {
      cached(markers, word, () => []).push(marker);
      notePhrase(word.split("+"));
    }
  }
  for (const table of [language.verbs, language.words]) {
    for (const [meaning = "", forms = meaning] of entriesOf(table))
      for (const form of split(forms)) add(form, { meaning, isVerb: table === language.verbs });
  }
  for (const meaning of moreWords) if (meaning && !entries.has(`=${meaning}`)) add(meaning, { meaning, isVerb: false });
  return {
    markers: [...markers],
    entries: [...entries],
    phraseLengths: [...phraseLengths],
    secondWords: [...secondWords],
  };
}

function stemOf(token: string, language: Language): string {
  return /^[a-z]+$/.test(token) ? language.stem(token) : token;
}

/** Brings stems that languages share, such as those of "notification" and "notificación", to one spelling. */
export function cognate(stem: string): string {
  return stem
    .replace(/(?<=...)([eo]r|[aeioy]*)s?$/, "")
    .replaceAll("ph", "f")
    .replace(/^es(?=[cpt])/, "s")
    .replace(/(?<=...)([ct]i(on?)?|iz|ad|at)$/, "")
    .replace(/(.)\1/g, "$1")
    .slice(0, 7);
}

export function entriesOf(table: string): string[][] {
  return table.split(/[;\n]/).map((entry) => entry.trim().split(/:\s*/));
}

export function split(words: string): string[] {
  return words.split(/\s+/).filter(Boolean);
}
