// Turns text into words that can be compared across forms and languages.
import { cached, lazy } from "../support/collections.ts";
import { withoutAccents } from "../support/wording.ts";
import { CHOICES, VERSIONED } from "./data/choices.ts";
import { english } from "./data/english.ts";
import { spanish } from "./data/spanish.ts";
import { Dictionary, entriesOf, MOST_CACHED, split, type Marker } from "./dictionary.ts";
import type { Language } from "./language.ts";

/** To add a language, write its file and list it here. A sentence that gives no clue is read as English. */
const OTHER_LANGUAGES: readonly Language[] = [spanish];

export type { Marker };

export interface Word {
  kind: "word" | "code" | "number" | "punctuation";
  /** In lower case and without accents. A phrase is joined by `+`. */
  text: string;
  /** The same for all forms and translations of a word. */
  meaning: string;
  markers: ReadonlySet<Marker>;
  /** Set for a verb that we know, or a noun that looks like one. */
  verb?: "order" | "gerund" | "other";
  /** Its form could be that of an order, if it were a verb. */
  hasOrderForm?: boolean;
  /** The index of the language in which it was read. */
  language?: number;
  /** It is in a dictionary. */
  isKnown?: boolean;
  /** Inside a sentence, which makes it a name. */
  isCapitalised?: boolean;
}

