// What an order or a ban does, and to what.
import { INTRODUCING_VERBS } from "../data/meanings.ts";
import { anyHas, anyIs, has, is, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, isLight, termsOf } from "../terms.ts";
import { isSubset, type Claim } from "./claim.ts";

/** Whether a statement says that the banned thing is done: in the passive, or by an opening verb that we do not know. */
export function statesBannedAction({ words, label }: Claim, { action }: Claim): boolean {
  const verb = words.findIndex(({ meaning }) => meaning === action);
  const [first] = words;
  const opensWithVerb = first?.hasOrderForm === true && isContent(first) && !label.length && !anyHas(words, "copula");
  return verb > 0
    ? has(words[verb - 1], "copula") || is(words[verb - 1], "impersonal")
    : opensWithVerb && (verb === 0 || anyIs(words, "means"));
}

/**
 * Whether a ban has an object to compare. "Never read source code directly" has none, because "source code" is too
 * general to be a term.
 */
export function hasObject({ words, action, terms }: Claim): boolean {
  const verb = words.findIndex((word) => word.verb !== undefined);
  const after = words.slice(verb + 1).filter(isContent);
  const isGeneral =
    (after.length > 0 || (verb > 0 && words[verb]?.verb === "other" && has(words[verb - 1], "never"))) &&
    termsOf(after.filter((word) => !is(word, "adverb"))).length === 0;
  return verb < 0 || !isGeneral || (action === undefined && terms.length > 1 && !isLight(words[verb]));
}

/** Whether the order's main clause is about the banned thing. "Run the generator after you edit the schema" is not. */
export function isMainClauseAbout({ words, action }: Claim, ban: Claim, shared: string[]): boolean {
  const isBoundary = (word: Word): boolean =>
    has(word, "relative") || (has(word, "place") && isContent(word) && !ban.terms.includes(word.meaning));
  const end = words.findIndex((word, index) => index > 1 && isBoundary(word));
  const main = termsOf(end < 0 ? words : words.slice(0, end));
  // "Never end on a question" and "a question should end on its consequence" have different objects.
  const verb = words.findIndex((word) => word.meaning === action && word.verb === "order");
  const object = verb > 0 && ban.terms[0] === action ? termsOf(words.slice(verb + 1)) : [];
  const hasOtherObject = object.length > 0 && !object.some((term) => shared.includes(term));
  return !hasOtherObject && isSubset(shared.slice(0, 2), main);
}

/** The claim's terms up to its first relative clause or "and". */
export function mainTerms({ words }: Claim): string[] {
  const end = words.findIndex((word, index) => index > 2 && has(word, "relative", "and"));
  return termsOf(end < 0 ? words : words.slice(0, end));
}

export function isSameAction(ban: Claim, order: Claim): boolean {
  const isUnknown = ({ words, action }: Claim): boolean =>
    words.some(({ meaning, isKnown }) => meaning === action && isKnown === false);
  const isEarly = order.words
    .filter(isContent)
    .slice(0, 4)
    .some(({ meaning }) => meaning === ban.action);
  if (ban.action && order.action)
    return (
      order.action === ban.action ||
      (ban.terms.includes(order.action) && ban.action === "store") ||
      (isUnknown(order) && isUnknown(ban))
    );
  // "Make sure that X is sorted" has a verb of its own.
  if (ban.action) return isEarly || (isUnknown(ban) && !anyHas(order.words, "copula"));
  if (isUnknown(order) && ban.terms.length > 1) return true;
  // An order to do anything with a banned tool is an order to use it.
  const usesIt =
    order.words.some(({ meaning }, index) => meaning === ban.terms[0] && is(order.words[index - 1], "means")) &&
    order.action !== "replace";
  return (
    !order.action ||
    usesIt ||
    (ban.terms.length > 1 && ban.terms.includes(order.action)) ||
    meaningsOf(INTRODUCING_VERBS).includes(order.action)
  );
}

/** Whether an order asks for this one thing, rather than mentioning it: "use X for…", "end lines with X". */
export function isObject({ words, action }: Claim, term: string): boolean {
  const index = words.findIndex(({ meaning }) => meaning === term);
  const next = words
    .slice(index + 1)
    .find((word) => (!isContent(word) || termsOf([word]).length) && !is(word, "adverb"));
  const standsAlone = !next || has(next, "place", "than", "filler");
  const isInstrument = is(
    words.slice(0, index).findLast((word) => !is(word, "indefinite")),
    "means",
  );
  const isGiven =
    action === undefined &&
    (is(words[index - 1], "indefinite") || (isLight(words[index - 1]) && has(words[index - 2], "must")));
  return (
    (standsAlone || has(next, "relative")) &&
    (isInstrument ||
      isGiven ||
      (action === undefined &&
        words
          .slice(0, index)
          .every((word) => word.verb !== undefined || word.markers.size > 0 || word.kind === "code")))
  );
}
