// An order against a ban on the same thing.
import { INTRODUCING_VERBS } from "../data/meanings.ts";
import { anyHas, has, is, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, isLight, termsOf } from "../terms.ts";
import { distinguishing, isBrief, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

export function* opposites<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const orders = new TermIndex(
    claims.filter(({ polarity, sentence }) => (polarity === "do" || polarity === "is") && sentence.form !== "command"),
    ({ terms }) => terms,
  );
  for (const ban of claims) {
    if (ban.polarity !== "never" || ban.isOpen || ban.isContrast) continue;
    for (const order of orders.candidates(ban.terms)) {
      const verdict = judge(ban, order);
      if (verdict) yield { a: ban, b: order, isCertain: verdict === "certain" };
    }
  }
}

/** A ban and an order, with their terms sorted by which of the two has them. */
interface Pair {
  ban: Claim;
  order: Claim;
  shared: string[];
  onlyBanned: string[];
  onlyOrdered: string[];
}

type Verdict = "certain" | "possible" | undefined;

function judge(ban: Claim, order: Claim): Verdict {
  const onlyBanned = without(ban.terms, order.terms);
  // Most candidates end here.
  if (without(onlyBanned, order.context).length > 2) return undefined;
  const shared = without(ban.terms, onlyBanned);
  const pair = { ban, order, shared, onlyBanned, onlyOrdered: without(order.terms, shared) };
  // "Always read X" and "never edit X" are about one thing, and both can be followed.
  if (!saysEnough(pair) || !holdInOneCase(pair) || !isInSameOrder(pair) || !isSameAction(ban, order)) return undefined;
  if (!onlyBanned.length && !pair.onlyOrdered.length) return judgeEqualTerms(pair);
  return mayDiffer(pair) && isCovered(pair) ? "possible" : undefined;
}

function saysEnough({ ban, order, shared, onlyBanned, onlyOrdered }: Pair): boolean {
  if (onlyBanned.length && shared.length < 2 && onlyOrdered.length > 4) return false;
  // A statement counts as an order only if it says the very thing that is banned: "dist/ is committed".
  if (order.polarity === "is" && (shared.length < 2 || onlyOrdered.length > 2 || !states(order, ban))) return false;
  return hasObject(ban) || (ban.action !== undefined && !onlyOrdered.length);
}

function holdInOneCase({ ban, order }: Pair): boolean {
  return order.isConditional === ban.isConditional || (order.isConditional && order.isOnOccasion);
}

function judgeEqualTerms({ ban, order, shared }: Pair): Verdict {
  if (anyHas(ban.words, "or") !== anyHas(order.words, "or")) return undefined;
  const areOtherRows =
    ban.sentence.form === "cell" && !isSubset(ban.label, order.terms) && !isSubset(order.label, ban.terms);
  if (areOtherRows) return undefined;
  const isPlain = order.polarity === "do" && !order.isOpen && !order.occasion.length && !ban.isConditional;
  return isPlain && isSubset(ban.label, [...order.label, ...shared]) ? "certain" : "possible";
}

/** Whether the two are plain enough to be compared although their terms differ. */
function mayDiffer({ ban, order, shared, onlyOrdered }: Pair): boolean {
  if (order.isOpen || ban.isConditional || !isBrief(ban) || !isBrief(order)) return false;
  // "Business logic must live in `core`" says where, and a ban elsewhere agrees with it.
  const confines = order.words.some(
    (word, index) =>
      is(word, "only") ||
      (word.kind === "code" && onlyOrdered.includes(word.meaning) && has(order.words[index - 1], "place")),
  );
  return !confines && isAbout(order, ban, shared);
}

/** Whether following the order does the banned thing. */
function isCovered({ ban, order, shared, onlyBanned, onlyOrdered }: Pair): boolean {
  const unexplained = distinguishing(onlyBanned, ban, order);
  // A narrower ban is an exception to the order, unless that says "all".
  if (unexplained.length)
    return unexplained.length === 1 && shared.length > 1 && order.isUniversal && !onlyOrdered.length;
  // The more the two share, the more words of its own the order may have.
  const extra = mainTerms(order).filter((term) => onlyOrdered.includes(term));
  return (
    extra.length <= (shared.length === 1 ? 3 : shared.length + 4) &&
    (shared.length > 1 || isLoneTerm(ban, order, onlyBanned)) &&
    (ban.terms.length > 1 || isObject(order, shared.join("")))
  );
}

