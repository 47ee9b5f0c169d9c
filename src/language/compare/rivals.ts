// Two names for one job, where no table knows them: "all jobs run on Celery", "use Dramatiq for every job".
import { FRAME_VERBS } from "../data/meanings.ts";
import { anyHas, has, is, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, isLight, termsOf } from "../terms.ts";
import type { Pick } from "./choices.ts";
import { areInOneList, distinguishing, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

interface Assignment<Member> {
  claim: Member;
  /** The meanings of the name. */
  name: string[];
  isPath: boolean;
  /** It is not in a code span. */
  isPlain: boolean;
  /** It is capitalised, or fills in a label. Any other unknown word is less surely a name. */
  isProper: boolean;
  job: string[];
  /** It says "all", "always" or "only", or fills in a label. */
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
    .flatMap((claim) => assignmentOf(claim) ?? [])
    // A naming case or a language is a trait of the thing, and no rival to the tool that makes it.
    .filter(({ claim }) => !picksOf(claim).some(({ choice }) => choice.needs === "subject"));
  const index = new TermIndex(assignments, ({ job }) => job);
  for (const a of assignments) {
    for (const b of index.candidates(a.job)) {
      if (
        a.isPath !== b.isPath ||
        a.name.some((one) =>
          b.name.some((other) => one === other || (a.isPath && (one.includes(other) || other.includes(one)))),
        ) ||
        areOneList(a.claim, b.claim)
      )
        continue;
      if (isForm(a.claim, b.claim) || isAlias(a, b) || isAlias(b, a)) continue;
      const shared = a.job.length - without(a.job, b.job).length;
      const [onlyA, onlyB] = [
        distinguishing(without(a.job, b.job), a.claim, b.claim),
        distinguishing(without(b.job, a.job), b.claim, a.claim),
      ];
      const extra = onlyA.length + onlyB.length;
      // Two labels that differ name two things.
      if (extra && a.claim.label.length && b.claim.label.length) continue;
      if (a.isPlain !== b.isPlain && shared < 2) continue;
      const isSameJob =
        extra === 0 || (extra === 1 && a.isProper && b.isProper && (shared > 1 || a.isExclusive || b.isExclusive));
      if (isSameJob && (a.isExclusive || b.isExclusive || (shared > 1 && !extra && a.isProper && b.isProper)))
        yield { a: a.claim, b: b.claim, on: "what to use", isCertain: false };
    }
  }
}

function assignmentOf<Member extends Claim>(claim: Member): Assignment<Member> | undefined {
  const { words, polarity, label, occasion, sentence, isOpen, isConditional, isUniversal } = claim;
  if (
    (polarity !== "do" && polarity !== "is") ||
    isOpen ||
    isConditional ||
    sentence.form === "command" ||
    sentence.text.length > LONGEST_SENTENCE
  )
    return undefined;
  if (anyHas(words, "or", "and", "relative") || claim.remarks.length > 1) return undefined;
  const isField = sentence.form === "cell" || /^[^`@\d:]+:/.test(sentence.text);
  if ((label.length && !isField) || OTHER_SCRIPT.test(sentence.text)) return undefined;
  const isValue = words.filter(isContent).length <= 2 && label.length > 0;
  const start = words.findLastIndex(
    (word, index) =>
      mayBeName(word, isValue || !index || index === words.length - 1) &&
      (introduces(words[index - 1]) ||
        (isValue && !index) ||
        (!index && has(words[1], "copula") && has(words[2], "article") && isUniversal)),
  );
  const first = words[start];
  if (!first) return undefined;
  const end = words.findIndex(
    (word, index) =>
      index > start && !(first.kind === "word" && word.kind === "word" && isContent(word) && !is(word, "adverb")),
  );
  const name = words.slice(start, end < 0 ? undefined : end);
  const rest = words.filter((word) => !name.includes(word));
  const job = without(
    [...new Set([...termsOf(rest), ...occasion, ...(termsOf(rest).length > 1 ? [] : label)])],
    meaningsOf(FRAME_VERBS),
  );
  if (words.slice(start + name.length).some(isContent) && start > 0 && !first.isCapitalised && first.kind !== "code")
    return undefined;
  if (
    name.length > 3 ||
    isDescription(name) ||
    !job.length ||
    job.length > 5 ||
    rest.some(({ kind }) => kind === "code" || kind === "number")
  )
    return undefined;
  const isExclusive =
    isUniversal ||
    (isValue && first.kind === "word" && !claim.remarks.length && !sentence.text.includes(",")) ||
    words.some((word) => has(word, "must") || is(word, "only") || is(word, "sole"));
  // The same thing can be said by two commands, and "see `a.md`" says nothing.
  const isCode = first.kind === "code";
  return isCode && !/^[\w./<>-]+$/.test(first.text)
    ? undefined
    : {
        claim,
        name: name.map(({ meaning }) => meaning),
        isPath: isCode && first.text.includes("/"),
        isProper: isValue || !start || first.isCapitalised === true || (isCode && !first.text.includes("/")),
        isPlain: !isCode,
        job,
        isExclusive,
      };
}

/** "Short names" and "N/A" name no tool. */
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

/** "with X", "on X", "use X", "is X". */
function introduces(word: Word | undefined): boolean {
  return has(word, "instrument", "copula") || (word !== undefined && isLight(word));
}

/** One label, filled in for several sections of a file. */
function isForm(a: Claim, b: Claim): boolean {
  return a.sentence.span.file === b.sentence.span.file && a.label.length > 0 && a.label.join() === b.label.join();
}

/** "Use Mercurial (`hg`)". */
function isAlias(a: Assignment<Claim>, b: Assignment<Claim>): boolean {
  return isSubset(a.name, b.claim.remarks);
}

/** Neighbours in one list or table add to each other. */
function areOneList(a: Claim, b: Claim): boolean {
  return areInOneList(a, b) && a.label.length > 0 === b.label.length > 0;
}
