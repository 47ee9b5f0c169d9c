// Finds an order and a ban on the same thing.
import { REQUESTS } from "../data/meanings.ts";
import { anyHas, anyIs, has, indexWith, is, meaningsOf, wordsOf, type Word } from "../lexicon.ts";
import { isBanWord } from "../segments.ts";
import { CHECK_MARK, CROSS_MARK } from "../setting.ts";
import { topicsOf } from "../terms.ts";
import {
  areForOtherThings,
  areInOneList,
  distinguishingTerms,
  isBrief,
  isSubset,
  without,
  type Claim,
  type Clash,
} from "./claim.ts";
import { hasObject, isMainClauseAbout, isObject, isSameAction, mainTerms, statesBannedAction } from "./objects.ts";
import { TermIndex } from "./term-index.ts";

export function* opposites<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const bans = claims.filter(({ polarity, isOpen, isContrast }) => polarity === "never" && !isOpen && !isContrast);
  const banned = new Set(bans.flatMap(({ terms }) => terms));
  const isCandidate = ({ polarity, sentence, terms }: Claim): boolean =>
    (polarity === "do" || polarity === "is") && sentence.form !== "command" && terms.some((term) => banned.has(term));
  const orders = new TermIndex(claims.filter(isCandidate), ({ terms }) => terms);
  for (const ban of bans) {
    for (const order of orders.candidates(ban.terms)) {
      const verdict = judge(ban, order);
      if (verdict) yield { a: ban, b: order, isCertain: verdict === "certain", isFaint: verdict === "faint" };
    }
  }
}

