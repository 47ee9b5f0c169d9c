// An order against a ban on the same thing.
import { lazy } from "../../support/collections.ts";
import { INTRODUCING_VERBS } from "../data/meanings.ts";
import { has, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, isLight, termsOf } from "../terms.ts";
import { distinguishing, isBrief, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

const WITH = /^(with|via|using|as|behind|con|como|mediante|usando|detras)$/;
const introducing = lazy(() => meaningsOf(INTRODUCING_VERBS));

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

function judge(ban: Claim, order: Claim): "certain" | "possible" | undefined {
  const shared = ban.terms.filter((term) => order.terms.includes(term));
  const [onlyBanned, onlyOrdered] = [without(ban.terms, shared), without(order.terms, shared)];
  // Most candidates end here.
  if (
    without(onlyBanned, order.context).length > 2 ||
    (onlyBanned.length && shared.length < 2 && onlyOrdered.length > 4)
  )
    return undefined;
  // A statement counts as an order only if it says the very thing that is banned: "dist/ is committed".
  if (order.polarity === "is" && (shared.length < 2 || onlyOrdered.length > 2 || !states(order, ban))) return undefined;
  if (!hasObject(ban) && (!ban.action || onlyOrdered.length > 0)) return undefined;
  if (
    (order.isConditional !== ban.isConditional && (ban.isConditional || !order.isOnOccasion)) ||
    !isInSameOrder(ban, order, shared)
  )
    return undefined;
  // "Always read X" and "never edit X" are about one thing, and both can be followed.
  if (!isSameAction(ban, order)) return undefined;
  if (!onlyBanned.length && !onlyOrdered.length) {
    if (ban.words.some((word) => has(word, "or")) !== order.words.some((word) => has(word, "or"))) return undefined;
    if (
      without(ban.label, order.terms).length &&
      without(order.label, ban.terms).length &&
      ban.sentence.form === "cell"
    )
      return undefined;
    const isPlain = order.polarity === "do" && !order.isOpen && !order.occasion.length && !ban.isConditional;
    return isPlain && isSubset(ban.label, [...order.label, ...shared]) ? "certain" : "possible";
  }
  if (order.isOpen || ban.isConditional || !isBrief(ban) || !isBrief(order)) return undefined;
  // "Business logic must live in `core`" says where, and a ban elsewhere agrees with it.
  if (
    order.words.some(
      (word, index) =>
        word.kind === "code" && onlyOrdered.includes(word.meaning) && has(order.words[index - 1], "place"),
    )
  )
    return undefined;

  if (order.words.some(({ text }) => /^(only|solo|solamente)$/.test(text)) || !isAbout(order, ban, shared))
    return undefined;

  const unexplained = distinguishing(onlyBanned, ban, order);
  // The more the two share, the more words of its own the order may have.
  const extra = onlyOrdered.filter((term) => mainTerms(order).includes(term));
  const isFocused = extra.length <= (shared.length === 1 ? 3 : shared.length + 4);
  if (!unexplained.length)
    return isFocused &&
      (shared.length > 1 || isLoneTerm(ban, order, onlyBanned)) &&
      (ban.terms.length > 1 || isObject(order, shared.join("")))
      ? "possible"
      : undefined;
  // A narrower ban is an exception to the order, unless that says "all".
  return shared.length > 1 && unexplained.length === 1 && order.isUniversal && !onlyOrdered.length
    ? "possible"
    : undefined;
}

/** Whether a statement says that the banned thing is done: in the passive, or by an opening verb that we do not know. */
function states({ words, label }: Claim, { action }: Claim): boolean {
  const verb = words.findIndex(({ meaning }) => meaning === action);
  const [first] = words;
  const opensWithVerb =
    first?.hasOrderForm === true && isContent(first) && !label.length && !words.some((word) => has(word, "copula"));
  return verb > 0
    ? has(words[verb - 1], "copula") || words[verb - 1]?.text === "se"
    : opensWithVerb && (verb === 0 || words.some(({ text }) => WITH.test(text)));
}

/** "Never read source code directly" and "no commented-out code" have lost their object with the general words. */
function hasObject({ words, action, terms }: Claim): boolean {
  const verb = words.findIndex((word) => word.verb !== undefined);
  const after = words.slice(verb + 1).filter(isContent);
  const isGeneral =
    (after.length > 0 || (verb > 0 && words[verb]?.verb === "other" && has(words[verb - 1], "never"))) &&
    termsOf(after.filter((word) => !/(ly|mente)$/.test(word.text))).length === 0;
  return verb < 0 || !isGeneral || (action === undefined && terms.length > 1 && !isLight(words[verb] as Word));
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
    order.words.some(
      ({ meaning }, index) => meaning === ban.terms[0] && WITH.test(order.words[index - 1]?.text ?? ""),
    ) && order.action !== "replace";
  return (
    !order.action ||
    usesIt ||
    (ban.terms.length > 1 && ban.terms.includes(order.action)) ||
    introducing().includes(order.action)
  );
}

/** "Use tabs over spaces" and "never use spaces over tabs" agree. */
function isInSameOrder(a: Claim, b: Claim, shared: string[]): boolean {
  const afterLink = ({ words }: Claim): string[] => {
    const link = words.findLastIndex((word) =>
      ["over", "before", "after", "antes", "despues", "sobre", "from", "into"].includes(word.text),
    );
    return link < 0
      ? []
      : words
          .slice(link + 1)
          .map(({ meaning }) => meaning)
          .filter((term) => shared.includes(term));
  };
  const [ofA, ofB] = [afterLink(a), afterLink(b)];
  return !ofA.length || !ofB.length || ofA.some((term) => ofB.includes(term));
}

/** Whether an order asks for this one thing, rather than mentioning it: "use X for…", "end lines with X". */
function isObject({ words, action }: Claim, term: string): boolean {
  const index = words.findIndex(({ meaning }) => meaning === term);
  const next = words
    .slice(index + 1)
    .find((word) => (!isContent(word) || termsOf([word]).length) && !/(ly|mente)$/.test(word.text));
  const standsAlone = !next || has(next, "place", "than", "filler");
  const isInstrument = WITH.test(
    words.slice(0, index).findLast((word) => !["a", "an", "un", "una"].includes(word.text))?.text ?? "",
  );
  const isGiven = action === undefined && /^(a|an|un|una)$/.test(words[index - 1]?.text ?? "");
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
