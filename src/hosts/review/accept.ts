// The baseline's entries for the rules of a review. Only `review --accept` can make them, so `baseline` carries them over.
import type { Finding } from "../../engine/finding.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { linesOf } from "../../review/edit.ts";
import { BASELINE_NAME, readBaseline, type BaselineEntry } from "../../syntax/baseline.ts";
import { documentAt, sourcesOf, type Sources } from "../../syntax/document-cache.ts";
import { writeBaseline } from "../write-baseline.ts";

/** Adds the findings to the baseline. Throws `UsageError` if that cannot be read or written. */
export async function accept(snapshot: Snapshot, findings: readonly Finding[]): Promise<void> {
  await writeBaseline(snapshot, [...readBaseline(sourcesOf(diskSnapshot(snapshot.root))), ...findings]);
}

/** The entries that a review added. Each line is read alone, so they also survive a merge conflict in the file. */
export function reviewEntries(sources: Sources): BaselineEntry[] {
  const lines = linesOf(documentAt(sources, BASELINE_NAME)?.text ?? "").map((line) => line.trim());
  return [...new Set(lines)].flatMap((line) => {
    try {
      const { file, rule, subject = "" } = JSON.parse(line) as Record<string, unknown>;
      const isEntry = typeof file === "string" && typeof rule === "string" && typeof subject === "string";
      return isEntry && /^review-[a-z]+$/.test(rule) ? { file, rule, subject, amount: 0 } : [];
    } catch {
      return [];
    }
  });
}
