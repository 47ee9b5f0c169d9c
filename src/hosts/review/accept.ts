// The baseline's entries for the rules of a review. Only `review --accept` can make them, so `baseline` carries them over.
import type { Finding } from "../../engine/finding.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { ignoredAmong } from "../../repo/ignored.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { writeGenerated } from "../../repo/write.ts";
import { linesOf } from "../../review/edit.ts";
import { UsageError } from "../../support/errors.ts";
import { BASELINE_NAME, formatBaseline, readBaseline, type BaselineEntry } from "../../syntax/baseline.ts";
import { documentAt, sourcesOf, type Sources } from "../../syntax/document-cache.ts";
import { gitAt } from "../subject.ts";

/** Adds the findings to the baseline. Throws `UsageError` if that cannot be read or written. */
export async function accept(snapshot: Snapshot, findings: readonly Finding[]): Promise<void> {
  const { root } = snapshot;
  const [ignored] = await ignoredAmong(gitAt(root), snapshot, [BASELINE_NAME]);
  if (ignored) throw new UsageError(`git ignores ${ignored}, so no run would read it; add !${ignored} to .gitignore`);
  const disk = sourcesOf(diskSnapshot(root));
  const text = formatBaseline([...readBaseline(disk), ...findings], documentAt(disk, BASELINE_NAME)?.lineEnd);
  const failure = writeGenerated(root, resolve(disk.snapshot, BASELINE_NAME).path, text);
  if (failure) throw new UsageError(`cannot write ${BASELINE_NAME}: ${failure}`);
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
