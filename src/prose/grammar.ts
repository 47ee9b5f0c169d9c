// What a clause does: whether it orders or bans, and by which verb.
import type { Clause } from "./clauses.ts";
import { OMISSIONS } from "./data/meanings.ts";
import { anyHas, has, indexWith, is, meaningsOf, type Word } from "./lexicon.ts";
import type { Setting } from "./setting.ts";
import { isContent, isLight, isRemoving } from "./terms.ts";

/**
 * "do" is an order and "never" a ban. "is" states how things are done without ordering it: "Table names are plural".
 * "rather-not" is the option that a preference turns down.
 */
export type Polarity = "do" | "never" | "is" | "rather-not";

export function polarityOf(
  { words, isRejected, completes }: Clause,
  mood: Setting["mood"],
  label: Word[],
): Polarity | undefined {
  if (isRejected) return "rather-not";
  if (has(words[0], "contrast") && !completes) return undefined;
  if (anyHas(words, "denial") || (anyHas(words, "permission") && !hasLimit(words))) return undefined;
  const start = words.findIndex(isContent);
  const relative = indexWith(words, ["relative"]);
  const main = relative > 0 ? words.slice(0, relative) : words;
  const bans = anyHas(main, "never", "no", "forbidden") && main.some((_, index) => isBanAt(index, main, words));
  const head = words[start];
  if (!head) return bans && label.length ? "never" : undefined;
  if (!bans && anyHas(words, "no", "never")) return undefined;

  const removes = removingVerb(main) !== undefined || (isLight(head) && keepsOut(main));
  if (bans && isMereReport(words, mood)) return undefined;
  if (bans) return removes ? "do" : "never";
  const isOrder = anyHas(main, "must", "prefer");
  if ((mood === "mistakes" || mood === "bans") && !removes && meaningsOf(OMISSIONS).includes(head.meaning))
    return undefined;
  // "Signing with MD5" names a mistake, and "Signing uses SHA-256" puts one right.
  const isStatement = isLight(words[start + 1]) || has(words[start + 1], "copula");
  if (mood === "mistakes")
    return !isStatement && (head.verb === "gerund" || head.text.endsWith("ing")) ? "never" : undefined;
  if (mood === "bans" && !isOrder) return removes ? "do" : "never";
  if (removes) return "never";
  return isOrder || mood === "orders" || isPractice(words, main) || (orderingVerb(words) && !isActivity(words))
    ? "do"
    : "is";
}

function hasLimit(words: readonly Word[]): boolean {
  return anyHas(words, "atMost") && words.some(({ kind }) => kind === "number");
}

/** Whether the word at `index` makes the clause a ban. `main` is `words` without its relative clause. */
function isBanAt(index: number, main: readonly Word[], words: readonly Word[]): boolean {
  const word = main[index];
  const previous = main[index - 1];
  if (has(word, "never") || (has(word, "forbidden") && !has(previous, "article"))) return true;
  if (!word || !has(word, "no")) return false;
  if (has(word, "exception") && has(previous, "copula")) return true;
  const start = words.findIndex(isContent);
  const opens = start < 0 || words.indexOf(word) < start;
  // Further on, "no" belongs to a noun, unless a verb is beside it: "los tests no usan mocks", "use no mocks".
  const hasVerb = words[index + 1]?.verb === "order" || (isLight(previous) && previous === orderingVerb(words));
  return (opens || hasVerb) && !anyHas(main, "copula");
}

/**
 * Whether a negation only reports something: "no errors reported", "but drafts don't", or in a list of mistakes "no tests"
 * and "no cerrar la conexión".
 */
function isMereReport(words: readonly Word[], mood: Setting["mood"]): boolean {
  const [first, last] = [words[0], words.at(-1)];
  if (mood === "mistakes" && first?.text === "no" && /[aei]r$/.test(words[1]?.text ?? "") && !isLight(words[1]))
    return true;
  if (last?.language !== 0) return mood === "mistakes" && first?.language === 0 && first.text === "no";
  if (first?.text !== "no") return has(last, "never") && last.text !== "never";
  return mood === "mistakes" || (words.length > 2 && last.verb === "other" && last.text.endsWith("ed"));
}

/** Whether the words ban something with "out" or "off": "Keep secrets out of logs". */
function keepsOut(words: readonly Word[]): boolean {
  return words.some(
    ({ text }, index) =>
      (text === "out" && (index === words.length - 1 || words[index + 1]?.text === "of")) ||
      (text === "off" && index > 1),
  );
}

/**
 * Whether a general statement is meant as an order. "Every commit is signed" is, and "any such branch is dead code" is
 * not.
 */
function isPractice(words: readonly Word[], main: readonly Word[]): boolean {
  if (!has(words[0], "universal")) return false;
  return !anyHas(main, "copula") || words.some((word, index) => has(word, "copula") && words[index + 1]?.verb);
}

/** Whether the words name an activity, as "Force-unwrapping optionals" does, and so give no order. */
function isActivity(words: readonly Word[]): boolean {
  const first = words[0] as Word;
  return (
    isContent(first) && !isLight(first) && words.length > 2 && words[1]?.language === 0 && words[1].text.endsWith("ing")
  );
}

