// Splits a sentence into clauses, and sets aside its reasons, examples and exceptions.
import { anyHas, has, indexWith, type Word } from "./lexicon.ts";
import { isBanWord, segmentsOf, withoutAsides, type Segment } from "./segments.ts";
import { isContent } from "./terms.ts";
import { plainWord } from "./word.ts";

export interface Clause {
  words: Word[];
  /** The words that say when or where the clause applies. */
  conditions: Word[];
  /** The words that follow it after a comma or in parentheses. */
  remarks: Word[];
  hasException: boolean;
  /** For "…, not npm" and "instead of npm": the clause that it completes. */
  completes?: Clause | undefined;
  /** True for the option that is turned down, as "npm" is in "use pnpm instead of npm". */
  isRejected?: boolean;
}

export interface Parts {
  /** The "Python" of "Python: indent with 4 spaces". */
  label: Word[];
  clauses: Clause[];
}

const LONGEST_LABEL = 7;

export function partsOf(sentence: readonly Word[]): Parts {
  const asides: Word[] = [];
  const segments = segmentsOf(withoutAsides(sentence, asides));
  const label = labelIn(segments);
  const clauses = clausesOf(label.length ? segments.slice(1) : segments);
  if (!asides.length) return { label, clauses };
  for (const clause of clauses) {
    clause.remarks.push(...asides);
    if (anyHas(asides, "exception", "condition", "occasion")) clause.hasException = true;
  }
  return { label, clauses };
}

function labelIn(segments: readonly Segment[]): Word[] {
  const words = segments[0]?.words ?? [];
  if (!/^[:→=—]$/.test(segments[1]?.after ?? "") || words.length > LONGEST_LABEL) return [];
  const isOrder = words.some(isBanWord) || anyHas(words, "copula") || (words[0]?.verb === "order" && words.length > 3);
  return words.length > 1 && isOrder ? [] : words;
}

function clausesOf(segments: readonly Segment[]): Clause[] {
  const { leading, rejected, length } = preambleOf(segments);
  const first = segments[length];
  if (!first) return [];
  let current = clauseOf(bodyOf(first.words), leading);
  const clauses = [current];
  if (has(first.words[0], "exception") && !has(first.words[0], "no")) current.hasException = true;
  if (rejected) clauses.push((current = clauseOf(rejected, leading, current, true)));

  let isInReason = false;
  for (let index = length + 1; index < segments.length; index++) {
    const segment = segments[index] as Segment;
    const { after, words } = segment;
    if (after === ";" || opensOrder(bodyOf(words))) isInReason = false;
    if (has(words[0], "exception")) (current.completes ?? current).hasException = current.hasException = true;
    else if (isInReason || opensReason(segment)) isInReason = true;
    else if (after === "," && isInList(segments, index)) current.words.push(...asAlternative(words));
    else if (after === "," && current.words.some(isBanWord) && isInQualifiedList(segments, index))
      current.words.push(...words);
    else if (has(words[0], "condition", "occasion")) current.conditions.push(...words);
    else {
      const completion = completionOf(current, words, leading);
      // What follows "never do X:" explains the ban.
      isInReason = !completion && after === ":" && current.words.some(isBanWord);
      if (completion) clauses.push((current = completion));
      else if (isInReason) continue;
      else if (standsAlone(segment)) clauses.push((current = clauseOf(withSubject(segment, current), leading)));
      else extend(current, segment);
    }
  }
  return clauses;
}

export function clauseOf(words: Word[], leading: Word[], completes?: Clause, isRejected = false): Clause {
  const hasException = anyHas(leading, "exception");
  return { words, conditions: leading.slice(), remarks: [], hasException, completes, isRejected };
}

/** Reads the segments before the first clause, as in "in tests, …" or "instead of npm, …". `length` is their number. */
function preambleOf(segments: readonly Segment[]): { leading: Word[]; rejected: Word[] | undefined; length: number } {
  const leading: Word[] = [];
  let rejected: Word[] | undefined;
  let length = 0;
  for (; length < segments.length - 1; length++) {
    const { words } = segments[length] as Segment;
    if (has(words[0], "instead")) rejected = words.slice(1);
    else if (!isQualifier(words, segments[length + 1] as Segment)) break;
    else if (!has(words[0], "reason")) leading.push(...words);
  }
  return { leading, rejected, length };
}

