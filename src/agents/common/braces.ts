// Braces in patterns, as Claude Code expands them. Unlike in a shell, `{a}` expands, `{1..3}` does not, and choices are trimmed.
import type { Range } from "../../syntax/span.ts";

/** Claude Code's limit, as recorded. It also bounds our work for other agents' patterns. */
export const MAX_BRACE_EXPANSIONS = 1000;

/** The parts of `text` between commas that stand outside braces. */
export function splitAtCommas(text: string): Range[] {
  const parts: Range[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: sign, index } of text.matchAll(/[{},]/g)) {
    if (sign !== ",") depth += sign === "{" ? 1 : -1;
    else if (depth === 0) {
      parts.push({ start, end: index });
      start = index + 1;
    }
  }
  return [...parts, { start, end: text.length }];
}

/** Every pattern that the braces stand for. Undefined if there would be more than `most`. */
export function expandBraces(pattern: string, most: number): string[] | undefined {
  const expanded: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = firstGroup(next);
    if (group) {
      const [before, inside, after] = [
        next.slice(0, group.start),
        next.slice(group.start + 1, group.end - 1),
        next.slice(group.end),
      ];
      const choices = splitAtCommas(inside).map(({ start, end }) => before + inside.slice(start, end).trim() + after);
      for (const choice of choices.reverse()) pending.push(choice);
    } else expanded.push(next);
    if (expanded.length + pending.length > most) return undefined;
  }
  return expanded;
}

function firstGroup(pattern: string): Range | undefined {
  let [start, depth] = [0, 0];
  for (const { 0: sign, index } of pattern.matchAll(/\{\}|[{}]/g)) {
    if (sign === "{" && depth++ === 0) start = index;
    else if (sign === "}" && depth > 0 && --depth === 0) return { start, end: index + 1 };
  }
  return undefined;
}
