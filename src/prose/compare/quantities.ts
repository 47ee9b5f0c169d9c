// Finds numbers, versions and ranges that no one value satisfies, and two different limits for one thing.
import { lazy } from "../../support/collections.ts";
import { VERSIONED } from "../data/choices.ts";
import { IMPLIED_BY_NUMBERS, NUMBERED_THINGS, SETTINGS, UNITS } from "../data/meanings.ts";
import { has, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, partsNamed, termsOf } from "../terms.ts";
import { areEnumerated, distinguishingTerms, isBrief, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

interface Quantity {
  /** "version", the kind of its unit, or "" without one. */
  kind: string;
  /** True if it counts what the next word names, as in "3 retries", and so has no unit. */
  isCount: boolean;
  bound: "exactly" | "most" | "least";
  /** A version has several parts. */
  value: number[];
  subject: string[];
}

type Stated = Quantity & { claim: Claim };

/** A claim with just one number, which is at `index` of `words`. */
interface Reading {
  claim: Claim;
  words: Word[];
  number: Word;
  index: number;
  bound: Quantity["bound"];
  unit: [kind: string, factor: number] | undefined;
  /** The terms of the words around the number. */
  own: string[];
  /** `own`, plus the terms of the instruction's label and condition. */
  all: string[];
}

/** What a message says that two quantities of this kind disagree on. */
const POINTS: Readonly<Record<string, string>> = { version: "the version", spaces: "the indentation" };

const vocabulary = lazy(() => ({
  units: new Map(Object.entries(UNITS).map(([unit, size]) => [meaningsOf(unit).join(""), size])),
  versioned: new Set(meaningsOf(VERSIONED)),
  settings: new Set(meaningsOf(SETTINGS)),
  implied: meaningsOf(IMPLIED_BY_NUMBERS),
}));

export function* differingQuantities<Member extends Claim>(claims: readonly Member[]): Iterable<Clash<Member>> {
  const all = claims.filter(mayStateQuantity).flatMap((claim) => {
    const quantity = quantityOf(claim);
    return quantity ? [{ ...quantity, claim }] : [];
  });
  const keysOf = ({ subject, kind }: Quantity): string[] => (subject.length ? subject : [` ${kind}`]);
  const index = new TermIndex(all, keysOf);
  for (const a of all) {
    for (const b of index.candidates(keysOf(a))) {
      const verdict = areComparable(a, b) && !areEnumerated(a.claim, b.claim) ? judge(a, b) : undefined;
      if (!verdict || !measureOneThing(a, b)) continue;
      const isCertain = verdict === "incompatible" && arePlain(a, b);
      yield {
        a: a.claim,
        b: b.claim,
        on: POINTS[a.kind] ?? (verdict === "limits" ? "the limit" : "the value"),
        isCertain,
      };
    }
  }
}

/** Whether the two have one kind of unit. A number without a unit is taken to have the other's. */
function areComparable(a: Quantity, b: Quantity): boolean {
  const isBare = ({ kind, isCount }: Quantity): boolean => !kind && !isCount;
  return a.kind === b.kind || (a.kind !== "version" && b.kind !== "version" && (isBare(a) || isBare(b)));
}

function measureOneThing(a: Stated, b: Stated): boolean {
  if (haveOtherLabels(a, b)) return false;
  // "Set the size to 5" and "the size is 9" differ only by the verb of the first.
  const ownOf = ({ subject, claim }: Stated, other: Stated): string[] =>
    distinguishingTerms(without(without(subject, other.subject), other.claim.terms), claim, other.claim).filter(
      (term) => term !== claim.action || other.claim.action !== undefined,
    );
  const [ownA, ownB] = [ownOf(a, b), ownOf(b, a)];
  if (ownA.length && ownB.length) return false;
  const own = [...ownA, ...ownB];
  const shared = a.subject.length - without(a.subject, b.subject).length;
  const hasOwnVerb = own.some((term) => term === a.claim.action || term === b.claim.action);
  return !own.length || (own.length <= shared && shared > 1 && !hasOwnVerb);
}

/** Whether two labels name two settings, although they share a word: "Round length" and "Rounds per match". */
function haveOtherLabels(a: Stated, b: Stated): boolean {
  const [ofA, ofB] = [a.claim.label, b.claim.label];
  if (!ofA.length || !ofB.length) return false;
  const own = [...without(without(ofA, b.subject), ofB), ...without(without(ofB, a.subject), ofA)];
  return (a.kind === b.kind ? without(own, vocabulary().implied) : own).length > 0;
}

function arePlain(a: Stated, b: Stated): boolean {
  // Two steps, teams or cases often count the same kind of thing.
  if (a.isCount && b.isCount && a.claim.sentence.span.file === b.claim.sentence.span.file) return false;
  const isPlain = ({ claim }: Stated): boolean => claim.polarity === "do" || claim.words.length <= 3;
  return (
    a.kind === b.kind && isSubset(a.subject, b.subject) && isSubset(b.subject, a.subject) && isPlain(a) && isPlain(b)
  );
}

function judge(a: Quantity, b: Quantity): "incompatible" | "limits" | undefined {
  // Python 3 and Python 3.12 agree.
  const order = Math.sign(a.value.map((part, index) => part - (b.value[index] ?? part)).find(Boolean) ?? 0);
  if (!order) return undefined;
  const [low, high] = order < 0 ? [a, b] : [b, a];
  if (low.bound !== "least" && high.bound !== "most") return "incompatible";
  // A width or a threshold is a limit, whether or not it says so.
  const isLimit = low.bound === high.bound || ["width", "percent", "lines"].includes(a.kind || b.kind);
  return isLimit && (low.bound === high.bound || low.bound === "exactly" || high.bound === "exactly")
    ? "limits"
    : undefined;
}

function quantityOf(claim: Claim): Quantity | undefined {
  const { polarity, label, occasion, labelWords } = claim;
  const words = claim.words.flatMap(withAssignment);
  const [number, another] = words.filter((_, index) => isAmount(words, index));
  if (!number || another) return undefined;
  const limit = [...words, ...labelWords].find((word) => has(word, "atMost", "atLeast"));
  // "Never exceed 80" is a maximum, and "never use Node 16" no value at all.
  if (polarity === "never" && !limit) return undefined;
  const bound = !limit ? "exactly" : has(limit, "atMost") === (polarity !== "never") ? "most" : "least";

  const index = words.indexOf(number);
  if (meaningsOf(NUMBERED_THINGS).includes(words[index - 1]?.meaning ?? "")) return undefined;
  const unit = vocabulary().units.get(words[index + 1]?.meaning ?? "");
  const own = termsOf(words.filter((word, at) => word !== number && !(unit && at === index + 1)));
  const reading: Reading = {
    claim,
    words,
    number,
    index,
    bound,
    unit,
    own,
    all: [...new Set([...own, ...label, ...occasion])],
  };
  return isVersion(reading) ? versionOf(reading) : measureOf(reading);
}

function mayStateQuantity(claim: Claim): boolean {
  const { words, isOpen, polarity, sentence } = claim;
  if (isOpen || polarity === "rather-not" || sentence.form === "command" || !isBrief(claim)) return false;
  if (!words.some(mayHoldNumber)) return false;
  // An estimate such as "~5" prescribes nothing, and "#5" is a name.
  const isEstimate = polarity === "is" && /[~≈#] ?\d/.test(sentence.text);
  return !isEstimate && (sentence.text.match(/\d[\d.,]*/g)?.length ?? 0) <= 2;
}

/** Whether the word at `index` is an amount. "One" is often just an article, so it counts only with a unit or a limit. */
function isAmount(words: Word[], index: number): boolean {
  const [previous, word, next] = [words[index - 1], words[index], words[index + 1]];
  if (word?.kind !== "number") return false;
  const isMeasured = vocabulary().units.has(next?.meaning ?? "") || has(previous, "atMost", "atLeast");
  return word.meaning !== "1" || /\d/.test(word.text) || isMeasured || previous?.text === "exactly";
}

function isVersion({ words, index, unit, own, all }: Reading): boolean {
  const { versioned } = vocabulary();
  const near = all.length <= 2 || all.includes("version") ? words : words.slice(Math.max(index - 1, 0), index + 2);
  return !unit && (own.length ? near.map(({ meaning }) => meaning) : all).some((term) => versioned.has(term));
}

function versionOf({ number, bound, all }: Reading): Quantity | undefined {
  const { versioned, implied } = vocabulary();
  if (without(all, versioned).length > 2) return undefined;
  const subject = without(all, [...implied, "environment"]);
  return { kind: "version", isCount: false, bound, value: number.text.split(".").map(Number), subject };
}

function measureOf({ claim, words, number, index, bound, unit, all }: Reading): Quantity | undefined {
  const { settings, implied } = vocabulary();
  const { reach, terms, polarity, label } = claim;
  const languages = words.filter((word) =>
    partsNamed([word]).some((part) => part.startsWith("language:") && reach.has(part)),
  );
  const subject = without(all, [...implied, ...termsOf(languages)]);
  const [kind, factor] = unit ?? ["", 1];
  const isSetting = [...all, ...terms].some((term) => settings.has(term)) || words[index - 2]?.kind === "code";
  const isStated = subject.length > 1 && (polarity === "do" || label.length > 0 || has(words[0], "article"));
  const isMeant =
    kind === "spaces" || (subject.length > 0 && (isSetting || isStated || bound !== "exactly" || kind !== ""));
  if (!isMeant || subject.length > 5) return undefined;
  const next = words[index + 1];
  const isCount = !unit && next?.kind === "word" && isContent(next);
  return { kind, isCount, bound, value: [Number(number.meaning) * factor], subject };
}

function mayHoldNumber({ kind, text }: Word): boolean {
  return kind === "number" || (kind === "code" && /\d[."]*$/.test(text));
}

/** Splits code such as `edition = "2024"` into a name and a number. Any other word is returned alone. */
function withAssignment(word: Word): Word[] {
  const [, name, value] = (word.kind === "code" && /^(?:([a-z_-]+) ?[=:] ?)?"?(\d[\d.]*)"?$/.exec(word.text)) || [];
  if (!value) return [word];
  const number: Word = { ...word, kind: "number", text: value, meaning: value };
  return name ? [{ ...word, text: name, meaning: meaningsOf(name).join("") }, number] : [number];
}
