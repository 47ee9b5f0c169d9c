// Which values an edit of a line replaced, and by what.
import { diffArrays } from "diff";
import { UNITS } from "../prose/data/meanings.ts";
import { meaningsOf, wordsOf } from "../prose/lexicon.ts";
import { folderOf, nameOf } from "../support/paths.ts";
import type { LineEdit } from "./line-edits.ts";
import { commandsOf, tokensOf, type Token } from "./values.ts";

export interface Replacement {
  edit: LineEdit;
  from: Token;
  to: Token;
}

/** A line with more changed words than this was written anew. */
const MOST_CHANGED_WORDS = 60;

export function replacementsIn(edit: LineEdit): Replacement[] {
  const [before, after] = [tokensOf(edit.before), tokensOf(edit.after)];
  const pairs = hunksOf(before, after).flatMap(pairsIn);
  const [oldCommands, newCommands] = [commandsOf(edit.before), commandsOf(edit.after)];
  const commands = hunksOf(oldCommands, newCommands).flatMap(({ removed: [from, ...rest], added: [to, ...more] }) =>
    from &&
    to &&
    !rest.length &&
    !more.length &&
    (hasOtherProgram(from, to) || (!pairs.length && isSwap(edit, from, to)))
      ? { from, to }
      : [],
  );
  // A path or name that the line still has was not replaced. A number may count something else there.
  const kept = new Set([...after, ...newCommands].map(({ text }) => text));
  return [...pairs, ...commands]
    .filter(({ from }) => from.kind === "number" || !kept.has(from.text))
    .map((pair) => ({ edit, ...pair }));
}

/** The same replacement for each folder above two paths that end alike, outermost first: `a/b/c` to `x/b/c` moves `a/b`. */
export function foldersOf({ edit, from, to }: Replacement): Replacement[] {
  const [before, after] = [folderOf(from.text), folderOf(to.text)];
  if (from.kind !== "path" || nameOf(from.text) !== nameOf(to.text) || !/\w\/./.test(before) || !after) return [];
  const parent = { edit, from: { ...from, text: before }, to: { ...to, text: after } };
  return [...foldersOf(parent), parent];
}

interface Hunk {
  removed: Token[];
  added: Token[];
}

/** The runs of tokens that differ. */
function hunksOf(before: Token[], after: Token[]): Hunk[] {
  const comparator = (a: Token, b: Token): boolean => a.text === b.text;
  const hunks: Hunk[] = [{ removed: [], added: [] }];
  for (const part of diffArrays(before, after, { comparator, maxEditLength: MOST_CHANGED_WORDS }) ?? []) {
    if (part.added || part.removed) hunks.at(-1)?.[part.added ? "added" : "removed"].push(...part.value);
    else hunks.push({ removed: [], added: [] });
  }
  return hunks;
}

/** One value for another is a replacement. Among several, each is paired with the one that is spelt most like it. */
function pairsIn({ removed, added }: Hunk): Pick<Replacement, "from" | "to">[] {
  const isOneForOne = removed.length === 1 && added.length === 1;
  return removed.flatMap((from, index) => {
    if (from.kind === "word") return [];
    if (from.kind === "number") {
      const to = removed.length === added.length || !index ? added[index] : undefined;
      // With another unit, as in "30 seconds" and "2 minutes", the new number cannot stand for the old one.
      const hasOtherUnit = [removed, added].some((tokens) => isUnitOf(tokens[index], tokens[index + 1]));
      return to?.kind === "number" && !hasOtherUnit ? { from, to } : [];
    }
    const [best] = added
      .filter(({ kind }) => kind === "path" || kind === "name")
      .map((to) => ({ to, likeness: likenessOf(from.text, to.text) }))
      .sort((a, b) => b.likeness - a.likeness);
    return best && (isOneForOne || best.likeness >= 0.5) ? { from, to: best.to } : [];
  });
}

function isUnitOf(number: Token | undefined, word: Token | undefined): boolean {
  if (!number || !word) return false;
  const isJoined = word.start === number.start + number.text.length;
  return isJoined || meaningsOf(Object.keys(UNITS).join(" ")).includes(wordsOf(word.text)[0]?.meaning ?? "");
}

/** The share of their parts that two names have in common: 0.5 for `OrderFacade` and `OrderService`. */
export function likenessOf(a: string, b: string): number {
  const [ofA = [], ofB = []] = [a, b].map((name) =>
    name
      .replace(/\.\w+$/, "")
      .split(/[^\p{L}\d]+|(?<=[a-z])(?=[A-Z])/u)
      .filter(Boolean),
  );
  return (2 * ofA.filter((part) => ofB.includes(part)).length) / (ofA.length + ofB.length || 1);
}

/** Whether a sentence names another command for its job, and is otherwise as it was. A command that only grows still works. */
function isSwap({ before, after }: LineEdit, from: Token, to: Token): boolean {
  const [old = [], now = []] = [from, to].map(({ text }) => text.split(/ +/));
  const isExtended = old.every((word) => now.includes(word)) || now.every((word) => old.includes(word));
  const [rest, newRest] = [before.text.replace(`\`${from.text}\``, ""), after.text.replace(`\`${to.text}\``, "")];
  return !isExtended && rest === newRest && /\p{L}/u.test(rest);
}

/** Whether the same job is now run by another program, as `npm test` and `pnpm test`, or `mypy src` and `uv run mypy src`. */
export function hasOtherProgram(from: Token, to: Token): boolean {
  const [before = [], after = []] = [from, to].map(({ text }) => text.split(/ +/));
  return before[0] !== after[0] && before.at(-1) === after.at(-1) && Math.min(before.length, after.length) <= 5;
}
