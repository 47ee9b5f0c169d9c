// Finds two different values for one of the choices in data/choices.ts, such as the package manager.
import { groupBy } from "../../support/collections.ts";
import type { Choice } from "../data/choices.ts";
import type { Instruction } from "../instruction.ts";
import { anyHas, has, meaningsOf, wordsOf, type Word } from "../lexicon.ts";
import { isContent, partsNamed } from "../terms.ts";
import { areEnumerated, isBrief, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

export interface Pick {
  choice: Choice;
  value: string;
  /** What else the instruction speaks of. */
  subject: string[];
}

/** The most terms that a subject may have. A sentence with more describes something, and only mentions the value. */
const LONGEST_SUBJECT = 3;

interface Spelling {
  choice: Choice;
  value: string;
  terms: readonly string[];
}

/** An instruction that names just one value of a choice. */
interface Mention extends Spelling {
  instruction: Instruction;
  content: Word[];
  topic: readonly string[];
}

export function pickReader(choices: readonly Choice[]): (instruction: Instruction) => Pick[] {
  const byFirstTerm = spellingsOf(choices);
  return (instruction) => {
    if (!mayPick(instruction)) return [];
    const found = spellingsIn(instruction.words, byFirstTerm);
    if (!found.length) return [];
    const content = instruction.words.filter(isContent);
    return [...groupBy(found, ({ choice }) => choice).values()].flatMap(([first, ...others]) => {
      if (!first || others.some(({ value }) => value !== first.value)) return [];
      return pickOf({ ...first, instruction, content, topic: meaningsOf(first.choice.topic ?? "") }) ?? [];
    });
  };
}

function spellingsOf(choices: readonly Choice[]): Map<string | undefined, Spelling[]> {
  const spellings: Spelling[] = [];
  for (const choice of choices)
    for (const value of choice.values)
      value.split("|").forEach((spelling) => spellings.push({ choice, value, terms: meaningsOf(spelling) }));
  return groupBy(spellings, ({ terms }) => terms[0]);
}

function mayPick(instruction: Instruction): boolean {
  const { polarity, isConditional, sentence, words } = instruction;
  const isGiven = (polarity === "do" || polarity === "is") && !isConditional;
  return isGiven && isBrief(instruction) && sentence.form !== "command" && !anyHas(words, "or");
}

/**
 * The values that the words name. A value's words may come in any order, as in other languages, but not across an
 * "and".
 */
function spellingsIn(words: Word[], byFirstTerm: Map<string | undefined, Spelling[]>): Spelling[] {
  const sequence: string[] = [];
  words.forEach((word) => {
    if (isContent(word)) sequence.push(...meaningsIn(word));
    else if (has(word, "and")) sequence.push("", "");
  });
  const found: Spelling[] = [];
  sequence.forEach((term, index) =>
    byFirstTerm.get(term)?.forEach((spelling) => {
      if (isSubset(spelling.terms, sequence.slice(Math.max(index - 2, 0), index + 3))) found.push(spelling);
    }),
  );
  return found;
}

function pickOf(mention: Mention): Pick | undefined {
  const { choice, value, terms, topic, instruction, content } = mention;
  const { action, words } = instruction;
  if (action && choice.needs !== "subject" && !topic.includes(action) && !terms.includes(action)) return undefined;
  const subject = subjectOf(mention);
  // "`main` is the released branch" says what a value is, and picks nothing.
  if (subject.length && content[0]?.meaning === terms[0] && has(words[1], "copula")) return undefined;
  if (subject.length > LONGEST_SUBJECT || !namesJob(mention, subject)) return undefined;
  return { choice, value, subject: [...new Set(subject)] };
}

/** The terms other than the value, the job, and the part of the project that it is for. */
function subjectOf({ choice, terms: named, topic, instruction, content }: Mention): string[] {
  const { terms, label, sentence, reach } = instruction;
  const others = content.filter(
    (word) =>
      word.kind !== "number" &&
      !(word.isCapitalised && choice.needs === "topic") &&
      !meaningsIn(word).some((part) => named.includes(part)),
  );
  const isPlace = (word: Word): boolean =>
    partsNamed([word]).some((part) => reach.has(part) && (choice.needs !== "subject" || part.startsWith("language:")));
  const subject = without(
    [...terms.filter((term) => others.some(({ meaning }) => meaning === term)), ...label],
    [...topic, ...content.filter(isPlace).map(({ meaning }) => meaning)],
  );
  if (subject.length || choice.needs !== "subject") return subject;
  // "File" is too general to be a term, but it is the subject if there is no other.
  return wordsOf(sentence.text).some(({ meaning }) => meaning === "file") ? ["file"] : [];
}

function namesJob({ choice, terms: named, topic, instruction, content }: Mention, subject: string[]): boolean {
  const { polarity, terms, label, context } = instruction;
  if (choice.needs === "subject") return subject.length > 0;
  const nearby = [...terms, ...label, ...(subject.length ? [] : context)];
  const hasTopic = (among: string[]): boolean => among.some((term) => topic.includes(term));
  // "Built with Vite" in a list of what the project has is no instruction unless it names the job.
  if (!choice.needs) return polarity === "do" || named.length > 1 || hasTopic(nearby);
  const isAlone = polarity === "do" && !subject.length && content.filter(({ kind }) => kind !== "number").length === 2;
  return (isAlone && choice.isPlainAlone === true) || hasTopic(without(nearby, named));
}

/**
 * The meanings in a word. Code such as `export default` or `unittest.TestCase` has several. Commands are left to
 * commands.ts.
 */
function meaningsIn({ kind, text, meaning }: Word): readonly string[] {
  return kind === "code" && /^(export default|[a-z]+[.(][\w,)]+)$/.test(text) && !/\.\w{2,4}$/.test(text)
    ? meaningsOf(text.replace(/\W/g, " "))
    : [meaning];
}

export function* differingPicks<Member extends Claim>(
  claims: readonly Member[],
  picksOf: (claim: Claim) => Pick[],
): Iterable<Clash<Member>> {
  const picks = claims.flatMap((claim) => (claim.isOpen ? [] : picksOf(claim).map((pick) => ({ ...pick, claim }))));
  for (const [choice, ofChoice] of groupBy(picks, (pick) => pick.choice)) {
    const index = new TermIndex(ofChoice, ({ subject }) => (subject.length ? subject : [""]));
    for (const a of ofChoice) {
      for (const b of new Set([...index.candidates(a.subject), ...index.candidates([""])])) {
        if (a.value === b.value || areEnumerated(a.claim, b.claim) || !areForOneThing(a, b)) continue;
        const areOrders = [a, b].every(({ claim }) => claim.polarity === "do" && !claim.isQualified);
        yield {
          a: a.claim,
          b: b.claim,
          on: choice.name,
          isCertain: areOrders && a.subject.length === b.subject.length,
          // A statement with figures or remarks mentions the value in passing.
          isFaint: [a, b].some(({ claim }) => claim.polarity === "is" && claim.remarks.length > 1),
        };
      }
    }
  }
}

function areForOneThing(a: Pick & { claim: Claim }, b: Pick & { claim: Claim }): boolean {
  const [shorter, longer] = a.subject.length <= b.subject.length ? [a, b] : [b, a];
  if (!isSubset(shorter.subject, longer.subject)) return false;
  const extra = without(without(longer.subject, shorter.subject), shorter.claim.context);
  if (!extra.length) return true;
  // One extra word may be a detail. But where the choice is made for each thing, that word may name another thing.
  if (extra.length > 1 || (a.choice.needs === "subject" && !a.claim.isUniversal && !b.claim.isUniversal)) return false;
  // "Open the PR against main" under "Hotfixes" has a subject too.
  const said = [...longer.claim.context, ...a.claim.terms, ...b.claim.terms, ...meaningsOf(a.choice.topic ?? "")];
  return isSubset(shorter.claim.topics, said);
}
