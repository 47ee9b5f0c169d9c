// Reads instructions out of sentences.
import { cached } from "../support/collections.ts";
import { limitedCounter } from "../support/limits.ts";
import { clauseOf, partsOf, type Clause } from "./clauses.ts";
import { alternativesIn, comparisonIn, polarityOf, withAntecedent } from "./grammar.ts";
import { instructionOf, type Frame, type Instruction } from "./instruction.ts";
import { anyHas, anyIs, has, indexWith, is, wordsOf, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";
import { isBanWord } from "./segments.ts";
import { CHECK_MARK, CROSS_MARK, moodOf, settingOf, type Setting } from "./setting.ts";
import { isContent } from "./terms.ts";

/**
 * A quoted word or an HTTP method is treated as a code span. So is a longer quotation, so that it is not read as an
 * order.
 */
const NAME_IN_PROSE = /`[^`]*`|(?<=\s)(['"])([\w.-]{1,11})\1|(?<=[a-z] )\b(GET|POST|PUT|PATCH|DELETE)\b/g;
const QUOTATION = /"[^"]{12,}"|(?<=\s)'[^']{12,}'|“[^”]+”|«[^»]+»/g;

/** Matches sentences that give no general order: a question, a quotation, a placeholder in brackets, or "one exception: …". */
const NO_ORDER = /\?[*_]*$|^[*_]*["“«']|^\[[^\]]{2,}\]$|\b(only|one|[uú]nica|una) +excep[ct]i[oó]n\W{0,2}:/i;
/** A keyword that is the name of a kind of rule, in a text about how to write or score instructions. */
const NAMES_KEYWORD =
  /\b(NEVER|ALWAYS|MUST|NOT) (rules|sections?|requirements|items|statements|constraints)\b|\b([Rr]eglas|[Ss]ecci[oó]n) (NUNCA|SIEMPRE)\b/;

/**
 * Returns the instructions in the sentences of one document, or in those that are wanted. Throws `LimitError` if there are
 * too many.
 */
export function instructionsOf(
  sentences: readonly Sentence[],
  isWanted?: (sentence: Sentence) => boolean,
): Instruction[] {
  const settings = new Map<string, Setting>();
  const countInstructions = limitedCounter("instructions");
  const all: Instruction[] = [];
  let opening = "";
  sentences.forEach((sentence, index) => {
    if (!sentence.previous) opening = sentence.text;
    if (isWanted && !isWanted(sentence)) return;
    const introductions = sentence.caption ? sentence.introductions.concat(sentence.caption) : sentence.introductions;
    const setting = cached(settings, introductions.join("\n"), () => settingOf(introductions, sentence.title));
    if (setting.mood === "inert" || NO_ORDER.test(sentence.text)) return;
    const instructions =
      sentence.form === "command" ? commandOf(sentence, setting) : readSentence(sentence, setting, opening);
    if (instructions.length && (isOverride(sentence) || isTask(sentence) || statesException(sentences[index + 1])))
      for (const instruction of instructions) instruction.isOpen = true;
    countInstructions(instructions.length);
    all.push(...instructions);
  });
  return all;
}

function isOverride({ form, text, previous = "" }: Sentence): boolean {
  return form !== "command" && (anyHas(wordsOf(text), "override") || anyHas(wordsOf(previous), "override"));
}

/** An empty box may mark a thing to do later as well as a thing to check every time. */
function isTask({ text }: Sentence): boolean {
  return text.startsWith("[ ]");
}

function statesException(sentence: Sentence | undefined): boolean {
  if (!sentence || !/excep/i.test(sentence.text)) return false;
  const opening = wordsOf(sentence.text).slice(0, 4);
  return opening.some((word) => has(word, "exception") || word.meaning === "exception");
}

function commandOf(sentence: Sentence, setting: Setting): Instruction[] {
  if (setting.mood === "bans" || setting.mood === "mistakes" || wordsOf(sentence.caption ?? "").some(isBanWord))
    return [];
  const words = wordsOf(`\`${sentence.text.replaceAll("`", "")}\``);
  return [instructionOf({ sentence, setting, label: [] }, clauseOf(words, []), "do")];
}

