// Works out what the fixes do to each file, in memory.
import { applyEdits, type Edit } from "../syntax/span.ts";
import { overlay } from "../repo/memory.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { FileChange } from "../repo/write.ts";
import { cached } from "../support/collections.ts";
import type { Finding } from "./finding.ts";
import type { Linter } from "./lint.ts";

/** One fix can uncover the next: a renamed `globs:` may hold a `./` pattern. */
const MOST_PASSES = 20;

export interface PlannedChange extends FileChange {
  /** How many findings it mends. */
  fixes: number;
}

/** The files that the fixes change, with their new text. Nothing is written. */
export async function planFixes(snapshot: Snapshot, linter: Linter, includeUnsafe: boolean): Promise<PlannedChange[]> {
  const changes = new Map<string, PlannedChange>();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const { findings } = await linter(withChanges(snapshot, [...changes.values()]));
    const fixable = findings.filter(({ fix }) => fix && (includeUnsafe || fix.safety === "safe"));
    if (!fixable.length) break;
    for (const [file, { edits, fixes }] of compatibleEdits(fixable)) {
      const change = cached(changes, file, () => {
        const contents = snapshot.entry(file) && snapshot.read(file);
        const before = contents && "bytes" in contents ? contents.bytes.toString() : undefined;
        return { file, before, after: before ?? "", fixes: 0 };
      });
      change.after = applyEdits(change.after, edits);
      change.fixes += fixes;
    }
  }
  return [...changes.values()].filter(({ before, after }) => before !== after);
}

export function withChanges(snapshot: Snapshot, changes: readonly FileChange[]): Snapshot {
  return changes.length
    ? overlay(snapshot, Object.fromEntries(changes.map(({ file, after }) => [file, after])))
    : snapshot;
}

/** By file, the edits of the fixes that do not overlap. A fix that overlaps an earlier one waits, whole, for the next pass. */
function compatibleEdits(findings: readonly Finding[]): Map<string, { edits: Edit[]; fixes: number }> {
  const byFile = new Map<string, { edits: Edit[]; fixes: number }>();
  // The offsets that the chosen edits replace, or insert at.
  const taken = new Map<string, Set<number>>();
  const offsetsOf = ({ start, end }: Edit): number[] =>
    Array.from({ length: Math.max(end - start, 1) }, (_, index) => start + index);
  const collides = (edit: Edit): boolean => offsetsOf(edit).some((offset) => taken.get(edit.file)?.has(offset));
  for (const { edits } of findings.flatMap(({ fix }) => fix ?? [])) {
    if (edits.some(collides)) continue;
    for (const [index, edit] of edits.entries()) {
      const chosen = cached(byFile, edit.file, () => ({ edits: [], fixes: 0 }));
      chosen.edits.push(edit);
      for (const offset of offsetsOf(edit)) cached(taken, edit.file, () => new Set<number>()).add(offset);
      if (index === 0) chosen.fixes++;
    }
  }
  return byFile;
}
