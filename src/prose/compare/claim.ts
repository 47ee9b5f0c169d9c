// What the comparisons work on: an instruction and where it holds.
import { DOCUMENT_FIELDS } from "../data/meanings.ts";
import type { Instruction } from "../instruction.ts";
import { has, is, meaningsOf, wordsOf } from "../lexicon.ts";
import { isContent, termsOf, type Reach } from "../terms.ts";

export interface Claim extends Instruction {
  /** The parts of the project that its file is for, going by the file's folder or its `paths:`. */
  home: Reach;
}

export interface Clash<Member extends Claim = Claim> {
  a: Member;
  b: Member;
  /** True if the wording leaves no doubt that they conflict wherever both apply. */
  isCertain: boolean;
  /** True if they only share some words, which on real text is mostly by chance. */
  isFaint?: boolean;
  /** What they disagree on, if that is not simply whether to do it. */
  on?: string | undefined;
}

/** Whether the sentence is short enough to compare loosely. Long sentences often share words by chance. */
export function isBrief({ sentence }: Pick<Instruction, "sentence">): boolean {
  return sentence.text.length <= 140;
}

/**
 * Returns those of `terms` that show `claim` to be about something else than `other`. It leaves out the terms in the
 * other's context, an unknown verb, the X of "in any X", and one word that may translate one of the other's.
 */
export function distinguishingTerms(terms: readonly string[], claim: Claim, other: Claim): string[] {
  const { words } = claim;
  const start = words.findIndex(isContent);
  const languageOf = (of: Claim): number => Math.max(...of.words.map(({ language = 0 }) => language));
  let untranslated =
    languageOf(claim) === languageOf(other) ? 0 : Math.min(without(other.terms, claim.terms).length, 1);
  const shared = claim.terms.length - without(claim.terms, other.terms).length;
  const isLoose = (word: (typeof words)[number] | undefined, index: number): boolean => {
    const isOwnVerb =
      index === start &&
      word?.isKnown === false &&
      word.meaning === claim.action &&
      other.action === undefined &&
      words
        .slice(index + 1)
        .some((each) => each.isKnown === false && isContent(each) && other.terms.includes(each.meaning));
    const isAny = index > start + 1 && is(words[index - 1], "any") && has(words[index - 2], "place");
    const hasUnknown =
      word?.isKnown === false ||
      other.words.some((each) => each.isKnown === false && isContent(each) && !claim.terms.includes(each.meaning));
    return (
      isOwnVerb ||
      isAny ||
      (shared > 1 && word?.kind === "word" && !word.isCapitalised && hasUnknown && untranslated-- > 0)
    );
  };
  return without(terms, other.context).filter((term) => {
    const index = words.findIndex(({ meaning }) => meaning === term);
    return !isLoose(words[index], index);
  });
}

/** Whether each has a label that the other does not mention, as "Views:" and "Services:" have. */
export function areForOtherThings(a: Claim, b: Claim): boolean {
  return without(a.label, [...b.label, ...b.terms]).length > 0 && without(b.label, [...a.label, ...a.terms]).length > 0;
}

export function areInOneList({ sentence: a }: Claim, { sentence: b }: Claim): boolean {
  return (
    a.span.file === b.span.file &&
    a.form === b.form &&
    a.form !== "prose" &&
    a.introductions.join() === b.introductions.join()
  );
}

/**
 * Whether the two are entries of one list or table that enumerates values, such as "Node 20" and "Node 22". One setting
 * that is given twice is no enumeration.
 */
export function areEnumerated(a: Claim, b: Claim): boolean {
  const isItem = ({ polarity, label, remarks }: Claim): boolean =>
    polarity === "is" && (!label.length || remarks.length > 0);
  return (a.sentence.form === "cell" || (isItem(a) && isItem(b))) && areInOneList(a, b);
}

export function isSubset(terms: readonly string[], of: readonly string[]): boolean {
  return terms.every((term) => of.includes(term));
}

export function without(terms: readonly string[], others: readonly string[] | ReadonlySet<string>): string[] {
  return "has" in others ? terms.filter((term) => !others.has(term)) : terms.filter((term) => !others.includes(term));
}

