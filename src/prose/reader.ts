// Tells the language of a text, and reads it as words and phrases of that language.
import { withoutAccents } from "../support/wording.ts";
import { MOST_CACHED, split, type Dictionary } from "./dictionary.ts";
import { normalise, tokensIn } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";
import type { Word } from "./word.ts";

/** What is cached for one spelling. Each list has an entry for each language, filled on first use. */
interface Token {
  /** In lower case. */
  text: string;
  isCapital: boolean;
  isSmall: boolean;
  votes: number[];
  longestPhrase: number[];
  words: (Word | undefined)[];
}

/**
 * A sentence is read in the language with the most votes. A marker gives more votes than another word of the
 * dictionary.
 */
const MARKER_VOTE = 5;
const WORD_VOTE = 3;

export class Reader {
  readonly #tokens = new Map<string, Token>();

  constructor(readonly vocabulary: Vocabulary) {}

  wordsOf(text: string): Word[] {
    if (this.#tokens.size > MOST_CACHED) this.#tokens.clear();
    const tokens = tokensIn(text)
      .map((spelling) => this.#tokens.get(spelling) ?? this.#learn(spelling, normalise(spelling)))
      .filter((token) => token.text);
    return this.#read(tokens, this.#languageOf(tokens));
  }

  /** The meaning of each English word in a list, as the tables in data/ have them. */
  meaningsOf(words: string): string[] {
    return split(withoutAccents(words).toLowerCase()).map(
      (word) => this.vocabulary.word(word, this.#dictionary(0)).meaning,
    );
  }

  #learn(spelling: string, cased: string): Token {
    const text = cased.toLowerCase();
    const isCode = text.startsWith("`");
    const token = {
      text,
      isCapital: text !== cased && /^[a-z]?[A-Z]/.test(cased),
      isSmall: /^[a-z]/.test(cased),
      votes: this.vocabulary.dictionaries.map((dictionary) => (isCode ? 0 : this.#vote(text, dictionary))),
      longestPhrase: this.vocabulary.dictionaries.map(() => (isCode ? 1 : 0)),
      words: this.vocabulary.dictionaries.map(() => undefined),
    };
    this.#tokens.set(spelling, token);
    return token;
  }

  #vote(text: string, dictionary: Dictionary): number {
    if (dictionary.isMarker(text)) return MARKER_VOTE;
    // Every language borrows English terms, so English gets no votes for them.
    const isOwn =
      dictionary !== this.#dictionary(0) &&
      dictionary.mayHave(text) &&
      this.vocabulary.mayBeForeign(text) &&
      dictionary.lookUp(text);
    return isOwn ? WORD_VOTE : 0;
  }

  #dictionary(language: number): Dictionary {
    return this.vocabulary.dictionaries[language] as Dictionary;
  }

  #languageOf(tokens: Token[]): number {
    const votes = this.vocabulary.dictionaries.map((_, language) =>
      tokens.reduce((sum, token) => sum + (token.votes[language] ?? 0), 0),
    );
    return votes.indexOf(Math.max(...votes));
  }

  #read(tokens: Token[], language: number): Word[] {
    // If no word starts with a small letter, as in a heading, a capital is no sign of a name.
    const hasSmallWords = tokens.some((token) => token.isSmall);
    const words: Word[] = [];
    for (let index = 0; index < tokens.length;) {
      const first = tokens[index] as Token;
      const own = this.#phraseLength(tokens, index, language);
      const length = language ? Math.max(own, this.#phraseLength(tokens, index, 0)) : own;
      const token = length > 1 ? this.#phrase(joined(tokens, index, length)) : first;
      const word = (token.words[language] ??= this.vocabulary.word(token.text, this.#dictionary(language)));
      words.push(first.isCapital && hasSmallWords && index > 0 ? { ...word, isCapitalised: true } : word);
      index += length;
    }
    return words;
  }

  #phrase(text: string): Token {
    return this.#tokens.get(text) ?? this.#learn(text, text);
  }

  #phraseLength(tokens: Token[], index: number, language: number): number {
    const first = tokens[index] as Token;
    const longest = (first.longestPhrase[language] ||= this.#dictionary(language).longestPhrase(first.text));
    if (longest === 1) return 1;
    let length = Math.min(longest, tokens.length - index);
    const dictionary = this.#dictionary(language);
    if (length > 1 && !dictionary.mayContinuePhrase((tokens[index + 1] as Token).text)) return 1;
    while (length > 1 && !dictionary.isPhrase(joined(tokens, index, length))) length--;
    return length;
  }
}

function joined(tokens: Token[], start: number, length: number): string {
  let text = (tokens[start] as Token).text;
  for (let index = start + 1; index < start + length; index++) text += `+${(tokens[index] as Token).text}`;
  return text;
}
