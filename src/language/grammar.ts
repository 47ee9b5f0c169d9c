// What a clause does: whether it orders or bans, and by which verb.
import type { Clause } from "./clauses.ts";
import { has, type Word } from "./lexicon.ts";
import type { Setting } from "./setting.ts";
import { isContent, isLight, isRemoving } from "./terms.ts";

/** "is" states how things are done without ordering it: "Table names are plural". "rather-not" is the loser of a preference. */
export type Polarity = "do" | "never" | "is" | "rather-not";

export function polarityOf(
  { words, isRejected, completes }: Clause,
  mood: Setting["mood"],
  label: Word[],
): Polarity | undefined {
  if (isRejected) return "rather-not";
  if (has(words[0], "contrast") && !completes) return undefined;
  const hasLimit = words.some((word) => has(word, "atMost")) && words.some(({ kind }) => kind === "number");
  if (words.some((word) => has(word, "denial") || (has(word, "permission") && !hasLimit))) return undefined;
  const start = words.findIndex(isContent);
  const opening = start < 0 ? words : words.slice(0, start);
  // Further on, "no" belongs to a noun, unless a verb follows it: "los tests no usan mocks".
  const relative = words.findIndex((word) => has(word, "relative"));
  const main = relative > 0 ? words.slice(0, relative) : words;
  const isStatement = main.some((word) => has(word, "copula"));
  const deniesUse = (index: number): boolean =>
    index > 0 && words[index - 1] === orderingVerb(words) && isLight(words[index - 1] as Word);
  const bans = main.some(
    (word, index) =>
      has(word, "never") ||
      (has(word, "forbidden") && !has(main[index - 1], "article")) ||
      (has(word, "no") && has(word, "exception") && has(main[index - 1], "copula")) ||
      (has(word, "no") &&
        !isStatement &&
        (opening.includes(word) || words[index + 1]?.verb === "order" || deniesUse(index))),
  );
  if (start < 0) return bans && label.length ? "never" : undefined;
  if (!bans && words.some((word) => has(word, "no", "never"))) return undefined;

  const head = words[start];
  const keepsOut =
    head !== undefined &&
    isLight(head) &&
    main.some(
      ({ text }, index) =>
        (text === "out" && (index === main.length - 1 || main[index + 1]?.text === "of")) ||
        (text === "off" && index > 1),
    );
  const removes = removingVerb(main) !== undefined || keepsOut;
  if (bans) return removes ? "do" : "never";
  const isOrder = main.some((word) => has(word, "must", "prefer"));
  if (mood === "mistakes") return head?.verb === "gerund" || head?.text.endsWith("ing") ? "never" : undefined;
  if (mood === "bans" && !isOrder) return removes ? "do" : "never";
  if (removes) return "never";
  // "Every commit is signed" is an order, and "any such branch is dead code" is not.
  const isPractice =
    has(words[0], "universal") &&
    (!isStatement || words.some((word, index) => has(word, "copula") && words[index + 1]?.verb));
  // "Force-unwrapping optionals" names an activity.
  const isActivity =
    start === 0 &&
    words[1]?.language === 0 &&
    words[1].text.endsWith("ing") &&
    words.length > 2 &&
    !isLight(head as Word);
  return isOrder || isPractice || (orderingVerb(words) && !isActivity) || mood === "orders" ? "do" : "is";
}

/** The verb of "disable X" or "X must be disabled". */
export function removingVerb(words: readonly Word[]): Word | undefined {
  const head = words.find(isContent);
  if (isRemoving(head) && head?.verb === "order") return head;
  return words.some((word) => has(word, "must", "never"))
    ? words.find((word) => isRemoving(word) && word.verb === "other")
    : undefined;
}

/** The verb of an imperative, which may come after a phrase such as "for every request". */
function orderingVerb(words: readonly Word[]): Word | undefined {
  // A verb that we do not know shows by the article after it: "Squash the commits".
  const isUnknownVerb = (word: Word, index: number): boolean =>
    !index &&
    word.hasOrderForm === true &&
    isContent(word) &&
    ((has(words[1], "article") && !/^del?$/.test(words[1]?.text ?? "")) ||
      words.some(({ kind }, at) => kind === "code" && /^(with|con)$/.test(words[at - 1]?.text ?? "")));
  const isVerb = (word: Word, index: number): boolean =>
    (word.verb === "order" || isUnknownVerb(word, index)) && !has(words[index - 1], "article", "place");
  const first = words.findIndex(isContent);
  const verb = has(words[0], "place", "than") ? words.find(isVerb) : words.slice(0, first + 1).find(isVerb);
  return words.slice(0, 5).some((word) => has(word, "copula")) ? undefined : verb;
}

/** "Migrations are immutable. Never edit them." A pronoun that is the whole object stands for the subject before it. */
export function withAntecedent(words: Word[], before: readonly Word[]): Word[] {
  const pronoun = words.findIndex((word) => has(word, "objectPronoun"));
  const end = before.findIndex(
    (word, index) =>
      index > 0 &&
      (has(word, "copula", "denial") || (word.hasOrderForm === true && index > 1 && !word.verb) || !isContent(word)),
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
  return isWholeObject && end > 0 && subject.length <= 3 && !orderingVerb(before)
    ? words.toSpliced(pronoun, 1, ...subject)
    : words;
}

/** "Never use npm or yarn" is two bans. */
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
  const isPlainChoice =
    words.some(({ text }) => text === "over" || text === ">") && !words.some(({ kind }) => kind === "number");
  const prefer = Math.max(
    words.findIndex((word) => has(word, "prefer")),
    isPlainChoice && (words[0]?.meaning === "use" || words.some(({ text }) => text === ">")) ? 0 : -1,
  );
  const isSeparator = (word: Word, index: number): boolean =>
    has(word, "than") &&
    index > prefer &&
    words.slice(0, index).some((before) => isContent(before) && !isLight(before));
  const than = prefer < 0 ? -1 : words.findIndex(isSeparator);
  return than < 0 ? [words] : [words.slice(0, than), words.slice(than + 1)];
}

/** The meaning of the verb, unless it only says that the object is there. */
export function actionOf(own: readonly Word[]): string | undefined {
  const content = own.filter(isContent);
  const modal = own.findIndex((word) => has(word, "never", "no", "must"));
  const afterModal =
    modal < 0 ? undefined : own.slice(modal).find((word) => isContent(word) && !/(ly|mente)$/.test(word.text));
  // What follows "never" is a verb, whether or not we know it, if an object comes after it.
  const isAfterNever =
    has(own[modal], "never") && modal === 0 && afterModal?.kind === "word" && content.length > 1 && !afterModal.isKnown;
  const verb =
    orderingVerb(own) ??
    (isAfterNever ? afterModal : undefined) ??
    (afterModal?.verb &&
    (afterModal.verb === "order" || !has(own[modal], "no")) &&
    !has(own[own.indexOf(afterModal) - 1], "article")
      ? afterModal
      : content[0]?.verb === "gerund"
        ? content[0]
        : undefined);
  return verb && !isLight(verb) ? verb.meaning : undefined;
}
