// How a sentence is to be read, given the headings, introductory lines and labels above it.
import { anyHas, anyIs, has, wordsOf, type Word } from "./lexicon.ts";
import { isBanWord } from "./segments.ts";
import { partsNamed, termsOf, topicsOf, type Reach } from "./terms.ts";

export const CROSS_MARK = /^[\W_]*?(?:[❌✗✘⛔]|🚫)/;
export const CHECK_MARK = /^[\W_]*?[✅✔✓]/;

export interface Setting {
  /**
   * "bans": a list of what not to do. "mistakes": a list of errors, or of advice against them.
   * "inert": examples, history, or cases that we cannot read.
   */
  mood: "plain" | "orders" | "bans" | "mistakes" | "inert";
  /** The "run" of "Never run:". */
  verb: Word | undefined;
  isConditional: boolean;
  /** The meanings of the introductions and of the document's title. */
  context: ReadonlySet<string>;
  topics: string[];
  reach: Reach;
}

/** `introductions` go from the outside in. The nearest that has a mood decides, unless an outer one is inert. */
export function settingOf(introductions: readonly string[], title: string): Setting {
  const read = introductions.map(wordsOf);
  const moods = read.map((words, index) => moodOf(introductions[index] ?? "", words));
  const nearest = moods.findLastIndex((mood) => mood !== "plain");
  const words = ([] as Word[]).concat(...read);
  const verb = read[nearest]?.find((word) => word.verb === "order");
  return {
    mood: moods.includes("inert") ? "inert" : (moods[nearest] ?? "plain"),
    verb,
    isConditional: anyHas(words, "condition", "occasion", "exception"),
    context: new Set(termsOf(words.concat(wordsOf(title)))),
    topics: topicsOf(words.filter((word) => word !== verb)),
    reach: new Set(read.flatMap((introduction) => partsNamed(introduction))),
  };
}

export function moodOf(text: string, words: Word[]): Setting["mood"] {
  const bans = words.some(isBanWord) || CROSS_MARK.test(text);
  if (anyHas(words, "inert", "past", "example", "permission")) return "inert";
  // "This tool will not:" opens a description.
  if (
    has(
      words.findLast(({ kind }) => kind !== "punctuation"),
      "denial",
    )
  )
    return "inert";
  // "Do's and don'ts" lists both orders and bans, and only the marks on its items tell them apart.
  if (anyHas(words, "and", "or") && words.length <= 7 && (bans || anyHas(words, "mistakes"))) return "plain";
  if (anyHas(words, "mistakes")) return /^\W*don.?ts\W*$/i.test(text) ? "bans" : "mistakes";
  const orders = CHECK_MARK.test(text) || anyHas(words, "must") || isDoAlone(words);
  if (!bans && !orders) return "plain";
  const isBare = topicsOf(words.filter((word) => word.verb !== "order")).length === 0;
  if (isBare) return bans ? "bans" : "orders";
  // A list below a complete ban gives its details, which may say what to do instead.
  if (bans && /:[*_]*$/.test(text)) return "inert";
  // What stands below "Forbidden states" is no order.
  return anyHas(words, "forbidden") ? "mistakes" : "plain";
}

function isDoAlone(words: Word[]): boolean {
  return anyIs(words, "do") && words.filter(({ kind }) => kind !== "punctuation").length === 1;
}
