// Finds two tools for one job that no table lists: "all jobs run on Celery", "use Dramatiq for every job".
import { FRAME_VERBS } from "../data/meanings.ts";
import { anyHas, has, is, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, isLight, termsOf } from "../terms.ts";
import type { Pick } from "./choices.ts";
import { areInOneList, distinguishingTerms, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

interface Assignment<Member> {
  claim: Member;
  /** The meanings of the name. */
  name: string[];
  isPath: boolean;
  /** True if the name is not in a code span. */
  isPlain: boolean;
  /** True if the name is capitalised or is the value of a label. Any other unknown word is less surely a name. */
  isProper: boolean;
  job: string[];
  /** True if the claim leaves no room for a second tool: it says "all", "always" or "only", or gives a label's value. */
  isExclusive: boolean;
}

const LONGEST_SENTENCE = 100;
/** Every word of a language that we cannot read would pass for a name. */
const OTHER_SCRIPT = /[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]/;

export function* rivalNames<Member extends Claim>(
  claims: readonly Member[],
  picksOf: (claim: Claim) => Pick[],
): Iterable<Clash<Member>> {
  const assignments = claims
    .filter(mayAssign)
    .flatMap((claim) => assignmentOf(claim) ?? [])
    // A naming case or a language is a trait of the thing, and no rival to the tool that makes it.
    .filter(({ claim }) => !picksOf(claim).some(({ choice }) => choice.needs === "subject"));
  const index = new TermIndex(assignments, ({ job }) => job);
  for (const a of assignments) {
    for (const b of index.candidates(a.job))
      if (areOtherNames(a, b) && !complementEachOther(a.claim, b.claim) && competeForJob(a, b))
        yield { a: a.claim, b: b.claim, on: "what to use", isCertain: false, isFaint: true };
  }
}

function areOtherNames(a: Assignment<Claim>, b: Assignment<Claim>): boolean {
  const areAlike = (one: string, other: string): boolean =>
    one === other || (a.isPath && (one.includes(other) || other.includes(one)));
  // "Use Mercurial (`hg`)" gives two names of one thing.
  const isAlias = isSubset(a.name, b.claim.remarks) || isSubset(b.name, a.claim.remarks);
  return a.isPath === b.isPath && !isAlias && !a.name.some((one) => b.name.some((other) => areAlike(one, other)));
}

/** Whether the two add to each other, as neighbours in one list or table do, or one label's values in several sections. */
function complementEachOther(a: Claim, b: Claim): boolean {
  // At the head of two documents, such a label describes each of them.
  const areHeaders = [a, b].every(({ sentence }) => !sentence.introductions.length && sentence.form === "prose");
  const isTemplate =
    (a.sentence.span.file === b.sentence.span.file || areHeaders) &&
    a.label.length > 0 &&
    a.label.join() === b.label.join();
  return isTemplate || (areInOneList(a, b) && a.label.length > 0 === b.label.length > 0);
}

function competeForJob(a: Assignment<Claim>, b: Assignment<Claim>): boolean {
  const shared = a.job.length - without(a.job, b.job).length;
  if (a.isPlain !== b.isPlain && shared < 2) return false;
  const extra =
    distinguishingTerms(without(a.job, b.job), a.claim, b.claim).length +
    distinguishingTerms(without(b.job, a.job), b.claim, a.claim).length;
  const isExclusive = a.isExclusive || b.isExclusive;
  const areProper = a.isProper && b.isProper;
  if (!extra) return isExclusive || (shared > 1 && areProper);
  // Two labels that differ name two things.
  return extra === 1 && areProper && isExclusive && !(a.claim.label.length && b.claim.label.length);
}

function mayAssign({ words, polarity, label, remarks, sentence, isOpen, isConditional }: Claim): boolean {
  if ((polarity !== "do" && polarity !== "is") || isOpen || isConditional || remarks.length > 1) return false;
  if (sentence.form === "command" || sentence.text.length > LONGEST_SENTENCE) return false;
  const isUnlabelledOrField = !label.length || sentence.form === "cell" || /^[^`@\d:]+:/.test(sentence.text);
  return isUnlabelledOrField && !anyHas(words, "or", "and", "relative") && !OTHER_SCRIPT.test(sentence.text);
}

function assignmentOf<Member extends Claim>(claim: Member): Assignment<Member> | undefined {
  const { words, label, occasion, sentence, isUniversal, remarks } = claim;
  const isValue = label.length > 0 && words.filter(isContent).length <= 2;
  const name = nameIn(claim, isValue);
  const first = name[0];
  if (!first || name.length > 3 || isDescription(name)) return undefined;
  const isCode = first.kind === "code";
  // The same thing can be said by two commands.
  if (isCode && !/^[\w./<>-]+$/.test(first.text)) return undefined;
  const rest = words.filter((word) => !name.includes(word));
  const terms = termsOf(rest);
  const job = without(
    [...new Set([...terms, ...occasion, ...(terms.length > 1 ? [] : label)])],
    meaningsOf(FRAME_VERBS),
  );
  if (!job.length || job.length > 5 || rest.some(({ kind }) => kind === "code" || kind === "number")) return undefined;
  const isPath = isCode && first.text.includes("/");
  return {
    claim,
    name: name.map(({ meaning }) => meaning),
    isPath,
    isProper: isValue || first === words[0] || first.isCapitalised || (isCode && !isPath),
    isPlain: !isCode,
    job,
    isExclusive:
      isUniversal ||
      (isValue && first.kind === "word" && !remarks.length && !sentence.text.includes(",")) ||
      words.some((word) => has(word, "must") || is(word, "only") || is(word, "sole")),
  };
}

/** The words that name a tool, if any. `isValue` is true if the claim is a label's value, as in "Queue: Celery". */
function nameIn({ words, isUniversal }: Claim, isValue: boolean): Word[] {
  const opensWithName = isValue || (isUniversal && has(words[1], "copula") && has(words[2], "article"));
  const start = words.findLastIndex(
    (word, index) =>
      mayBeName(word, isValue || !index || index === words.length - 1) &&
      (index ? mayPrecedeName(words[index - 1]) : opensWithName),
  );
  const first = words[start];
  if (!first) return [];
  const continues = (word: Word): boolean =>
    first.kind === "word" && word.kind === "word" && isContent(word) && !is(word, "adverb");
  const end = words.findIndex((word, index) => index > start && !continues(word));
  if (end < 0) return words.slice(start);
  const isInPassing = start > 0 && !first.isCapitalised && first.kind !== "code" && words.slice(end).some(isContent);
  return isInPassing ? [] : words.slice(start, end);
}

/** Whether the words describe something and name no tool, as "short names" and "N/A" do. */
function isDescription(name: Word[]): boolean {
  const last = name.at(-1);
  const endsInPlainWord = name.length > 1 && last?.isKnown === true && !last.isCapitalised;
  return endsInPlainWord || name.every((word) => word.isKnown || is(word, "blank"));
}

function mayBeName(word: Word, isValue: boolean): boolean {
  return (
    word.kind === "code" ||
    (word.kind === "word" &&
      isContent(word) &&
      (word.isCapitalised === true || (!word.isKnown && (isValue || /[\d_]/.test(word.text)))))
  );
}

/** Whether a name can follow this word: "with X", "on X", "use X", "is X". */
function mayPrecedeName(word: Word | undefined): boolean {
  return has(word, "instrument", "copula") || isLight(word);
}
