import { cached } from "../support/collections.ts";
import type { Language, Markers } from "./language.ts";

export type Marker = keyof Markers;

/** Keeps the caches of a long-lived process small. */
export const MOST_CACHED = 50_000;

/** One language's words, indexed. */
export class Dictionary {
  readonly markers = new Map<string, Set<Marker>>();
  /** By stem, or by the stems of a phrase. */
  readonly meanings = new Map<string, { meaning: string; isVerb: boolean }>();
  /** For the first word of a phrase, and for its stem: the length of the longest. */
  readonly phraseLengths = new Map<string, number>();
  readonly numerals: string[];
  readonly #stems = new Map<string, string>();

  constructor(
    readonly language: Language,
    moreWords = "",
  ) {
    this.numerals = split(language.numerals);
    const notePhrase = (parts: string[]): void => {
      const [first = ""] = parts;
      if (parts.length > 1) this.phraseLengths.set(first, Math.max(this.phraseLengths.get(first) ?? 0, parts.length));
    };
    for (const [marker, words] of Object.entries(language.markers) as [Marker, string][]) {
      for (const word of split(words)) {
        cached(this.markers, word, () => new Set()).add(marker);
        notePhrase(word.split("+"));
      }
    }
    for (const [table, isVerb] of [
      [language.verbs, true],
      [language.words, false],
      [moreWords, false],
    ] as const) {
      for (const [meaning = "", forms = meaning] of entriesOf(table)) {
        if (table === moreWords && this.lookUp(meaning)) continue;
        for (const stems of split(forms).map((form) => form.split("+").map((part) => this.stem(part)))) {
          cached(this.meanings, stems.join("+"), () => ({ meaning, isVerb }));
          notePhrase(stems);
        }
      }
    }
  }

  lookUp(token: string): { meaning: string; isVerb: boolean } | undefined {
    return (
      this.meanings.get(`=${token}`) ??
      this.meanings.get(
        token
          .split("+")
          .map((part) => this.stem(part))
          .join("+"),
      )
    );
  }

  stem(token: string): string {
    if (this.#stems.size > MOST_CACHED) this.#stems.clear();
    return cached(this.#stems, token, () => (/^[a-z]+$/.test(token) ? this.language.stem(token) : token));
  }
}

export function entriesOf(table: string): string[][] {
  return table.split(/[;\n]/).map((entry) => entry.trim().split(/:\s*/));
}

export function split(words: string): string[] {
  return words.split(/\s+/).filter(Boolean);
}