/** Whether a statement says that the banned thing is done: in the passive, or by an opening verb that we do not know. */
function states({ words, label }: Claim, { action }: Claim): boolean {
  const verb = words.findIndex(({ meaning }) => meaning === action);
  const [first] = words;
  const opensWithVerb = first?.hasOrderForm === true && isContent(first) && !label.length && !anyHas(words, "copula");
  return verb > 0
    ? has(words[verb - 1], "copula") || is(words[verb - 1], "impersonal")
    : opensWithVerb && (verb === 0 || words.some((word) => is(word, "means")));
}

/** "Never read source code directly" and "no commented-out code" have lost their object with the general words. */
function hasObject({ words, action, terms }: Claim): boolean {
  const verb = words.findIndex((word) => word.verb !== undefined);
  const after = words.slice(verb + 1).filter(isContent);
  const isGeneral =
    (after.length > 0 || (verb > 0 && words[verb]?.verb === "other" && has(words[verb - 1], "never"))) &&
    termsOf(after.filter((word) => !is(word, "adverb"))).length === 0;
  return verb < 0 || !isGeneral || (action === undefined && terms.length > 1 && !isLight(words[verb]));
}

/** Whether the order's main clause is about the banned thing. "Run the generator after you edit the schema" is not. */
function isAbout({ words, action }: Claim, ban: Claim, shared: string[]): boolean {
  const isBoundary = (word: Word): boolean =>
    has(word, "relative") || (has(word, "place") && isContent(word) && !ban.terms.includes(word.meaning));
  const end = words.findIndex((word, index) => index > 1 && isBoundary(word));
  const main = termsOf(end < 0 ? words : words.slice(0, end));
  // "Never end on a question" against "a question should end on its consequence".
  const verb = words.findIndex((word) => word.meaning === action && word.verb === "order");
  const object = verb > 0 && ban.terms[0] === action ? termsOf(words.slice(verb + 1)) : [];
  const hasOtherObject = object.length > 0 && !object.some((term) => shared.includes(term));
  return !hasOtherObject && isSubset(shared.slice(0, 2), main);
}

/** With one term in common, a label or a heading is too little to go by. */
function isLoneTerm(ban: Claim, order: Claim, onlyBanned: string[]): boolean {
  const isLabelled = without(without(ban.label, ban.terms), [...order.terms, ...order.context]).length > 1;
  return !isLabelled && without(onlyBanned, order.remarks).every((term) => term === ban.action);
}

/** Without what follows "that" or a second verb. */
function mainTerms({ words }: Claim): string[] {
  const end = words.findIndex((word, index) => index > 2 && has(word, "relative", "and"));
  return termsOf(end < 0 ? words : words.slice(0, end));
}

function isSameAction(ban: Claim, order: Claim): boolean {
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
  if (ban.action) return isEarly || isUnknown(ban);
  if (isUnknown(order) && ban.terms.length > 1) return true;
  // Whatever is done with a banned tool uses it.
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

/** "Use tabs over spaces" and "never use spaces over tabs" agree. */
function isInSameOrder({ ban, order, shared }: Pair): boolean {
  const afterLink = ({ words }: Claim): string[] => {
    const link = words.findLastIndex((word) => is(word, "link"));
    return link < 0
      ? []
      : words
          .slice(link + 1)
          .map(({ meaning }) => meaning)
          .filter((term) => shared.includes(term));
  };
  const [ofA, ofB] = [afterLink(ban), afterLink(order)];
  return !ofA.length || !ofB.length || ofA.some((term) => ofB.includes(term));
}

/** Whether an order asks for this one thing, rather than mentioning it: "use X for…", "end lines with X". */
function isObject({ words, action }: Claim, term: string): boolean {
  const index = words.findIndex(({ meaning }) => meaning === term);
  const next = words
    .slice(index + 1)
    .find((word) => (!isContent(word) || termsOf([word]).length) && !is(word, "adverb"));
  const standsAlone = !next || has(next, "place", "than", "filler");
  const isInstrument = is(
    words.slice(0, index).findLast((word) => !is(word, "indefinite")),
    "means",
  );
  const isGiven = action === undefined && is(words[index - 1], "indefinite");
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