/**
 * Whether two claims apply in the same case. "apart" means that they do not, "unsure" that one may be meant as a
 * special case of the other, and "unlikely" that their headings speak of different things.
 */
export function overlapOf(a: Claim, b: Claim): "together" | "unsure" | "unlikely" | "apart" {
  if (areOtherColumns(a, b) || areOtherBranches(a, b) || (isAboutItsText(a) && isAboutItsText(b))) return "apart";
  const valuesIn = (reach: Reach, dimension: string): string[] =>
    [...reach].filter((entry) => entry.startsWith(dimension));
  const overlap = (these: string[], those: string[]): boolean =>
    these.some((one) => those.some((other) => `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`)));
  let verdict: "together" | "unsure" = a.sentence.isOneOfValues || b.sentence.isOneOfValues ? "unsure" : "together";

  for (const dimension of new Set([...a.reach, ...b.reach].map((entry) => entry.slice(0, entry.indexOf(":") + 1)))) {
    const [ofA = [], ofB = []] = [a, b].map(({ reach, home }) =>
      valuesIn(reach, dimension).length ? valuesIn(reach, dimension) : valuesIn(home, dimension),
    );
    if (ofA.length && ofB.length) {
      if (!overlap(ofA, ofB)) return "apart";
      continue;
    }
    const [narrow, wide] = ofA.length ? [a, b] : [b, a];
    // A nested file's heading only repeats where the file is.
    if (overlap([...ofA, ...ofB], valuesIn(narrow.home, dimension))) verdict = "unsure";
    // The narrower claim may be meant as an exception to the wider one.
    else if (isException([...ofA, ...ofB], wide)) return "apart";
    else verdict = "unsure";
  }

  const [onlyA, onlyB] = [
    without(without(a.topics, b.topics), [...a.terms, ...b.terms]),
    without(without(b.topics, a.topics), [...a.terms, ...b.terms]),
  ];
  if (!onlyA.length || !onlyB.length) return verdict;
  // The same label under two headings is a template that is filled in for two things.
  // And headings that differ in one of their words, such as "Debug builds" and "Release builds", name two cases.
  const isTemplate = a.label.length > 0 && isSubset(a.label, b.label);
  const [headingA, headingB] = [a, b].map(({ sentence }) =>
    termsOf(wordsOf(sentence.introductions.at(-1) ?? sentence.title)),
  );
  return isTemplate || headingA?.some((term) => headingB?.includes(term)) ? "apart" : "unlikely";
}

/**
 * Whether the two are cells under different column headings. These are about different things, even in rows of one
 * name.
 */
function areOtherColumns(a: Claim, b: Claim): boolean {
  if (![a, b].every(({ sentence, labelWords }) => sentence.form === "cell" && labelWords.length)) return false;
  const [ofA, ofB] = [a, b].map(({ sentence }) =>
    wordsOf(sentence.caption ?? "")
      .filter(({ kind }) => kind !== "punctuation")
      .map(({ meaning }) => meaning)
      .sort()
      .join(),
  );
  return ofA !== ofB;
}

/** Whether the claim is a field such as "Priority: high", which each document fills in for itself. */
function isAboutItsText({ polarity, label, sentence }: Claim): boolean {
  const isOwnVersion = label[0] === "version" && !sentence.introductions.length;
  return polarity === "is" && label.length === 1 && (isOwnVersion || isSubset(label, meaningsOf(DOCUMENT_FIELDS)));
}

/** Whether each stands below its own heading or introduction that sets a condition. */
function areOtherBranches(a: Claim, b: Claim): boolean {
  const isBranch = ({ isConditional, occasion }: Claim): boolean => isConditional && !occasion.length;
  return isBranch(a) && isBranch(b) && a.sentence.introductions.join() !== b.sentence.introductions.join();
}

/** Whether an instruction for these places reads as an exception to one that names none. */
function isException(places: string[], { isUniversal, terms }: Claim): boolean {
  const isSpecial = (entry: string): boolean => /^(folder:|environment:(?!development|ci))/.test(entry);
  return (
    !isUniversal && places.some((entry) => isSpecial(entry) && !terms.includes(entry.slice(entry.indexOf(":") + 1)))
  );
}