/** `opening` is the first sentence of the same paragraph or list item. */
function readSentence(sentence: Sentence, setting: Setting, opening: string): Instruction[] {
  const { form, previous = "" } = sentence;
  const isPlainCell = form === "cell" && setting.mood === "plain";
  // A row's first cell only names what the row is about.
  if (isPlainCell && !previous) return [];
  if (NAMES_KEYWORD.test(isPlainCell ? `${previous} ${sentence.text}` : sentence.text)) return [];
  // A bare "No" answers what its column asks.
  if (isPlainCell && wordsOf(sentence.text).every((word) => has(word, "no"))) return [];
  const text = asPlainWording(sentence.text);
  const { label: ownLabel, clauses } = partsOf(wordsOf(text));
  if (isPlaceholder(sentence)) return [];
  // In "Controller: HTTP only. No business logic.", the second sentence is about the controller too.
  const goesOn = previous !== "" && form !== "cell" && !ownLabel.length && has(clauses[0]?.words[0], "no");
  const above = isPlainCell ? wordsOf(previous) : goesOn ? partsOf(wordsOf(opening)).label : [];
  const label = above.length ? above.concat(ownLabel) : ownLabel;
  const labelMood = label.length ? moodOf(label.map((word) => word.text).join(" "), label) : "plain";
  if (labelMood === "inert" || clauses.some(({ words }) => anyHas(words, "past"))) return [];

  const mood =
    markedMood(text, clauses[0]?.words ?? []) ?? (labelMood !== "plain" || form === "prose" ? labelMood : setting.mood);
  const frame = { sentence, setting, label };
  const instructions: Instruction[] = [];
  clauses.forEach((given, index) => {
    // In a list of what not to do, the option that is passed over is the right one.
    if (given.isRejected && (mood === "mistakes" || mood === "bans")) return;
    const words = anyHas(given.words, "objectPronoun")
      ? withAntecedent(given.words, clauses[index - 1]?.words ?? wordsOf(form === "cell" ? "" : previous))
      : given.words;
    instructions.push(
      ...readClause(frame, words === given.words ? given : { ...given, words }, index ? "plain" : mood),
    );
  });
  // "Avoid X, and use it only when…" states its own exception.
  if (clauses.slice(1).some(({ conditions }) => anyIs(conditions, "onlyIf")))
    for (const instruction of instructions) instruction.isOpen = true;
  return instructions;
}

/** Whether the sentence marks an empty section, as "*No open tasks*" does, and so bans nothing. */
function isPlaceholder({ form, text, previous }: Sentence): boolean {
  if (form !== "prose" || previous || !/^([*_])[^*_]+\1$/.test(text)) return false;
  const words = wordsOf(text);
  return (
    has(words[0], "no") && words.length <= 4 && words[1]?.verb !== "order" && !words.some(({ kind }) => kind === "code")
  );
}

/** Rewrites what the grammar would misread. "Semicolons: yes" becomes an order, and names and quotations become code. */
function asPlainWording(text: string): string {
  const plain = text
    .replace(/^([^:]{3,40}):\W+(yes|always|s[ií]|siempre)\W*$/i, "Use $1")
    .replace(/^\[[ x]\] /, "")
    .replace("->", "→")
    .replace(" the any ", " the `any` ");
  if (!/["'“«]|GET|POST|PUT|PATCH|DELETE/.test(plain)) return plain;
  return plain
    .replace(NAME_IN_PROSE, (found, _, quoted?: string, method?: string) =>
      (quoted ?? method) ? `\`${quoted ?? method}\`` : found,
    )
    .replace(QUOTATION, (quotation) => ` \`"${quotation.slice(1, -1).replaceAll("`", "")}"\` `);
}

function markedMood(text: string, [first, second]: Word[]): Setting["mood"] | undefined {
  if (!CROSS_MARK.test(text)) return CHECK_MARK.test(text) ? "orders" : undefined;
  // "❌ No input validation" may as well name a fault as ban something.
  return first?.text === "no" && first.language === 0 && second?.kind === "word" ? "mistakes" : "bans";
}

function readClause(frame: Frame, clause: Clause, mood: Setting["mood"]): Instruction[] {
  const polarity = polarityOf(clause, mood, frame.label);
  if (!polarity) return [];
  const inherited = mood === "bans" && !clause.words[0]?.verb ? frame.setting.verb : undefined;
  const read = (words: Word[]): Instruction => {
    const part = inherited ? [inherited, ...words] : words;
    return instructionOf(frame, part === clause.words ? clause : { ...clause, words: part }, polarity);
  };
  if (polarity === "never") {
    const bans = alternativesIn(clause.words).map(read);
    for (const ban of bans) ban.isOpen ||= isLooseBan(clause.words, ban);
    return bans;
  }
  const sides = comparisonIn(clause.words);
  const winner = read(sides[0]);
  if (!sides[1]) return [winner];
  return [
    { ...winner, isOpen: true, preferred: undefined },
    { ...read(sides[1]), polarity: "rather-not", preferred: winner.terms },
  ];
}

/** Whether the ban is narrower than its terms suggest: it points to other text, is temporary, or allows some cases. */
function isLooseBan(words: Word[], { terms }: Instruction): boolean {
  const pointsBack = terms.length < 3 && anyHas(words, "pronoun", "relative");
  const first = indexWith(words, ["never"]);
  const isNested = words.some(
    (word, index) => index > first && has(word, "never") && word.language === 0 && words.slice(index).some(isContent),
  );
  // "Do not validate only in the client" asks for more of it.
  if (words.some((word, index) => index > first + 1 && is(word, "only"))) return true;
  // "Never in tickets" has its subject in the sentence before.
  if (first === 0 && has(words[1], "place")) return true;
  // "Do not mark every clause" allows some.
  return pointsBack || isNested || anyIs(words, "now") || (first === 0 && is(words[2], "every"));
}
