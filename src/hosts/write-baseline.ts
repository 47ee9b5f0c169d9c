import { diskSnapshot } from "../repo/disk.ts";
import { ignoredAmong } from "../repo/ignored.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { writeGenerated } from "../repo/write.ts";
import { UsageError } from "../support/errors.ts";
import { BASELINE_NAME, formatBaseline, type BaselineEntry } from "../syntax/baseline.ts";
import { documentAt, sourcesOf } from "../syntax/document-cache.ts";
import { gitAt } from "./subject.ts";

/** Replaces the baseline, and keeps its line ends. Throws `UsageError` if git ignores it or it cannot be written. */
export async function writeBaseline(snapshot: Snapshot, entries: readonly BaselineEntry[]): Promise<void> {
  const disk = sourcesOf(diskSnapshot(snapshot.root));
  const { path } = resolve(disk.snapshot, BASELINE_NAME);
  const [ignored] = await ignoredAmong(gitAt(snapshot.root), snapshot, [BASELINE_NAME, path]);
  if (ignored) throw new UsageError(`git ignores ${ignored}, so no run would read it; add !${ignored} to .gitignore`);
  const failure = writeGenerated(
    snapshot.root,
    path,
    formatBaseline(entries, documentAt(disk, BASELINE_NAME)?.lineEnd),
  );
  if (failure) throw new UsageError(`cannot write ${BASELINE_NAME}: ${failure}`);
}
