// Tells by spelling alone, which is quick, whether a text may agree or conflict with some instructions. In doubt it may.
import { withoutAccents } from "../support/wording.ts";
import type { Choice } from "./data/choices.ts";
import { LANGUAGES } from "./data/languages.ts";
import { split } from "./dictionary.ts";
import type { Instruction } from "./instruction.ts";
import { meaningsOf, stemsOf } from "./lexicon.ts";

/** So many letters of a stem are the same in all its forms. */
const STEADY_LETTERS = 4;

/** Two instructions meet only if they share a term, pick for one job, name one program, or both have a number. */
export function relatedTo(instructions: readonly Instruction[], choices: readonly Choice[]): (text: string) => boolean {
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
  if (words.some(({ kind, text }) => kind === "number" || /\d/.test(text)))
    for (const numeral of ["\\d", ...LANGUAGES.flatMap(({ numerals }) => split(numerals))]) patterns.add(numeral);
  if (!patterns.size) return () => false;
  // Spanish puts an "e" before the "s" that starts many shared words.
  const pattern = new RegExp(`(?<![a-z])e?(?:${[...patterns].join("|")})`);
  return (text) => pattern.test(withoutAccents(text).toLowerCase());
}

/** Stemming turns a final "y" into "i", and words that languages share differ in "ph" and in doubled letters. */
function patternOf(stem: string): string {
  const start = /[a-z\d]+/.exec(stem)?.[0];
  if (!start) return stem.replace(/[$-/?[-^{|}]/g, "\\$&");
  const letters = [...start.replace(/e$/, start.length > 2 ? "" : "e").slice(0, STEADY_LETTERS)];
  return letters.map((letter) => (letter === "f" ? "(?:f+|ph)" : /[iy]/.test(letter) ? "[iy]" : `${letter}+`)).join("");
}