function isQualifier(words: Word[], next: Segment): boolean {
  // "No session → log in" sets a condition.
  if (has(words[0], "no") && next.after === "→") return true;
  // So does "Sin índice, la consulta es lenta". But "Sin tabs, sin punto y coma" bans both.
  if (has(words[0], "no"))
    return (
      has(words[0], "exception") &&
      next.after === "," &&
      next.words.length > 1 &&
      !has(next.words[0], "exception", "contrast")
    );
  if (has(words[0], "condition", "occasion")) return true;
  return has(words[0], "place", "than", "exception", "hedge", "reason") && !words.some(isBanWord);
}

/** The words without a leading "and" or "but". */
function bodyOf(words: Word[]): Word[] {
  return has(words[0], "sequel", "and") ? words.slice(1) : words;
}

function opensOrder(body: Word[]): boolean {
  return (body[0]?.verb === "order" && body.length > 1) || isBanWord(body[0]) || has(body[0], "must", "prefer");
}

function opensReason({ after, words }: Segment): boolean {
  return has(words[0], "reason", "example") || (after !== "" && has(words[0], "pronoun"));
}

/** Returns the clause for an ending such as "…, not npm" or "… instead of npm". Undefined for any other words. */
function completionOf(current: Clause, words: Word[], leading: Word[]): Clause | undefined {
  if (has(words[0], "instead")) return clauseOf(words.slice(1), leading, current, true);
  if (bodyOf(words) !== words || !isContrast(words)) return undefined;
  return { ...clauseOf(words, leading, current), conditions: current.conditions.slice() };
}

function standsAlone({ after, words }: Segment): boolean {
  const body = bodyOf(words);
  return (
    after === ";" ||
    opensOrder(body) ||
    (has(words[0], "sequel") && (body.some(isBanWord) || anyHas(body, "must"))) ||
    (body.length > 2 && anyHas(body, "never"))
  );
}

function withSubject({ after, words }: Segment, before: Clause): Word[] {
  const body = bodyOf(words);
  const sharesSubject = after === "and" && has(body[0], "must", "never") && before.words[0]?.verb !== "order";
  return sharesSubject ? subjectOf(before).concat(body) : body;
}

function extend(clause: Clause, { after, words }: Segment): void {
  if (has(words[0], "sequel") && after === "") clause.words.push(...bodyOf(words));
  else (has(words[0], "place") ? clause.words : clause.remarks).push(...words);
}

/** Whether the words complete the clause before them, as "not npm" and "never with tabs" do. "Never commit it" does not. */
function isContrast(words: Word[]): boolean {
  const hasVerb = words.some((word) => word.verb);
  return has(words[0], "contrast") || (isBanWord(words[0]) && !hasVerb && words.filter(isContent).length <= 3);
}

function asAlternative(words: Word[]): Word[] {
  if (has(words[0], "or")) return words;
  return [{ ...plainWord("word", "or"), role: "grammar", markers: new Set(["or"]) }, ...words];
}

/** Whether the commas from here on are those of "tasks, drafts or notes". */
function isInList(segments: readonly Segment[], index: number): boolean {
  const run = segments.slice(index, index + 8);
  const last = run.findIndex(({ after, words }) => after !== "," || words.length > 3 || anyHas(words, "or"));
  const words = run[last]?.words ?? [];
  return (
    run[last]?.after === "," &&
    words.slice(0, 3).some((word) => has(word, "or")) &&
    !has(words[1], "hedge", "filler", "place") &&
    !isBanWord(segments[index]?.words[0])
  );
}

/**
 * Whether the commas belong to a list whose last words narrow every item: "roles, states and labels on hidden
 * elements".
 */
function isInQualifiedList(segments: readonly Segment[], index: number): boolean {
  const last = segments.slice(index, index + 8).find(({ after, words }) => after !== "," || words.length > 2);
  const and = last?.after === "," ? indexWith(last.words, ["and"]) : -1;
  if (!last || and < 0 || and > 2 || opensOrder(bodyOf(segments[index]?.words ?? []))) return false;
  return last.words.slice(and + 2, and + 4).some((word) => has(word, "place", "instrument", "relative"));
}

/** The words before a clause's verb, which "and must never…" shares. */
function subjectOf({ words }: Clause): Word[] {
  const end = words.findIndex((word, index) => index > 0 && (word.verb !== undefined || has(word, "filler")));
  const subject = words.slice(0, end < 0 ? 1 : end);
  // "Never do this and always do that" has no subject, and its ban ends at the "and".
  return subject.filter((word) => !isBanWord(word) && !has(word, "must"));
}
