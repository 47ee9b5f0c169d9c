// A change is a snapshot and the states that it starts from.
import { setImmediate } from "node:timers/promises";
import type { BlobStore } from "./blobs.ts";
import { differencesFrom, onlyEditsIn, renamesIn, undone } from "./differences.ts";
import type { Git } from "./git.ts";
import { memorySnapshot } from "./memory.ts";
import { commitParents, mayBeMerging } from "./revisions.ts";
import type { Snapshot } from "./snapshot.ts";
import { commitSnapshot, indexEntries, storedSnapshot } from "./stored.ts";
import { workTreeSnapshot } from "./work-tree.ts";

export interface Base {
  snapshot: Snapshot;
  /** The new path of each file that the change renamed, by its old path. */
  renames: ReadonlyMap<string, string>;
  /** The files that the change edits, if it is known to do nothing else. */
  onlyEdits?: readonly string[] | undefined;
}

export interface Change {
  snapshot: Snapshot;
  /** One for each parent of a merge, else one. Before a first commit it is empty. */
  bases: readonly Base[];
}

/** The index against HEAD, and against what is being merged. */
export async function stagedChange(git: Git): Promise<Change> {
  // Nearly always there is a HEAD, so git is asked all at once.
  const [blobs, index, [, ...merged], fromHead] = await Promise.all([
    blobStoreOf(git),
    indexEntries(git),
    mayBeMerging(git) ? commitParents(git) : [],
    differencesFrom(git, "HEAD").catch(async (error: unknown) => {
      if ((await commitParents(git)).length) throw error;
      return differencesFrom(git, await git.emptyTree());
    }),
  ]);
  const all = [fromHead, ...(await Promise.all(merged.map((commit) => differencesFrom(git, commit))))];
  for (const path of fromHead.intended) index.delete(path);

  return {
    snapshot: storedSnapshot(blobs, () => index),
    bases: all.map(({ staged }) => ({
      snapshot: storedSnapshot(blobs, () => undone(index, staged)),
      renames: renamesIn(staged),
      onlyEdits: onlyEditsIn(staged),
    })),
  };
}

/** The work tree against a commit. Undefined stands for the state before the first one. */
export async function workTreeChange(git: Git, commit: string | undefined): Promise<Change> {
  const [snapshot, base, differences] = await Promise.all([
    workTreeSnapshot(git),
    commit ? blobStoreOf(git).then((blobs) => commitSnapshot(blobs, commit)) : memorySnapshot({}, git.root),
    commit ? differencesFrom(git, commit) : undefined,
  ]);
  return { snapshot, bases: [{ snapshot: base, renames: renamesIn(differences?.staged ?? []) }] };
}

/** Node's hashing is slow to load, so it loads once git is at work, and never in a full run. */
async function blobStoreOf(git: Git): Promise<BlobStore> {
  await setImmediate();
  return new (await import("./blobs.ts")).BlobStore(git);
}
