// Chooses the sections whose move to detail files makes a file short enough.
import { looksLikeFile } from "../agents/common/mentions.ts";
import type { MemoryFile } from "../agents/common/memory-file.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { has, meaningsOf, wordsOf } from "../prose/lexicon.ts";
import { extentOf } from "./move.ts";
import { outlineIn } from "./outline.ts";
import { isPointer } from "./pointer.ts";

/** The blank line and the pointer, and a blank line after it where there was none. */
const POINTER_LINES = 3;
/** A file that is cut to its very limit passes it again with the next edit. */
const HEADROOM = 0.9;

export interface Selection {
  /** In the order of the text. */
  sections: Branch[];
  /** At most this many stay. */
  linesLeft: number;
}

/**
 * The largest sections go first, standing rules and imports last. Moving all below the title is the last resort, for a
 * file of very many small sections. If nothing is enough, the result saves what can be saved.
 */
export function selectSections(memory: MemoryFile, max: number, lines = memory.lines): Selection {
  const { sections } = outlineIn(memory.document);
  const tops = sections.filter(({ parent }) => !parent);
  const savingOf = savingsIn(memory);
  const isImporting = importersIn(memory);
  const isTitle = (section: Branch): boolean =>
    !section.parent &&
    section.children.length > 0 &&
    (tops.length === 1 || savingOf(section) > memory.lines * HEADROOM);
  const below = (section: Branch): Branch[] =>
    isTitle(section) || isImporting(section) ? section.children.flatMap(below) : [section];

  const attempts = [tops.flatMap(below), tops.filter((section) => !isImporting(section))].map((candidates) => {
    const ranked = candidates
      .map((section) => ({ section, saving: savingOf(section) }))
      .filter(({ section, saving }) => saving > 0 && !isPointer(section))
      .map((entry) => ({ ...entry, isRules: isAboutRules(entry.section.heading) }))
      .sort((a, b) => Number(a.isRules) - Number(b.isRules) || b.saving - a.saving);
    return takeEnough(ranked, lines, max);
  });
  return attempts.reduce((best, other) => (best.linesLeft > max && other.linesLeft <= max ? other : best));
}

function takeEnough(ranked: { section: Branch; saving: number }[], lines: number, max: number): Selection {
  let linesLeft = lines;
  const chosen = [];
  for (const entry of ranked) {
    if (linesLeft <= max * HEADROOM) break;
    chosen.push(entry);
    linesLeft -= entry.saving;
  }
  // A large section that came late may have made small ones needless.
  const needed = chosen.toReversed().filter(({ saving }, index) => {
    const isNeeded = linesLeft + saving > (index ? max * HEADROOM : max - 1);
    if (!isNeeded) linesLeft += saving;
    return isNeeded;
  });
  return { sections: needed.map(({ section }) => section).sort((a, b) => a.span.start - b.span.start), linesLeft };
}

/** The lines of a range that reach the model. */
export function linesIn(memory: MemoryFile, start: number, end: number): number {
  return countBelow(memory.lineStarts(), end) - countBelow(memory.lineStarts(), start);
}

function savingsIn(memory: MemoryFile): (section: Branch) => number {
  return (section) =>
    linesIn(memory, section.heading.span.end, extentOf(memory.document, section, true).end) - POINTER_LINES;
}

/** What a detail file imports is not loaded, which would change more than the user asked for. */
function importersIn({ mentions }: MemoryFile): (section: Branch) => boolean {
  const starts = mentions.filter(({ paths }) => paths.some(looksLikeFile)).map(({ span }) => span.start);
  return ({ span }) => countBelow(starts, span.end) > countBelow(starts, span.start);
}

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isAboutRules(heading: Block | undefined): boolean {
  return wordsOf(heading?.text ?? "").some(
    (word) =>
      ["rule", "principle", "convention", "practice", "guideline"].some((general) =>
        meaningsOf(general).includes(word.meaning),
      ) || has(word, "mistakes", "must", "never", "forbidden"),
  );
}
