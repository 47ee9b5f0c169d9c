// Two different picks for one job.
import { cached, groupBy } from "../../support/collections.ts";
import type { Choice } from "../data/choices.ts";
import type { Instruction } from "../instruction.ts";
import { has, meaningsOf, type Word } from "../lexicon.ts";
import { isContent, reachOf } from "../terms.ts";
import { isBrief, isSubset, without, type Claim, type Clash } from "./claim.ts";
import { TermIndex } from "./term-index.ts";

export interface Pick {
  choice: Choice;
  value: string;
  /** What else the instruction speaks of. */
  subject: string[];
}

/** A longer sentence describes something, and only mentions the value. */
const LONGEST_SUBJECT = 3;

export function pickReader(choices: readonly Choice[]): (instruction: Instruction) => Pick[] {
  const spellings = choices.flatMap((choice) =>
    choice.values.flatMap((value) =>
      value.split("|").map((spelling) => ({ choice, value, terms: meaningsOf(spelling) })),
    ),
  );
  const byFirstTerm = groupBy(spellings, ({ terms }) => terms[0]);
  const topics = new Map<Choice, string[]>();

  return (instruction) => {
    const { polarity, words, terms, label, context, isConditional, sentence, reach, action } = instruction;
    if (
      (polarity !== "do" && polarity !== "is") ||
      isConditional ||
      !isBrief(instruction) ||
      sentence.form === "command" ||
      words.some((word) => has(word, "or"))
    )
      return [];
    const content = words.filter(isContent);
    const sequence = content.flatMap(partsOf);
    const isNear = (term: string, index: number): boolean =>
      sequence.slice(Math.max(index - 2, 0), index + 3).includes(term);
    const found = sequence.flatMap((term, index) =>
      (byFirstTerm.get(term) ?? []).filter((spelling) => spelling.terms.every((part) => isNear(part, index))),
    );

    return [...groupBy(found, ({ choice }) => choice)].flatMap(([choice, matches]): Pick[] => {
      const topic = cached(topics, choice, () => meaningsOf(choice.topic ?? ""));
      const [match] = matches;
      if (!match || matches.some(({ value }) => value !== match.value)) return [];
      if (action && choice.needs !== "subject" && ![...topic, ...match.terms].includes(action)) return [];
      const hasWord = (meaning: string): boolean =>
        content.some(
          (word) =>
            word.meaning === meaning &&
            word.kind !== "number" &&
            !(word.isCapitalised && choice.needs === "topic") &&
            !partsOf(word).some((part) => match.terms.includes(part)),
        );
      const places = content
        .filter((word) =>
          [...reachOf([word, word])].some(
            (entry) => reach.has(entry) && (choice.needs !== "subject" || entry.startsWith("language:")),
          ),
        )
        .map(({ meaning }) => meaning);
      const own = without(
        [...terms.filter(hasWord), ...(sentence.form === "prose" && !label.length ? [] : label)],
        [...topic, ...places],
      );
      // Files are too general a word to compare by, unless they are the thing that is named.
      if (
        !own.length &&
        choice.needs === "subject" &&
        (content.some(({ meaning }) => meaning === "file") || /file|archivo|fichero/i.test(sentence.text))
      )
        own.push("file");
      const nearby = [...terms, ...label, ...(own.length ? [] : context)];
      const isBare =
        !own.length &&
        content.filter(({ kind }) => kind !== "number").length === 2 &&
        polarity === "do" &&
        choice.isPlainAlone === true;
      if (choice.needs === "topic" && !isBare && !without(nearby, match.terms).some((term) => topic.includes(term)))
        return [];
      // "`main` is the released branch" says what a value is, and picks nothing.
      if (own.length && content[0]?.meaning === match.terms[0] && has(words[1], "copula")) return [];
      // "Built with Vite" in a list of what the project has is no instruction unless it names the job.
      if (
        polarity === "is" &&
        !choice.needs &&
        match.terms.length === 1 &&
        !nearby.some((term) => topic.includes(term))
      )
        return [];
      return own.length > LONGEST_SUBJECT || (choice.needs === "subject" && !own.length)
        ? []
        : [{ choice, value: match.value, subject: [...new Set(own)] }];
    });
  };
}

/** `export default` and `unittest.TestCase` name their values inside a code span. A command does not: see commands.ts. */
function partsOf({ kind, text, meaning }: Word): string[] {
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
        if (a.value === b.value) continue;
        const [shorter, longer] = a.subject.length <= b.subject.length ? [a, b] : [b, a];
        const extra = without(without(longer.subject, shorter.subject), shorter.claim.context);
        // One more word may be a detail. With a subject of its own, it may as well be another thing.
        if (
          !isSubset(shorter.subject, longer.subject) ||
          extra.length > (choice.needs === "subject" && !shorter.claim.isUniversal && !longer.claim.isUniversal ? 0 : 1)
        )
          continue;
        // "Open the PR against main" under "Hotfixes" has a subject too.
        if (
          extra.length &&
          without(shorter.claim.topics, [
            ...longer.claim.context,
            ...longer.claim.terms,
            ...shorter.claim.terms,
            ...meaningsOf(choice.topic ?? ""),
          ]).length
        )
          continue;
        const areOrders = [a, b].every(({ claim }) => claim.polarity === "do" && !claim.isQualified);
        yield {
          a: a.claim,
          b: b.claim,
          on: choice.name,
          isCertain: areOrders && longer.subject.length === shorter.subject.length,
        };
      }
    }
  }
}