/** Finds "never X unless you are asked" together with "always X". The exception cannot be what the order means. */
export function* unaskedOrders<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const mentionsRequest = (words: readonly Word[]): boolean =>
    words.some(({ meaning }) => meaningsOf(REQUESTS).includes(meaning));
  const bans = claims.filter(({ polarity, isOpen, isConditional, sentence }) => {
    const words = polarity === "never" && isOpen && !isConditional ? wordsOf(sentence.text) : [];
    const exception = indexWith(words, ["exception"]);
    return exception > 0 && mentionsRequest(words.slice(exception));
  });
  if (!bans.length) return;
  const isStanding = ({ polarity, words, isOpen, isOnOccasion }: Claim): boolean =>
    polarity === "do" && !isOpen && isOnOccasion && anyHas(words, "must");
  const orders = new TermIndex(claims.filter(isStanding), ({ terms }) => terms);
  for (const ban of bans)
    for (const order of orders.candidates(ban.terms)) {
      const isSame = isSubset(ban.terms, order.terms) && without(order.terms, ban.terms).length <= 2;
      if (
        isSame &&
        (!order.action || ban.terms.includes(order.action)) &&
        !mentionsRequest(wordsOf(order.sentence.text))
      )
        yield { a: ban, b: order, isCertain: false };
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

type Verdict = "certain" | "possible" | "faint" | undefined;

function judge(ban: Claim, order: Claim): Verdict {
  const onlyBanned = without(ban.terms, order.terms);
  // Most pairs are ruled out here.
  if (onlyBanned.length > 2 && without(onlyBanned, order.context).length > 2) return undefined;
  const shared = without(ban.terms, onlyBanned);
  const pair = { ban, order, shared, onlyBanned, onlyOrdered: without(order.terms, shared) };
  // "Always read X" and "never edit X" are about one thing, and both can be followed.
  if (!haveEnoughInCommon(pair) || !holdInOneCase(pair) || !isInSameOrder(pair) || !isSameAction(ban, order))
    return undefined;
  if (areRightAndWrong(ban, order) || repeatsBan(pair)) return undefined;
  if (!onlyBanned.length && !pair.onlyOrdered.length) return judgeEqualTerms(pair);
  return arePlainEnough(pair) && doesBannedThing(pair) ? "faint" : undefined;
}

/** Whether they are a wrong and a right example that stand side by side, and so differ in something that we missed. */
function areRightAndWrong({ sentence: ban }: Claim, { sentence: order }: Claim): boolean {
  const areNear = ban.span.file === order.span.file && Math.abs(ban.span.start - order.span.start) < 300;
  return areNear && CROSS_MARK.test(ban.text) && CHECK_MARK.test(order.text);
}

/** Whether the order repeats the ban in a remark: "Log errors (but never log secrets)". */
function repeatsBan({ order, onlyBanned }: Pair): boolean {
  return onlyBanned.length > 0 && isSubset(onlyBanned, order.remarks) && wordsOf(order.sentence.text).some(isBanWord);
}

function haveEnoughInCommon({ ban, order, shared, onlyBanned, onlyOrdered }: Pair): boolean {
  if (onlyBanned.length && shared.length < 2 && onlyOrdered.length > 4) return false;
  // A statement counts as an order only if it says the very thing that is banned: "dist/ is committed".
  const isSameWords = shared.length > 2 && !onlyBanned.length && !onlyOrdered.length;
  const statesIt = shared.length > 1 && onlyOrdered.length <= 2 && (isSameWords || statesBannedAction(order, ban));
  if (order.polarity === "is" && !statesIt) return false;
  return hasObject(ban) || (ban.action !== undefined && !onlyOrdered.length);
}

function holdInOneCase({ ban, order }: Pair): boolean {
  // A ban in a table applies only to what its row names, and "no new branches" does not ban the existing ones.
  const isOtherRow =
    ban.sentence.form === "cell" && ban.label.length > 0 && ownLabel(ban, order).length === ban.label.length;
  if ((isOtherRow && order.topics.length) || isForOneGroup(ban, order) || isForOneGroup(order, ban)) return false;
  // A list of layers says what belongs in each: "Views: no queries" and "Models: all queries".
  const areInOneFile = ban.sentence.span.file === order.sentence.span.file;
  if (has(ban.words[0], "no") && areInOneFile && areForOtherThings(ban, order)) return false;
  if (
    (anyIs(ban.words, "new") && anyIs(order.words, "existing")) ||
    (anyIs(ban.words, "existing") && anyIs(order.words, "new"))
  )
    return false;
  return order.isConditional === ban.isConditional || (order.isConditional && order.isOnOccasion);
}

/** Whether a label picks out some of the things that the other speaks of, as "Smoke tests:" does of tests. */
function isForOneGroup({ labelWords, terms }: Claim, other: Claim): boolean {
  const label = without(topicsOf(labelWords), terms);
  const own = without(without(label, other.terms), other.context);
  return own.length > 0 && own.length < label.length && !other.isUniversal;
}

function judgeEqualTerms({ ban, order, shared }: Pair): Verdict {
  if (anyHas(ban.words, "or") !== anyHas(order.words, "or")) return undefined;
  const areOtherRows =
    ban.sentence.form === "cell" && !isSubset(ban.label, order.terms) && !isSubset(order.label, ban.terms);
  if (areOtherRows || differInCapitals(ban, order)) return undefined;
  // "Ask only if…" and "do not ask" agree. One shared word is too little if either has a condition or an exception.
  if (order.isConditional && anyIs(order.words, "only")) return undefined;
  if (shared.length === 1 && ((order.isOpen && (ban.isConditional || ban.action)) || !isOneTermEnough(ban, order, [])))
    return undefined;
  const isPlain =
    order.polarity === "do" &&
    (!anyIs(ban.words, "new") || anyIs(order.words, "new")) &&
    !order.isOpen &&
    !order.occasion.length &&
    !ban.isConditional;
  return isPlain && isSubset(ban.label, [...order.label, ...shared]) ? "certain" : "possible";
}

/** Whether they show a right and a wrong spelling of one name, as "✅ `api.ts`" and "❌ `API.ts`" do. */
function differInCapitals(a: Claim, b: Claim): boolean {
  const [ofA = "", ofB = ""] = [a, b].map(({ sentence }) => /`[^`]+`/.exec(sentence.text)?.[0]);
  return ofA !== ofB && ofA.toLowerCase() === ofB.toLowerCase();
}

/** Whether the two are plain enough to be compared although their terms differ. */
function arePlainEnough({ ban, order, shared, onlyOrdered }: Pair): boolean {
  if (order.isOpen || ban.isConditional || !isBrief(ban) || !isBrief(order)) return false;
  // "No business logic here" is about its own folder.
  if (ban.home.size > order.home.size && anyIs(ban.words, "here")) return false;
  // In one list, an order that repeats a long ban and adds a named case to it is the exception.
  const addsCase = order.words.some(({ kind, meaning }) => kind === "code" && onlyOrdered.includes(meaning));
  if (addsCase && shared.length > 3 && areInOneList(ban, order)) return false;
  // In "Only wire up routes: no business logic", the ban applies only to what the label names.
  if (has(ban.words[0], "no") && ownLabel(ban, order).length > 2) return false;
  // "Business logic must live in `core`" says where, and a ban elsewhere agrees with it.
  const confines = order.words.some(
    (word, index) =>
      is(word, "only") ||
      (word.kind === "code" && onlyOrdered.includes(word.meaning) && has(order.words[index - 1], "place")),
  );
  return !confines && isMainClauseAbout(order, ban, shared);
}

/** Whether following the order does the banned thing. */
function doesBannedThing({ ban, order, shared, onlyBanned, onlyOrdered }: Pair): boolean {
  const unexplained = distinguishingTerms(onlyBanned, ban, order);
  // A narrower ban is an exception to the order, unless that says "all".
  if (unexplained.length)
    return unexplained.length === 1 && shared.length > 1 && order.isUniversal && !onlyOrdered.length;
  // One shared word is too little if the verbs differ: "never critique patterns", "include test patterns".
  if (shared.length === 1 && onlyBanned.some((term) => term === ban.action) && onlyOrdered.length) return false;
  // The more the two share, the more words of its own the order may have.
  const extra = mainTerms(order).filter((term) => onlyOrdered.includes(term));
  return (
    extra.length <= (shared.length === 1 ? 3 : shared.length + 4) &&
    (shared.length > 1 || isOneTermEnough(ban, order, onlyBanned)) &&
    (ban.terms.length > 1 || isObject(order, shared.join("")))
  );
}

/** Whether a single shared term is enough. It is not if the ban's label or other terms point to something else. */
function isOneTermEnough(ban: Claim, order: Claim, onlyBanned: string[]): boolean {
  return ownLabel(ban, order).length < 2 && without(onlyBanned, order.remarks).every((term) => term === ban.action);
}

/** The terms of the ban's label that the order does not mention. */
function ownLabel(ban: Claim, order: Claim): string[] {
  return without(ban.label, [...ban.terms, ...order.terms, ...order.context]);
}

/**
 * Whether both put the shared terms on the same side of a word such as "over". "Use tabs over spaces" and "never use
 * spaces over tabs" do not, and so agree.
 */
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
