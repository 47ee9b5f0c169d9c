// Tells whether a number in one line stands for the same thing as in another, by the words beside it.
import { NUMBERED_THINGS, UNITS } from "../prose/data/meanings.ts";
import { meaningsOf, wordsOf } from "../prose/lexicon.ts";
import { countLeading, groupBy } from "../support/collections.ts";
import { withoutAccents } from "../support/wording.ts";
import type { Document } from "../syntax/document.ts";
import { linesOf, type Line } from "./line-edits.ts";
import { tokensOf, type Token } from "./values.ts";

/** The words around a number. Each word is the list of keys by which it matches its other forms and translations. */
export interface Surroundings {
  /** The word that it labels or counts on each side, as in "Postgres 15", "port: 80" or "12 warehouses". */
  before: string[];
  after: string[];
  nearby: string[][];
  /** True if the number is small or has a unit, so that many things share it. */
  isCommon: boolean;
}

/** How many words on each side count as nearby. */
const REACH = 6;

/** Undefined if the number only says which item is meant, as in "step 3" or "2. Build". */
export function wordsBeside(line: Line, number: Token): Surroundings | undefined {
  const tokens = tokensOf(line);
  const index = tokens.findIndex(({ start }) => start === number.start);
  const slice = (start: number, end?: number): string =>
    line.text.slice(start - line.span.start, end && end - line.span.start);
  const [previous, next] = [tokens[index - 1], tokens[index + 1]];
  const lead = slice(previous ? previous.start + previous.text.length : line.span.start, number.start);
  const trail = slice(number.start + number.text.length, next?.start);
  if ((!previous && /^(#|[-*] \W*$)/.test(lead) && /^[.)]/.test(trail)) || (!previous && /^[.)]|^ \|/.test(trail)))
    return undefined;
  if (lead.endsWith("#") || (!previous && lead.startsWith("#") && number.text.includes("."))) return undefined;
  // "Priority 3: the default" is one of a series, whatever its language calls it.
  if (index <= 2 && /^\d$/.test(number.text) && lead === " " && /^\**[:：]/.test(trail)) return undefined;

  const isPort =
    (lead === ":" || (trail === ":" && next?.kind === "number") || /(?:^|[-_])port$/i.test(previous?.text ?? "")) &&
    /^\d{4,5}$/.test(number.text);
  const before = isPort ? keysOf("port") : /^[\s*`"(:=|@^~≥≤<>v-]*$/.test(lead) ? keysOf(previous?.text) : [];
  const after = trail.startsWith("%") ? keysOf("percent") : /^[\s*`+-]*$/.test(trail) ? keysOf(next?.text) : [];
  const isOneOf = (keys: string[], words: string): boolean => meaningsOf(words).some((word) => keys.includes(word));
  if (/^\s+$/.test(lead) && isOneOf(before, `${NUMBERED_THINGS} sprint wave round line level`)) return undefined;
  // "Total" labels the sum of anything.
  if (isOneOf(before, "total")) before.length = 0;
  const nearby = [...tokens.slice(Math.max(index - REACH, 0), index), ...tokens.slice(index + 1, index + 1 + REACH)]
    .map(({ text }) => keysOf(text))
    .filter((keys) => keys.length);
  const isVersion =
    number.text.includes(".") || (/^[A-Z]/.test(previous?.text ?? "") && /^ v?$/.test(lead) && !after.length);
  const isCommon = isOneOf(after, `${Object.keys(UNITS).join(" ")} token`) || (!isVersion && Number(number.text) <= 10);
  // What follows a version is the next thing in the sentence.
  return { before, after: isVersion && before.length && !isCommon ? [] : after, nearby, isCommon };
}

export function isSameNumber(a: Surroundings, b: Surroundings): boolean {
  const meet = (these: string[], those: string[]): boolean => these.some((key) => those.includes(key));
  // In "Skills: 12" and "12 skills" the word changes sides. In "skills 12 minutes" the number counts something else.
  const isBeside =
    meet(a.after, b.after) ||
    meet(a.before, b.before) ||
    (!a.after.length && meet(a.before, b.after)) ||
    (!b.after.length && meet(a.after, b.before));
  if (!isBeside || !(a.isCommon || b.isCommon)) return isBeside;
  const shared = a.nearby.filter((keys) => b.nearby.some((others) => meet(keys, others)));
  // The word beside the number is one of them, unless it is a percent sign.
  return new Set(shared.map(([key]) => key)).size > (meet(a.after, keysOf("percent")) ? 0 : 1);
}

/** Whether the two lines on either side have, between them, two other numbers with the same words beside them. */
export function isOneOfSeries(document: Document, line: Line, number: Token): boolean {
  const lines = linesOf(document);
  const index = countLeading(lines, ({ span }) => span.start < line.span.start);
  const own = wordsBeside(line, number);
  const isAlike = (other: Surroundings | undefined): boolean => {
    const side = own?.after.length ? "after" : "before";
    return other?.[side].some((key) => own?.[side].includes(key)) ?? false;
  };
  const alike = lines
    .slice(Math.max(index - 2, 0), index + 3)
    .filter((near) => near !== line)
    .filter((near) =>
      tokensOf(near).some(
        (token) => token.kind === "number" && token.text !== number.text && isAlike(wordsBeside(near, token)),
      ),
    );
  return alike.length > 1;
}

/** Whether its file has the same line three times, and not always with the same numbers, as a log of test runs does. */
export function isLogged(document: Document, line: Line): boolean {
  return document.parsed(readLogs).has(withoutNumbers(line));
}

function readLogs(document: Document): Set<string> {
  const isLog = (lines: Line[]): boolean => lines.length > 2 && lines.some(({ key }) => key !== lines[0]?.key);
  return new Set(
    [...groupBy(linesOf(document), withoutNumbers)].flatMap(([wording, lines]) => (isLog(lines) ? wording : [])),
  );
}

function withoutNumbers({ key }: Line): string {
  return key.replace(/\d+/g, "0");
}

/** Whether `line` has the word that `entry` opens with. */
export function namesSubjectOf(line: Line, entry: Line): boolean {
  const subject = tokensOf(entry).find(({ kind }) => kind !== "number");
  return subject !== undefined && line.text.toLowerCase().includes(subject.text.toLowerCase());
}

/** A word's meaning, and its first letters for the languages that we have no words of. Empty for "the" or a number. */
function keysOf(text = ""): string[] {
  const [word, another] = /\p{L}/u.test(text) ? wordsOf(text) : [];
  if (!word || (word.role === "grammar" && !another)) return [];
  const plain = withoutAccents(text).toLowerCase();
  return another || /[^\p{L}]/u.test(plain) ? [plain] : [word.meaning, `${plain.slice(0, 5)}…`];
}