const TOKEN =
  /`([^`]+)`|(?<![\p{L}\d])v?(\d+(?:[.,]\d+)*)(?:\.x)?(?=[a-z]{0,2}(?![\p{L}\d_/]))|(?:(?<!\S)--?|[.@/])?[\p{L}\d_](?:[\p{L}\d'_/]|\.(?=[\p{L}\d])|\+\+|(?<=\bc)#)*(?:\(\))?|(<[a-z][\w-]*>)|[,;:()—→=%+<>≤≥]|(?<=\s)[-–](?=\s)/giu;
const NO_MARKERS: ReadonlySet<Marker> = new Set();

class Lexicon {
  // What other languages translate to is English too.
  readonly #dictionaries: [Dictionary, ...Dictionary[]] = [
    new Dictionary(
      english,
      OTHER_LANGUAGES.flatMap(({ words }) => entriesOf(words).map(([meaning]) => meaning)).join(";"),
    ),
    ...OTHER_LANGUAGES.map((language) => new Dictionary(language)),
  ];
  /** No language inflects these. */
  readonly #names = new Set([...CHOICES.flatMap(({ values }) => values), VERSIONED].join(" ").split(/[\s|]+/));
  readonly #cognates = lazy(() => {
    const plain = [...this.#dictionaries[0].meanings].filter(
      ([stem, { meaning }]) => /^[a-z]+$/.test(stem) && meaning.startsWith(stem.slice(0, 4)),
    );
    return new Map(plain.map(([stem, { meaning }]) => [cognate(stem), meaning]));
  });
  readonly #words = new Map<string, Word>();

  readonly #votes = new Map<string, number[]>();
  /** A sentence is read again as the one before the next, and a heading for each list below it. */
  readonly #recent = new Map<string, Word[]>();

  wordsOf(text: string): Word[] {
    if (this.#recent.size > 100) this.#recent.clear();
    return cached(this.#recent, text, () => this.#readText(text));
  }

  #readText(text: string): Word[] {
    // "Go" is the language there, not the verb.
    const spelt = withoutAccents(
      text.replace(/[^\S\n]+/g, " ").replace(/(?<=\S )Go\b|^\W*Go(?=\W*$|:| \d)/g, "Golang"),
    );
    const tokens = Array.from(spelt.matchAll(TOKEN), ({ 0: token, 1: quoted, 2: number, 3: tag }) => {
      const code = quoted ?? tag;
      const isWhole = /^(it|that|there)'s$|^__/i.test(token);
      return code
        ? `\`${code.trim().replace(/\s+/g, " ")}`
        : (number ?? (isWhole ? token : token.replace(/^_+|[_']+$|'s$/g, "")));
    }).filter(Boolean);
    const lower = tokens.map((token) => token.toLowerCase());
    // In a heading or a shouted line, a capital tells nothing.
    const hasSmallWords = tokens.some((token) => /^[a-z]/.test(token));
    const isCapitalised = (index: number): boolean =>
      hasSmallWords && index > 0 && /^[a-z]?[A-Z]/.test(tokens[index] ?? "");
    return this.#read(lower, this.#dictionaryFor(lower), isCapitalised);
  }

  /** For the tables in data/, which are in English. */
  meaningsOf(text: string): string[] {
    return this.#read(split(withoutAccents(text).toLowerCase()), this.#dictionaries[0]).map(({ meaning }) => meaning);
  }

  /** A word that no dictionary has may still be spelt like an English one that we know. */
  #byCognate(key: string): string {
    return (key.length > 4 && this.#cognates().get(key)) || key;
  }

  #dictionaryFor(tokens: string[]): Dictionary {
    // Every language borrows English terms, so English gets no votes for them.
    const vote = (token: string, dictionary: Dictionary, index: number): number =>
      dictionary.markers.has(token) ? 1 : index && this.#isOnlyIn(dictionary, token) ? 0.6 : 0;
    const votes = tokens.map((token) =>
      cached(this.#votes, token, () => this.#dictionaries.map((each, index) => vote(token, each, index))),
    );
    const counts = this.#dictionaries.map((_, index) => votes.reduce((sum, ofToken) => sum + (ofToken[index] ?? 0), 0));
    return this.#dictionaries[counts.indexOf(Math.max(...counts))] ?? this.#dictionaries[0];
  }

  #isOnlyIn(dictionary: Dictionary, token: string): boolean {
    const [base] = this.#dictionaries;
    return (
      dictionary.lookUp(token) !== undefined &&
      !base.lookUp(token) &&
      !base.markers.has(token) &&
      !this.#names.has(token)
    );
  }

  #read(tokens: string[], dictionary: Dictionary, isCapitalised?: (index: number) => boolean): Word[] {
    const words: Word[] = [];
    const language = this.#dictionaries.indexOf(dictionary);
    if (this.#words.size > MOST_CACHED) for (const cache of [this.#words, this.#votes]) cache.clear();
    for (let index = 0; index < tokens.length;) {
      const length = Math.max(
        this.#phraseLength(tokens, index, dictionary),
        language ? this.#phraseLength(tokens, index, this.#dictionaries[0]) : 1,
      );
      const text = tokens.slice(index, index + length).join("+");
      const word = cached(this.#words, `${language} ${text}`, () => this.#word(text, dictionary));
      words.push(isCapitalised?.(index) ? { ...word, isCapitalised: true } : word);
      index += length;
    }
    return words;
  }

  #phraseLength(tokens: string[], index: number, dictionary: Dictionary): number {
    const { markers, meanings, phraseLengths } = dictionary;
    const first = tokens[index] ?? "";
    let length = Math.min(
      Math.max(phraseLengths.get(first) ?? 1, phraseLengths.get(dictionary.stem(first)) ?? 1),
      tokens.length - index,
    );
    for (; length > 1; length--) {
      const parts = tokens.slice(index, index + length);
      if (markers.has(parts.join("+")) || meanings.has(parts.map((part) => dictionary.stem(part)).join("+"))) break;
    }
    return length;
  }

  #word(token: string, dictionary: Dictionary): Word {
    const [base] = this.#dictionaries;
    if (token.startsWith("`")) {
      const text = token.slice(1);
      // `any` is a type, whatever the word means in a sentence.
      const meaning =
        /^[a-z]+$/.test(text) && !base.markers.has(text) ? this.#word(text, base).meaning : text.replace(/\(\)$/, "");
      return { kind: "code", text, meaning, markers: NO_MARKERS };
    }
    const numeral = dictionary.numerals.indexOf(token);
    if (numeral > 0 || /^\d[\d.,]*$/.test(token)) {
      return {
        kind: "number",
        text: token,
        meaning: numeral > 0 ? String(numeral) : token.replace(/[.,](?=\d{3}\b)/g, "").replace(",", "."),
        markers: NO_MARKERS,
      };
    }
    if (dictionary !== base && this.#names.has(token) && !dictionary.markers.has(token)) return this.#word(token, base);
    const { language } = dictionary;
    const own = dictionary.markers.get(token) ?? NO_MARKERS;
    const markers =
      language.pastEnding?.test(token) && !own.size && !/^(prueba|acaba)/.test(token) ? new Set<Marker>(["past"]) : own;
    const known = dictionary.lookUp(token);
    const entry = known ?? base.lookUp(token);
    if (!entry && /^[^\p{L}\d]$/u.test(token)) return { kind: "punctuation", text: token, meaning: token, markers };

    const first = token.split("+", 1).join("");
    const verb = !known?.isVerb
      ? undefined
      : language.isOrderForm(first)
        ? "order"
        : language.isGerund(first)
          ? "gerund"
          : "other";
    const meaning = entry
      ? entry.meaning
      : /^[a-z]{4,}$/.test(token)
        ? this.#byCognate(cognate(dictionary.stem(token)))
        : token.replace(/\(\)$/, "");
    return {
      kind: "word",
      text: token,
      meaning,
      markers,
      language: this.#dictionaries.indexOf(dictionary),
      isKnown: entry !== undefined,
      hasOrderForm: language.isOrderForm(first),
      ...(verb && { verb }),
    };
  }
}

/** Brings stems that languages share, such as those of "notification" and "notificación", to one spelling. */
function cognate(stem: string): string {
  return stem
    .replace(/(?<=...)([eo]r|[aeioy]*)s?$/, "")
    .replace(/ph/g, "f")
    .replace(/^es(?=[cpt])/, "s")
    .replace(/(?<=...)([ct]i(on?)?|iz|ad|at)$/, "")
    .replace(/(.)\1/g, "$1")
    .slice(0, 7);
}

const lexicon = lazy(() => new Lexicon());

export function wordsOf(text: string): Word[] {
  return lexicon().wordsOf(text);
}

/** The meanings of a list of English words, one by one. */
export function meaningsOf(words: string): string[] {
  return split(words).flatMap((word) => lexicon().meaningsOf(word));
}

export function has(word: Word | undefined, ...markers: Marker[]): boolean {
  return word !== undefined && word.markers.size > 0 && markers.some((marker) => word.markers.has(marker));
}
