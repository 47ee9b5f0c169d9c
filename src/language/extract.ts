// Reads instructions out of sentences.
import { cached } from "../support/collections.ts";
import { isBanWord, partsOf } from "./clauses.ts";
import { alternativesIn, comparisonIn, polarityOf, withAntecedent } from "./grammar.ts";
import { instructionOf, type Instruction } from "./instruction.ts";
import { has, wordsOf, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import { CHECK_MARK, CROSS_MARK, settingOf, type Setting } from "./setting.ts";
import { isContent, termsOf } from "./terms.ts";

/** A quoted word or an HTTP method reads as code. */
const NAME_IN_PROSE = /`[^`]*`|(?<=\s)(['"])([\w.-]{1,11})\1|(?<=[a-z] )\b(GET|POST|PUT|PATCH|DELETE)\b/g;

export function instructionsOf(sentences: readonly Sentence[]): Instruction[] {
  const settings = new Map<string, Setting>();
  return sentences.flatMap((sentence, index) => {
    const introductions = sentence.caption ? [...sentence.introductions, sentence.caption] : sentence.introductions;
    const setting = cached(settings, introductions.join("\n"), () => settingOf(introductions));
    // A question or a quotation gives no order.
    if (setting.mood === "inert" || /\?[*_]*$|^[*_]*["“«']/.test(sentence.text)) return [];
    const instructions = sentence.form === "command" ? commandOf(sentence, setting) : readSentence(sentence, setting);
    const next =
      instructions.length && /excep/i.test(sentences[index + 1]?.text ?? "")
        ? wordsOf(sentences[index + 1]?.text ?? "").slice(0, 4)
        : [];
    const isOverride = [sentence.text, sentence.previous ?? ""].some(
      (text) => instructions.length && wordsOf(text).some((word) => has(word, "override")),
    );
    return isOverride || next.some((word) => has(word, "exception") || word.meaning === "exception")
      ? instructions.map((instruction) => ({ ...instruction, isOpen: true }))
      : instructions;
  });
}

function commandOf(sentence: Sentence, setting: Setting): Instruction[] {
  if (setting.mood === "bans" || setting.mood === "mistakes" || wordsOf(sentence.caption ?? "").some(isBanWord))
    return [];
  const clause = {
    words: wordsOf(`\`${sentence.text.replaceAll("`", "")}\``),
    conditions: [],
    remarks: [],
    hasException: false,
  };
  return [{ ...instructionOf(sentence, setting, [], clause), polarity: "do", action: undefined }];
}

function readSentence(sentence: Sentence, setting: Setting): Instruction[] {
  const text = sentence.text
    .replace(/^\[[ x]\] /, "")
    .replace(NAME_IN_PROSE, (found, _, quoted?: string, method?: string) =>
      (quoted ?? method) ? `\`${quoted ?? method}\`` : found,
    )
    .replace(/"[^"]{12,}"|(?<=\s)'[^']{12,}'|“[^”]+”|«[^»]+»/g, " ")
    .replace("->", "→");
  // A row's first cell only names what the row is about.
  if (sentence.form === "cell" && !sentence.previous && setting.mood === "plain") return [];
  const parts = partsOf(wordsOf(text));
  const label =
    sentence.form === "cell" && sentence.previous && setting.mood === "plain"
      ? [...wordsOf(sentence.previous), ...parts.label]
      : parts.label;
  const labelled = label.length
    ? settingOf([label.map((word) => word.text.replaceAll("+", " ")).join(" ")])
    : undefined;
  if (labelled?.mood === "inert" || parts.clauses.some(({ words }) => words.some((word) => has(word, "past"))))
    return [];

  const inList = sentence.form !== "prose" ? setting.mood : "plain";
  const mood = CROSS_MARK.test(text)
    ? "bans"
    : CHECK_MARK.test(text)
      ? "orders"
      : labelled && labelled.mood !== "plain"
        ? labelled.mood
        : inList;
  return parts.clauses.flatMap((given, index): Instruction[] => {
    const clause = {
      ...given,
      words: withAntecedent(
        given.words,
        parts.clauses[index - 1]?.words ?? wordsOf(sentence.form === "cell" ? "" : (sentence.previous ?? "")),
      ),
    };
    const polarity = polarityOf(clause, index ? "plain" : mood, label);
    if (!polarity) return [];
    const inherited = !index && mood === "bans" && setting.verb && !clause.words[0]?.verb ? [setting.verb] : [];
    const read = (words: Word[]): Instruction => ({
      ...instructionOf(sentence, setting, label, { ...clause, words: [...inherited, ...words] }, polarity === "never"),
      polarity,
    });
    if (polarity === "never") {
      const pointsBack = clause.words.some((word) => has(word, "pronoun", "relative"));
      const isNested = clause.words.some(
        (word, at) =>
          has(word, "never") &&
          clause.words.slice(0, at).some((other) => has(other, "never")) &&
          clause.words.slice(at).some(isContent) &&
          word.language === 0,
      );
      // "Do not mark every clause" allows some.
      const isNotAll = has(clause.words[0], "never") && /^(every|cada)$/.test(clause.words[2]?.text ?? "");
      const preferred = clause.completes && termsOf(clause.completes.words);
      return alternativesIn(clause.words)
        .map(read)
        .map((ban) => ({
          ...ban,
          preferred,
          isOpen: ban.isOpen || isNested || isNotAll || (pointsBack && ban.terms.length < 3),
        }));
    }
    const [winner, loser] = comparisonIn(clause.words);
    const instruction = read(winner);
    if (loser)
      return [
        { ...instruction, isOpen: true },
        { ...read(loser), polarity: "rather-not", preferred: instruction.terms } as const,
      ];
    return [
      {
        ...instruction,
        preferred: clause.isRejected && clause.completes ? termsOf(clause.completes.words) : undefined,
      },
    ];
  });
}
