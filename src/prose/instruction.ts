// One order, ban or statement, with all that the comparisons need to know of it.
import type { Clause } from "./clauses.ts";
import { actionOf, removingVerb, type Polarity } from "./grammar.ts";
import { anyHas, anyIs, has, wordsOf, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import { isBanWord } from "./segments.ts";
import type { Setting } from "./setting.ts";
import { isContent, partsNamed, termsOf, topicsOf, type Reach } from "./terms.ts";

export interface Instruction {
  sentence: Sentence;
  polarity: Polarity;
  /** The meaning of its verb. Undefined if it has none, or a light one such as "use". */
  action: string | undefined;
  words: Word[];
  /** The meanings of its action, object and qualifiers. */
  terms: string[];
  /**
   * The meanings in its headings, label, conditions and remarks. They can explain a term, but are not compared
   * themselves.
   */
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
  /** If this is the option that a preference turns down, the terms of the preferred option. */
  preferred?: string[] | undefined;
  isUniversal: boolean;
  /** True for the "not npm" of "use pnpm, not npm", which is no general ban. */
  isContrast: boolean;
  /** True if it has a phrase that says where or when it applies: "In tests, …". */
  isQualified: boolean;
  /** True if it applies only under a condition, its own or its heading's. */
  isConditional: boolean;
  /** True unless a heading sets a condition for it, or it says "only if". */
  isOnOccasion: boolean;
  /** True if it has an exception, or leaves room for one with a word such as "usually". */
  isOpen: boolean;
}

/** What the clauses of one sentence share. */
export interface Frame {
  sentence: Sentence;
  setting: Setting;
  label: Word[];
}

export function instructionOf(frame: Frame, clause: Clause, polarity: Polarity): Instruction {
  const { sentence, setting, label } = frame;
  const { conditions, remarks, completes } = clause;
  const isBan = polarity === "never";
  // "Skip X" has been read as a ban on X.
  const removal = removingVerb(clause.words);
  const own = removal ? clause.words.filter((word) => word !== removal) : clause.words;
  const isPartial =
    !own.some(({ role }) => role === "term") || anyHas(own.slice(0, own.findIndex(isContent) + 2), "pronoun");
  // In "`a.lock`: never edit by hand", the label is the object.
  const words = isPartial || (isBan && label.length === 1 && label[0]?.kind === "code") ? label.concat(own) : own;
  const said = own.concat(conditions, remarks);
  const qualified = own.concat(conditions, label);
  return {
    sentence,
    polarity,
    action: actionOf(own),
    words,
    terms: termsOf(isBan ? words.concat(conditions) : words),
    occasion: termsOf(conditions),
    context: withMore(setting.context, termsOf(conditions.concat(label, completes?.words ?? [], remarks))),
    remarks: termsOf(remarks),
    label: termsOf(label),
    labelWords: label,
    topics: setting.topics.concat(topicsOf(label)),
    reach: reachIn(frame, clause, words),
    // "No async, no I/O" lists two bans, and prefers neither.
    preferred:
      completes && (isBan || clause.isRejected) && !completes.words.some(isBanWord)
        ? termsOf(completes.words)
        : undefined,
    isOnOccasion: !setting.isConditional && !anyIs(qualified, "onlyIf"),
    isContrast: completes !== undefined,
    isQualified: conditions.length > 0,
    isUniversal: anyHas(said, "universal"),
    isConditional: setting.isConditional || anyHas(qualified, "condition") || (isBan && anyHas(qualified, "occasion")),
    // What ends with a colon is completed by the list below it.
    isOpen:
      clause.hasException ||
      /:[*_]*$/.test(sentence.text) ||
      anyHas(said, "hedge") ||
      isOptional(remarks) ||
      (isPartial && (!label.length || (!isBan && conditions.length > 0))),
  };
}

/** Whether the only remark makes it optional: "Scoped styles (optional)". */
function isOptional(remarks: Word[]): boolean {
  return remarks.length === 1 && has(remarks[0], "permission");
}

function reachIn({ sentence, setting, label }: Frame, { conditions, completes }: Clause, words: Word[]): Reach {
  const parts = partsNamed(conditions).concat(
    partsNamed(label.length ? label : inheritedPlace(sentence)),
    partsNamed(words, true),
    completes ? partsNamed(completes.words, true) : [],
  );
  return withMore(setting.reach, parts);
}

/** The place or label that opens the previous sentence, since it applies to this one too. */
function inheritedPlace({ form, previous }: Sentence): Word[] {
  if (form === "cell" || !previous) return [];
  const words = wordsOf(previous);
  return has(words[0], "condition", "place") || /^\*\*[^*]+:/.test(previous) ? words.slice(0, 4) : [];
}

/** Returns a copy of `set` with `items` added. Most instructions add nothing, and then share the set itself. */
function withMore<Item>(set: ReadonlySet<Item>, items: readonly Item[]): ReadonlySet<Item> {
  if (!items.length) return set;
  const wider = new Set(set);
  items.forEach((item) => wider.add(item));
  return wider;
}
