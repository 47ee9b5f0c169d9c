// Tells by spelling alone, which is quick, whether a text may agree or conflict with some instructions. In doubt it may.
import { lazy } from "../support/collections.ts";
import { withoutAccents } from "../support/wording.ts";
import { mayPrecedeName } from "./compare/rivals.ts";
import type { Choice } from "./data/choices.ts";
import { LANGUAGES } from "./data/languages.ts";
import { REMOVING_VERBS } from "./data/meanings.ts";
import { split } from "./dictionary.ts";
import type { Instruction } from "./instruction.ts";
import { meaningsOf, stemsOf, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import { isContent } from "./terms.ts";

/** So many letters of a stem are the same in all its forms. */
const STEADY_LETTERS = 4;

export interface Related {
  /** False if no sentence of this text can be. */
  mayBeIn(text: string): boolean;
  includes(sentence: Sentence): boolean;
}

export function relatedTo(instructions: readonly Instruction[], choices: readonly Choice[]): Related {
  const { pattern, picksOrCounts } = subjectOf(instructions, choices);
  const mayBeIn = (text: string): boolean => pattern?.test(plain(text)) ?? false;
  const meetsOnlyBans = !picksOrCounts && instructions.every(isPlainOrder);
  const wordings = new Set(instructions.map(({ sentence }) => lettersOf(sentence.text)));
  return {
    mayBeIn,
    includes({ text, previous = "", introductions, caption = "" }) {
      if (!mayBeIn(`${previous} ${text}`)) return false;
      return (
        !meetsOnlyBans ||
        wordings.has(lettersOf(text)) ||
        banSign().test(plain([...introductions, caption, previous, text].join(" ")))
      );
    },
  };
}

/** It bans nothing, and names no tool, place or preference that another order could name otherwise. */
function isPlainOrder({ polarity, words, label }: Instruction): boolean {
  const mayBeName = (word: Word, index: number): boolean =>
    isContent(word) &&
    (word.kind !== "word" ||
      word.isCapitalised === true ||
      (!word.isKnown && (index === 0 || mayPrecedeName(words[index - 1]))));
  return (polarity === "do" || polarity === "is") && !label.length && !words.some(mayBeName);
}

/** What `polarityOf` and `moodOf` need to see before they read a ban. */
const banSign = lazy((): RegExp => {
  const markers = LANGUAGES.flatMap(({ markers: { never, no, forbidden, mistakes } }) =>
    split([never, no, forbidden, mistakes].join(" ")),
  );
  const removing = stemsOf(new Set(meaningsOf(REMOVING_VERBS))).map(patternOf);
  const whole = [...markers, "out", "off"].map((marker) => marker.replaceAll("+", "[\\W_]+"));
  return new RegExp(`(?<![a-z])(?:(?:${whole.join("|")})(?![a-z])|${removing.join("|")})|[❌✗✘⛔]|🚫`);
});

function plain(text: string): string {
  // Dashes, arrows and emoji are common, and need no normalising.
  return (/[\u00c0-\u036f’]/.test(text) ? withoutAccents(text) : text).toLowerCase();
}

function lettersOf(text: string): string {
  return plain(text).replace(/[^a-z\d]/g, "");
}

/** Two instructions meet only if they share a term, pick for one job, name one program, or both have a number. */
function subjectOf(
  instructions: readonly Instruction[],
  choices: readonly Choice[],
): { pattern: RegExp | undefined; picksOrCounts: boolean } {
  const words = instructions.flatMap((instruction) => instruction.words);
  const inCode = words.filter(({ kind }) => kind === "code").flatMap(({ text }) => text.match(/[a-z]{2,}/g) ?? []);
  const own = new Set([
    ...instructions.flatMap(({ terms, label, occasion, preferred = [] }) => [
      ...terms,
      ...label,
      ...occasion,
      ...preferred,
    ]),
    ...inCode.flatMap((word) => [word, ...meaningsOf(word)]),
  ]);
  const named = new Set([...own, ...words.map(({ meaning }) => meaning)]);
  const rivals = choices
    .map(({ values }) => values.flatMap((value) => value.split("|")).map(meaningsOf))
    .filter((spellings) => spellings.some((terms) => terms.every((term) => named.has(term))));
  const meanings = new Set([...own, ...rivals.flat(2)]);

  const patterns = new Set([...meanings, ...stemsOf(meanings)].map(patternOf));
  const counts = words.some(({ kind, text }) => kind === "number" || /\d/.test(text));
  if (counts)
    for (const numeral of ["\\d", ...LANGUAGES.flatMap(({ numerals }) => split(numerals))]) patterns.add(numeral);
  // Spanish puts an "e" before the "s" that starts many shared words.
  const pattern = patterns.size ? new RegExp(`(?<![a-z])e?(?:${[...patterns].join("|")})`) : undefined;
  return { pattern, picksOrCounts: counts || rivals.length > 0 };
}

/** Stemming turns a final "y" into "i", and words that languages share differ in "ph" and in doubled letters. */
function patternOf(stem: string): string {
  const start = /[a-z\d]+/.exec(stem)?.[0];
  if (!start) return stem.replace(/[$-/?[-^{|}]/g, "\\$&");
  const letters = [...start.replace(/e$/, start.length > 2 ? "" : "e").slice(0, STEADY_LETTERS)];
  return letters.map((letter) => (letter === "f" ? "(?:f+|ph)" : /[iy]/.test(letter) ? "[iy]" : `${letter}+`)).join("");
}