/** The verb of "disable X" or "X must be disabled". */
export function removingVerb(words: readonly Word[]): Word | undefined {
  const head = words.find(isContent);
  if (isRemoving(head) && head?.verb === "order") {
    // "Skip to the end" and "skip entirely for patches" have no object.
    const next = words.slice(words.indexOf(head) + 1).find((word) => !is(word, "adverb"));
    return next?.language === 0 && has(next, "place", "than") ? undefined : head;
  }
  return anyHas(words, "must", "never") ? words.find((word) => isRemoving(word) && word.verb === "other") : undefined;
}

/** The verb of an imperative, which may come after a phrase such as "for every request". */
function orderingVerb(words: readonly Word[]): Word | undefined {
  const copula = indexWith(words, ["copula"]);
  if (copula >= 0 && copula < 5) return undefined;
  if (opensWithUnknownVerb(words)) return words[0];
  const end = has(words[0], "place", "than") ? words.length : words.findIndex(isContent) + 1;
  for (let index = 0; index < end; index++)
    if (words[index]?.verb === "order" && !(index && has(words[index - 1], "article", "place"))) return words[index];
  return undefined;
}

/**
 * Whether the first word is a verb that no dictionary has. The sign is an article after it ("squash the commits"), or
 * "with" and a tool.
 */
function opensWithUnknownVerb(words: readonly Word[]): boolean {
  if (!words[0]?.hasOrderForm || !isContent(words[0])) return false;
  if (has(words[1], "article") && !is(words[1], "of")) return true;
  return words.some(({ kind }, index) => kind === "code" && is(words[index - 1], "with"));
}

/**
 * Replaces a pronoun that is the whole object with the subject of the clause before: "Migrations are immutable. Never
 * edit them."
 */
export function withAntecedent(words: Word[], before: readonly Word[]): Word[] {
  const pronoun = indexWith(words, ["objectPronoun"]);
  const end = before.findIndex(
    (word, index) =>
      index > 0 &&
      (has(word, "copula", "denial") || (word.hasOrderForm && index > 1 && !word.verb) || !isContent(word)),
  );
  const subject = before.slice(0, end).filter(isContent);
  const isWholeObject =
    pronoun >= 0 &&
    !(
      words[pronoun + 1] &&
      isContent(words[pronoun + 1] as Word) &&
      !words[pronoun + 1]?.verb &&
      words[pronoun + 1]?.meaning !== "manually"
    );
  // In "`a` lacks `b`, so do not use it", the pronoun may stand for either name.
  const hasRival = before.slice(end).some(({ kind }) => kind === "code") && subject.some(({ kind }) => kind === "code");
  return isWholeObject && !hasRival && end > 0 && subject.length <= 3 && !orderingVerb(before)
    ? words.toSpliced(pronoun, 1, ...subject)
    : words;
}

/** Splits a clause into one for each alternative, since "never use npm or yarn" is two bans. */
export function alternativesIn(words: Word[]): Word[][] {
  const first = words.findIndex((word) => has(word, "or"));
  const last = words.findLastIndex((word) => has(word, "or"));
  const isSimple =
    first > 0 &&
    last === words.length - 2 &&
    words.slice(first).every((word, index) => has(word, "or") === (index % 2 === 0));
  return isSimple
    ? words
        .slice(first - 1)
        .filter((word) => !has(word, "or"))
        .map((word) => [...words.slice(0, first - 1), word])
    : [words];
}

/** The two sides of "prefer A over B". */
export function comparisonIn(words: Word[]): [Word[], Word[]?] {
  if (!anyHas(words, "than")) return [words];
  const isPlainChoice =
    words.some(({ text }) => text === ">" || (text === "over" && words[0]?.meaning === "use")) &&
    !words.some(({ kind }) => kind === "number");
  const prefer = Math.max(indexWith(words, ["prefer"]), isPlainChoice ? 0 : -1);
  const isSeparator = (word: Word, index: number): boolean =>
    has(word, "than") &&
    index > prefer &&
    words.slice(0, index).some((before) => isContent(before) && !isLight(before));
  const than = prefer < 0 ? -1 : words.findIndex(isSeparator);
  return than < 0 ? [words] : [words.slice(0, than), words.slice(than + 1)];
}

/** The meaning of the clause's verb. Undefined if there is none, or if it is a light verb such as "use". */
export function actionOf(words: readonly Word[]): string | undefined {
  const head = words.find(isContent);
  const verb = orderingVerb(words) ?? verbAfterModal(words) ?? (head?.verb === "gerund" ? head : undefined);
  return verb && !isLight(verb) ? verb.meaning : undefined;
}

function verbAfterModal(words: readonly Word[]): Word | undefined {
  const modal = indexWith(words, ["never", "no", "must"]);
  const next = modal < 0 ? undefined : words.slice(modal).find((word) => isContent(word) && !is(word, "adverb"));
  if (!next) return undefined;
  // What follows "never" is a verb, whether or not we know it, if an object comes after it.
  const previous = words[words.indexOf(next) - 1];
  const isNext = !(previous?.language === 0 && has(previous, "filler"));
  if (has(words[0], "never") && isNext && next.kind === "word" && !next.isKnown && words.filter(isContent).length > 1)
    return next;
  const isVerb = next.verb === "order" || (next.verb && !has(words[modal], "no"));
  return isVerb && !has(previous, "article") ? next : undefined;
}
