// What the headings, leads and labels around a sentence make of it.
import { isBanWord } from "./clauses.ts";
import { has, wordsOf, type Word } from "./lexicon.ts";
import { isContent, reachOf, topicsOf, type Reach } from "./terms.ts";

export const CROSS_MARK = /^[\W_]*?[❌✗✘🚫⛔]/u;
export const CHECK_MARK = /^[\W_]*?[✅✔✓]/u;

export interface Setting {
  /**
   * "bans": a list of what not to do. "mistakes": a list of errors, or of advice against them.
   * "inert": examples, history, or cases that we cannot read.
   */
  mood: "plain" | "orders" | "bans" | "mistakes" | "inert";
  /** The "run" of "Never run:". */
  verb: Word | undefined;
  isConditional: boolean;
  words: Word[];
  topics: string[];
  reach: Reach;
}

/** `introductions` go from the outside in. The nearest that has a mood decides, unless an outer one is inert. */
export function settingOf(introductions: readonly string[]): Setting {
  const read = introductions.map((text) => ({ text, words: wordsOf(text) }));
  const moods = read.map(({ text, words }) => moodOf(text, words));
  const nearest = moods.findLastIndex((mood) => mood !== "plain");
  const words = read.flatMap((introduction) => introduction.words);
  const verb = read[nearest]?.words.find((word) => word.verb === "order");
  return {
    mood: moods.includes("inert") ? "inert" : (moods[nearest] ?? "plain"),
    verb,
    isConditional: words.some((word) => has(word, "condition", "occasion", "exception")),
    words,
    topics: topicsOf(words.filter((word) => word !== verb)),
    reach: new Set(read.flatMap((introduction) => [...reachOf(introduction.words)])),
  };
}

function moodOf(text: string, words: Word[]): Setting["mood"] {
  const bans = words.some(isBanWord) || CROSS_MARK.test(text);
  if (words.some((word) => has(word, "inert", "past", "example", "permission"))) return "inert";
  // "Do's and don'ts" has both, and the marks on its items tell them apart.
  if (
    words.some((word) => has(word, "and", "or")) &&
    words.length <= 7 &&
    (bans || words.some((word) => has(word, "mistakes")))
  )
    return "plain";
  if (words.some((word) => has(word, "mistakes"))) return "mistakes";
  const isBare = topicsOf(words.filter((word) => isContent(word) && word.verb !== "order")).length === 0;
  // Below a whole ban come its details, which may be what to do instead.
  if (bans) return isBare ? "bans" : /:[*_]*$/.test(text) ? "inert" : "plain";
  return isBare &&
    (CHECK_MARK.test(text) || words.some((word) => has(word, "must")) || /^\W*(do|use|usar?)\W*$/i.test(text))
    ? "orders"
    : "plain";
}
