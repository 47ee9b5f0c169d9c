// Cuts text into words, numbers, code spans and punctuation.
import { withoutAccents } from "../support/wording.ts";

/** Close to `\p{L}`, which takes longer to compile than a small file takes to read. */
const LETTER = String.raw`a-zA-Z\xaa\xb5\xba\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u2c00-\u2dff\u3005\u3041-\u30fa\u30fc-\ud7ff`;
// Numbers and words are cut at a length that no real one has, because stemming takes quadratic time.
const CODE = "`[^`]+`";
const NUMBER = String.raw`[vV]?\d{1,100}(?:[.,]\d{1,100}){0,20}(?:\.[xX])?(?![xX]{2})(?=[a-zA-Z]{0,2}(?![${LETTER}\d_/]))`;
const WORD = String.raw`(?:(?<!\S)--?|[.@/]|[nN]on-)?[${LETTER}\d_](?:[${LETTER}\d'_/]|\.(?=[${LETTER}\d])|\+\+|(?<=\b[cC])#){0,300}(?:\(\))?`;
const TAG = String.raw`<[a-zA-Z][\w-]*>`;
const PUNCTUATION = String.raw`[,;:()—→=%+<>≤≥]|(?<=\s)[-–](?=\s)`;
const TOKEN = new RegExp([CODE, NUMBER, WORD, TAG, PUNCTUATION].join("|"), "g");

export function tokensIn(text: string): string[] {
  // Where "Go" names the language, it is respelt so that it is not read as the verb.
  const spelt = text.includes("Go")
    ? text.replace(/[^\S\n]+/g, " ").replace(/(?<=\S )Go\b(?! (?:to|back|through)\b)|^\W*Go(?=\W*$|:| \d)/g, "Golang")
    : text;
  return withoutAccents(spelt).match(TOKEN) ?? [];
}

/** A token without its emphasis or possessive, and a version without its "v". Code keeps one backtick, at its start. */
export function normalise(token: string): string {
  if (/^[a-zA-Z]+$/.test(token)) return token;
  if (token.startsWith("`")) return `\`${token.slice(1, -1).trim().replace(/\s+/g, " ")}`;
  if (token.startsWith("<") && token.length > 1) return `\`${token}`;
  if (/^(it|that|there)'s$|^__/.test(token.toLowerCase())) return token;
  return /^[vV]?(\d[\d.,]*?)(?:\.[xX])?$/.exec(token)?.[1] ?? token.replace(/^_+|[_']+$|'s$/g, "");
}

export function isPunctuation(token: string): boolean {
  return token.length === 1 && "./@,;:()—→=%+<>≤≥-–".includes(token);
}
