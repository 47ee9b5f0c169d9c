// Reads the orders and bans out of sentences.
import { verbStem, type Lexicon, type Word } from "./lexicon.ts";
import type { Sentence } from "./prose.ts";

export interface Instruction {
  sentence: Sentence;
  polarity: "do" | "never";
  /** The verb and what follows it, each word by its meaning. */
  words: string[];
  /** False where the first word might be a noun, as in "No magic numbers" or a bare "Magic numbers". */
  startsWithVerb: boolean;
}

const CLAUSE_END = /\s[-–—]+\s|—|,\s/g;
const CROSS_MARK = /^\W*[❌✗✘🚫⛔]/u;

export function instructionsIn(sentence: Sentence, lexicon: Lexicon): Instruction[] {
  // A question, a quotation or the start of a list gives no order by itself.
  if (/[?:][*_]*$|^[*_]*["“«']/.test(sentence.text)) return [];
  return clausesOf(sentence.text.replace(/^\[[ x]\] /, "").replace(/(\d)-(?=\p{L})/gu, "$1 "), lexicon).flatMap(
    (words) => readClause(sentence, words, lexicon),
  );
}

/** Splits only where the parts stand alone. Any other comma may add a condition, which must stay with its order. */
function clausesOf(text: string, lexicon: Lexicon): Word[][] {
  const clauses: Word[][] = [];
  for (const part of text.split(CLAUSE_END)) {
    const words = lexicon.wordsOf(part);
    const opens = (name: "consequences" | "never" | "no"): boolean => words[0]?.classes.has(name) ?? false;
    const last = clauses.at(-1);
    if (!last) clauses.push(words);
    else if (words.some(({ classes }) => classes.has("conditions")) && !opens("consequences")) last.push(...words);
    else if (last.some(({ classes }) => classes.has("conditions"))) last.push(...words);
    else if (opens("consequences")) clauses.push(words.slice(1));
    else if (opens("never") || opens("no") || words[0]?.text === "not") clauses.push(words);
    else last.push(...words);
  }
  return clauses.map((words) => {
    const reason = words.findIndex(({ classes }) => classes.has("reasons"));
    return reason < 0 ? words : words.slice(0, reason);
  });
}

function readClause(sentence: Sentence, clause: Word[], lexicon: Lexicon): Instruction[] {
  const isMarker = ({ classes }: Word): boolean => classes.has("never") || classes.has("no") || classes.has("must");
  const first = clause.findIndex((word) => !isMarker(word) && !word.classes.has("fillers"));
  // Further on, "no" belongs to a noun ("with no arguments") unless an order follows it ("no deben").
  const markers = clause.filter(
    (word, index) =>
      isMarker(word) && (index < first || !word.classes.has("no") || clause[index + 1]?.classes.has("must")),
  );
  const [head, ...rest] = clause
    .slice(first)
    .filter((word) => !markers.includes(word) && !word.classes.has("articles"));
  if (first < 0 || !head || [head, ...rest].some(({ classes }) => classes.has("pronouns"))) return [];

  const bans = markers.filter(({ classes }) => !classes.has("must"));
  const isHedged = bans.length > 0 && markers.some(({ text }) => text === "always" || text === "siempre");
  if (isHedged || new Set(bans.map(({ classes }) => classes.has("never"))).size < bans.length) return [];
  if (!bans.length && listsMistakes(sentence, lexicon)) return [];

  const meanings = rest.map(({ meaning }) => meaning);
  const startsWithVerb = head.verb !== undefined || markers.some(({ classes }) => !classes.has("no"));
  const polarity = bans.length ? "never" : "do";
  const instructions: Instruction[] = rest.length
    ? [{ sentence, polarity, words: [head.verb ?? verbStem(head.text), ...meanings], startsWithVerb }]
    : [];
  // "No semicolons" and "never npm" ban a use.
  if (bans.length && !head.verb)
    instructions.push({ sentence, polarity, words: ["use", head.meaning, ...meanings], startsWithVerb: true });
  return instructions;
}

/** Under "Don't" or beside a cross mark, what reads as an order is the opposite. */
function listsMistakes({ text, label, introductions }: Sentence, lexicon: Lexicon): boolean {
  const warns = (heading: string): boolean =>
    CROSS_MARK.test(heading) ||
    lexicon.wordsOf(heading).some(({ classes }) => classes.has("warnings") || classes.has("never"));
  return CROSS_MARK.test(text) || warns(label) || introductions.some(warns);
}
