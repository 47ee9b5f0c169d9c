// What a single word or phrase is, in a given language.
import { LANGUAGES } from "./data/languages.ts";
import { cognate, Dictionary, type DictionaryIndex, type Pairs } from "./dictionary.ts";
import type { Language } from "./language.ts";
import { isPunctuation } from "./tokens.ts";
import { plainWord, type Cue, type Marker, type Word } from "./word.ts";

export interface VocabularyIndex {
  /** One for each of the languages. */
  dictionaries: DictionaryIndex[];
  /** Names of tools and the like, which are the same in every language. */
  names: string[];
  cues: Pairs<Cue[]>;
  /** The meanings of English words, by the spelling that they share with other languages. */
  cognates: Pairs<string>;
  /** Each word's role, by its meaning. */
  roles: Pairs<Word["role"]>;
  /** The part of a project that a word names, by its meaning or its text. */
  parts: Pairs<string>;
}

/** These markers do not keep a word from being content too. */
const INCIDENTAL: readonly Marker[] = ["bygone", "unreal", "inert", "mistakes", "vague"];

export class Vocabulary {
  readonly dictionaries: readonly Dictionary[];
  readonly #english: Dictionary;
  readonly #names: ReadonlySet<string>;
  readonly #cues: ReadonlyMap<string, Cue[]>;
  readonly #cognates: ReadonlyMap<string, string>;
  readonly #roles: ReadonlyMap<string, Word["role"]>;
  readonly #parts: ReadonlyMap<string, string>;

  constructor(index: VocabularyIndex) {
    this.dictionaries = index.dictionaries.map((each, at) => new Dictionary(LANGUAGES[at] as Language, each));
    this.#english = this.dictionaries[0] as Dictionary;
    this.#names = new Set(index.names);
    this.#cues = new Map(index.cues);
    this.#cognates = new Map(index.cognates);
    this.#roles = new Map(index.roles);
    this.#parts = new Map(index.parts);
  }

  /**
   * Whether the word is a sign of another language than English. English words are not, since every language borrows
   * them.
   */
  mayBeForeign(token: string): boolean {
    return !this.#english.isMarker(token) && !this.#names.has(token) && !this.#english.lookUp(token);
  }

  word(token: string, dictionary: Dictionary): Word {
    const isName = this.#names.has(token) && !dictionary.isMarker(token);
    const word = token.startsWith("`")
      ? this.#code(token.slice(1))
      : (numberOf(token, dictionary) ?? this.#plain(token, isName ? this.#english : dictionary));
    const { text, meaning } = word;
    word.cues = this.#cues.get(text) ?? word.cues;
    if (isAdverb(text)) word.cues = [...word.cues, "adverb"];
    word.part = this.#parts.get(text) ?? this.#parts.get(meaning) ?? this.#partOfExtension(text);
    return word;
  }

  #code(text: string): Word {
    // `any` is a type, whatever the word means in a sentence.
    const isWord = /^[a-z]+$/.test(text) && !this.#english.isMarker(text);
    return plainWord("code", text, isWord ? this.word(text, this.#english).meaning : withoutCall(text));
  }

  #plain(token: string, dictionary: Dictionary): Word {
    const own = dictionary.lookUp(token);
    const entry = own ?? (dictionary === this.#english ? undefined : this.#english.lookUp(token));
    const word = plainWord(!entry && isPunctuation(token) ? "punctuation" : "word", token);
    word.markers = dictionary.markersOf(token);
    word.role = "grammar";
    if (word.kind === "punctuation") return word;

    const { language } = dictionary;
    const first = token.includes("+") ? token.slice(0, token.indexOf("+")) : token;
    word.meaning = entry?.meaning ?? this.#meaningOfUnknown(token, dictionary);
    word.language = this.dictionaries.indexOf(dictionary);
    word.isKnown = entry !== undefined;
    word.hasOrderForm = language.isOrderForm(first);
    if (own?.isVerb) word.verb = word.hasOrderForm ? "order" : language.isGerund(first) ? "gerund" : "other";
    word.role = this.#roleOf(word);
    return word;
  }

  /** A word that no dictionary has may still be spelt like an English one that we know. */
  #meaningOfUnknown(token: string, dictionary: Dictionary): string {
    if (!/^[a-z]{4,}$/.test(token)) return withoutCall(token);
    const key = cognate(dictionary.stem(token));
    return (key.length > 4 && this.#cognates.get(key)) || key;
  }

  #roleOf({ meaning, markers, text, isKnown, language }: Word): Word["role"] {
    // "Setter" has the same stem as the light verb "set", but names a thing.
    const listed = !isKnown && language === 0 && text.endsWith("er") ? undefined : this.#roles.get(meaning);
    const isGrammar = markers.size > 0 && [...markers].some((marker) => !INCIDENTAL.includes(marker));
    return isGrammar && listed !== "term" ? "grammar" : (listed ?? "term");
  }

  #partOfExtension(text: string): string | undefined {
    const extension = text.includes(".") ? /^\*?\.(\w+)$/.exec(text)?.[1] : undefined;
    return extension && this.#parts.get(extension);
  }
}

function numberOf(token: string, { numerals }: Dictionary): Word | undefined {
  const numeral = numerals.indexOf(token);
  if (numeral > 0) return plainWord("number", token, String(numeral));
  if (!/^\d[\d.,]*$/.test(token)) return undefined;
  return plainWord("number", token, token.replace(/[.,](?=\d{3}\b)/g, "").replace(",", "."));
}

function isAdverb(text: string): boolean {
  return LANGUAGES.some(({ adverbEnding }) => text.endsWith(adverbEnding));
}

function withoutCall(name: string): string {
  return name.endsWith("()") ? name.slice(0, -2) : name;
}
