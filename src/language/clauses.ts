// Splits a sentence into clauses, and sets aside its reasons, examples and exceptions.
import { has, type Word } from "./lexicon.ts";
import { isContent } from "./terms.ts";

export interface Clause {
  words: Word[];
  /** Phrases that say when or where it holds, and remarks that follow it. */
  conditions: Word[];
  remarks: Word[];
  hasException: boolean;
  /** For "…, not npm" and "instead of npm": the clause that it completes. */
  completes?: Clause | undefined;
  /** It names the option that loses. */
  isRejected?: boolean;
}

export interface Parts {
  /** The "Python" of "Python: indent with 4 spaces". */
  label: Word[];
  clauses: Clause[];
}

interface Segment {
  /** The punctuation before it, or "" where a word starts it. */
  after: string;
  words: Word[];
}

const LONGEST_LABEL = 7;

export function isBanWord(word: Word | undefined): boolean {
  return has(word, "never", "no", "forbidden");
}

export function partsOf(sentence: readonly Word[]): Parts {
  const { main, asides } = withoutAsides(sentence);
  const segments = segmentsOf(main);
  const [first, second] = segments;
  const isOrder = (words: Word[]): boolean =>
    words.length > 1 &&
    (words.some((word) => isBanWord(word) || has(word, "copula")) || (words[0]?.verb === "order" && words.length > 3));
  const isLabel =
    first && second && /^[:→=—]$/.test(second.after) && first.words.length <= LONGEST_LABEL && !isOrder(first.words);
  const clauses = clausesOf(isLabel ? segments.slice(1) : segments);
  for (const clause of clauses) {
    clause.remarks.push(...asides);
    if (asides.some((word) => has(word, "exception", "condition", "occasion"))) clause.hasException = true;
  }
  return { label: isLabel ? first.words : [], clauses };
}

function withoutAsides(words: readonly Word[]): { main: Word[]; asides: Word[] } {
  const [main, asides]: [Word[], Word[]] = [[], []];
  let depth = 0;
  for (const word of words) {
    if (word.kind === "punctuation" && "()".includes(word.text))
      depth = Math.max(depth + (word.text === "(" ? 1 : -1), 0);
    else (depth ? asides : main).push(word);
  }
  return { main, asides };
}

function segmentsOf(words: readonly Word[]): Segment[] {
  const segments: Segment[] = [{ after: "", words: [] }];
  for (const [index, word] of words.entries()) {
    const current = segments.at(-1)?.words ?? [];
    const next = words[index + 1];
    // In "add and remove packages", the second verb starts nothing new.
    const joinsOrders =
      has(word, "and") && current.length > 1 && (next?.verb === "order" || isBanWord(next) || has(next, "must"));
    if (word.kind === "punctuation" && !word.markers.size)
      segments.push({ after: word.text.replace(/[-–]/, "—"), words: [] });
    else if (joinsOrders) segments.push({ after: "and", words: [] });
    // "Los archivos van sin cabecera" is a ban, and no exception.
    else if (has(word, "no") && has(current.at(-1), "copula")) current.push(word);
    else if (
      current.length &&
      has(word, "reason", "exception", "condition", "occasion", "instead", "example", "sequel")
    )
      segments.push({ after: "", words: [word] });
    else current.push(word);
  }
  return segments.filter((segment) => segment.words.length);
}

function clausesOf(segments: readonly Segment[]): Clause[] {
  const clauses: Clause[] = [];
  let leading: Word[] = [];
  let rejectedFirst: Word[] | undefined;
  let isInReason = false;
  const open = (words: Word[], more: Partial<Clause> = {}): Clause => {
    const clause = {
      words,
      conditions: [...leading],
      remarks: [],
      hasException: leading.some((word) => has(word, "exception")),
      ...more,
    };
    clauses.push(clause);
    return clause;
  };

  for (const [index, { after, words }] of segments.entries()) {
    const current = clauses.at(-1);
    const [head] = words;
    const body = has(head, "sequel", "and") ? words.slice(1) : words;
    const isOrder =
      (body[0]?.verb === "order" && body.length > 1) || isBanWord(body[0]) || has(body[0], "must", "prefer");
    const isFollowed = index < segments.length - 1;
    if (after === ";" || isOrder) isInReason = false;

    if (!current) {
      if (isFollowed && has(head, "instead")) rejectedFirst = words.slice(1);
      else if (
        isFollowed &&
        has(head, "condition", "occasion", "place", "than", "exception", "hedge", "reason") &&
        !has(head, "no") &&
        (has(head, "condition", "occasion") || !words.some(isBanWord))
      )
        leading = [...leading, ...(has(head, "reason") ? [] : words)];
      else {
        const clause = open(body);
        if (has(head, "exception") && !has(head, "no")) clause.hasException = true;
        if (rejectedFirst) open(rejectedFirst, { completes: clause, isRejected: true });
      }
    } else if (has(head, "exception")) (current.completes ?? current).hasException = current.hasException = true;
    else if (isInReason || has(head, "reason", "example") || (has(head, "pronoun") && after !== "")) isInReason = true;
    else if (after === "," && isInList(segments, index))
      current.words.push(...(has(head, "or") ? words : [OR, ...words]));
    else if (has(head, "condition", "occasion")) current.conditions.push(...words);
    else if (has(head, "instead")) open(words.slice(1), { completes: current, isRejected: true });
    else if (isContrast(body) && body === words) {
      open(body, { completes: current, conditions: [...current.conditions] });
    } else if (after === ":" && current.words.some(isBanWord)) isInReason = true;
    else if (
      isOrder ||
      after === ";" ||
      (has(head, "sequel") && body.some((word) => isBanWord(word) || has(word, "must"))) ||
      (body.some((word) => has(word, "never")) && body.length > 2)
    )
      open(
        body,
        after === "and" && has(body[0], "must", "never") && current.words[0]?.verb !== "order"
          ? { words: [...subjectOf(current), ...body] }
          : {},
      );
    else if (has(head, "sequel") && after === "") current.words.push(...body);
    else if (has(head, "place")) current.words.push(...words);
    else current.remarks.push(...words);
  }
  return clauses;
}

/** "…, not npm" and "…, never with tabs" complete the clause before them. "…, never commit it" stands alone. */
function isContrast(words: Word[]): boolean {
  const hasVerb = words.some((word) => word.verb);
  return has(words[0], "contrast") || (isBanWord(words[0]) && !hasVerb && words.filter(isContent).length <= 3);
}

const OR: Word = { kind: "word", text: "or", meaning: "or", markers: new Set(["or"]) };

/** Whether the commas from here on are those of "tasks, drafts or notes". */
function isInList(segments: readonly Segment[], index: number): boolean {
  const run = segments.slice(index, index + 8);
  const last = run.findIndex(
    ({ after, words }) => after !== "," || words.length > 3 || words.some((word) => has(word, "or")),
  );
  const words = run[last]?.words ?? [];
  return (
    run[last]?.after === "," &&
    words.slice(0, 3).some((word) => has(word, "or")) &&
    !has(words[1], "hedge", "filler", "place") &&
    !isBanWord(segments[index]?.words[0])
  );
}

/** The words before a clause's verb, which "and must never…" shares. */
function subjectOf({ words }: Clause): Word[] {
  const end = words.findIndex((word, index) => index > 0 && (word.verb !== undefined || has(word, "filler")));
  const subject = words.slice(0, end < 0 ? 1 : end);
  // "Never do this and always do that" has no subject, and its ban ends at the "and".
  return subject.filter((word) => !isBanWord(word) && !has(word, "must"));
}
