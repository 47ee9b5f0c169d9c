// One order, ban or statement, with all that the comparisons need to know of it.
import type { Clause } from "./clauses.ts";
import { actionOf, removingVerb, type Polarity } from "./grammar.ts";
import { has, wordsOf, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import type { Setting } from "./setting.ts";
import { isContent, reachOf, termsOf, topicsOf, type Reach } from "./terms.ts";

export interface Instruction {
  sentence: Sentence;
  polarity: Polarity;
  /** The verb, unless it only says that the object is there. */
  action: string | undefined;
  words: Word[];
  /** The meanings of its action, object and qualifiers. */
  terms: string[];
  /** Meanings nearby, which can explain it but are not what it says. */
  context: ReadonlySet<string>;
  /** The meanings of the phrases that say when or where it holds. */
  occasion: string[];
  /** The meanings of what follows it after a comma or in parentheses. */
  remarks: string[];
  /** The meanings of its label, or of the first cell of its row. */
  label: string[];
  labelWords: Word[];
  /** The particular things that its headings name. */
  topics: string[];
  reach: Reach;
  /** For the loser of a preference, the terms of the winner. */
  preferred?: string[] | undefined;
  isUniversal: boolean;
  /** It is the "not npm" of "use pnpm, not npm", and says no more than that sentence needs. */
  isContrast: boolean;
  /** It starts with where or when it holds: "In tests, …". */
  isQualified: boolean;
  /** It holds only if something is the case. */
  isConditional: boolean;
  /** Its condition is one of the sentence itself, and does not say "only". */
  isOnOccasion: boolean;
  /** It has an exception, or leaves room for one. */
  isOpen: boolean;
}

export function instructionOf(
  sentence: Sentence,
  setting: Setting,
  label: Word[],
  clause: Clause,
  isBan = false,
): Omit<Instruction, "polarity"> {
  const { conditions, remarks, completes } = clause;
  // "Skip X" has been read as a ban on X.
  const removal = removingVerb(clause.words);
  const own = clause.words.filter((word) => word !== removal);
  const isPartial =
    !termsOf(own).length || own.slice(0, own.findIndex(isContent) + 2).some((word) => has(word, "pronoun"));
  const previous = sentence.form === "cell" ? [] : wordsOf(sentence.previous ?? "");
  // In "`a.lock`: never edit by hand", the label is the object.
  const words = [...(isPartial || (isBan && label.length === 1 && label[0]?.kind === "code") ? label : []), ...own];
  const around = [...conditions, ...label, ...(completes?.words ?? [])];
  const carriesOver =
    has(previous[0], "condition", "place") || /^\*\*[^*]+:/.test(sentence.previous ?? "") ? previous.slice(0, 4) : [];
  const all = [...own, ...conditions, ...remarks];
  return {
    sentence,
    action: actionOf(own),
    words,
    terms: termsOf(isBan ? [...words, ...conditions] : words),
    occasion: termsOf(conditions),
    context: new Set(termsOf([...around, ...remarks, ...setting.words, ...wordsOf(sentence.title)])),
    remarks: termsOf(remarks),
    label: termsOf(label),
    labelWords: label,
    topics: [...setting.topics, ...topicsOf(label)],
    reach: new Set([
      ...setting.reach,
      ...[conditions, label, label.length ? [] : carriesOver].flatMap((part) => [...reachOf(part)]),
      ...[words, completes?.words ?? []].flatMap((part) => [...reachOf(part, { isSentence: true })]),
    ]),
    isOnOccasion:
      !setting.isConditional &&
      ![...own, ...conditions, ...label].some(
        (word) => has(word, "condition") && /only|solo|unica|otherwise|cas[eo]/.test(word.text),
      ),
    isContrast: completes !== undefined,
    isQualified: conditions.length > 0,
    isUniversal: all.some((word) => has(word, "universal")),
    isConditional:
      setting.isConditional ||
      [...own, ...conditions, ...label].some((word) => has(word, "condition") || (isBan && has(word, "occasion"))),
    // What ends with a colon is completed by the list below it.
    isOpen:
      clause.hasException ||
      /:[*_]*$/.test(sentence.text) ||
      all.some((word) => has(word, "hedge")) ||
      (isPartial && !label.length),
  };
}
