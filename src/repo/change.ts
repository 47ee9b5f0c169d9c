// A change is a snapshot and the states that it starts from.
import { setImmediate } from "node:timers/promises";
import type { BlobStore } from "./blobs.ts";
import { differencesFrom, touchesIn, entriesBefore, type Differences } from "./differences.ts";
import { FileTree } from "./file-tree.ts";
import type { Git } from "./git.ts";
import { searchIn } from "./path-search.ts";
import { renamesIn } from "./renames.ts";
import { commitParents, mayBeMerging } from "./revisions.ts";
import type { Snapshot } from "./snapshot.ts";
import { commitEntries, indexEntries, storedSnapshot } from "./stored.ts";
import { workTreeSnapshot } from "./work-tree.ts";

export interface Base {
  snapshot: Snapshot;
  /** The new path of each file that the change renamed, by its old path. */
  renames: ReadonlyMap<string, string>;
}

export interface Change {
  snapshot: Snapshot;
  /** One base, or in a merge one for each parent. Before the first commit, the base has no files. */
  bases: readonly Base[];
}

/** How the index differs from HEAD, and then from each commit that is being merged. */
export async function stagedDifferences(git: Git): Promise<[Differences, ...Differences[]]> {
  // There is nearly always a HEAD, so the diff starts without waiting to check that.
  const [[, ...merged], fromHead] = await Promise.all([
    mayBeMerging(git) ? commitParents(git) : [],
    differencesFrom(git, "HEAD").catch(async (error: unknown) => {
      if ((await commitParents(git)).length) throw error;
      return differencesFrom(git, await git.emptyTree());
    }),
  ]);
  return [fromHead, ...(await Promise.all(merged.map((commit) => differencesFrom(git, commit))))];
}

/** The index against HEAD, and against what is being merged. */
export async function stagedChange(git: Git, differences = stagedDifferences(git)): Promise<Change> {
  const [blobs, index, all] = await Promise.all([blobStoreOf(git, "index"), indexEntries(git), differences]);
  for (const path of all[0].intended) index.delete(path);
  const snapshot = storedSnapshot(blobs, () => index);
  const bases = all.map(({ staged }): Base => {
    const touched = [...new Set(touchesIn(staged).map(({ path }) => path))];
    const base = storedSnapshot(blobs, () => entriesBefore(index, staged), {
      search: snapshot,
      entries: index,
      touched,
    });
    return { snapshot: { ...base, touched }, renames: renamesIn(staged, git.root) };
  });
  return { snapshot, bases };
}

/** The work tree against a commit. Undefined stands for the state before the first one. */
export async function workTreeChange(git: Git, commit: string | undefined): Promise<Change> {
  const [snapshot, blobs, entries, differences] = await Promise.all([
    workTreeSnapshot(git),
    blobStoreOf(git, "work tree"),
    commit ? commitEntries(git, commit) : new Map<string, string>(),
    commit ? differencesFrom(git, commit) : undefined,
  ]);
  // What a sparse checkout leaves out was not removed, so the base does not show it either.
  const leftOut = snapshot.isIncomplete() ? snapshot.files().filter((path) => !snapshot.entry(path)) : [];
  const base = storedSnapshot(blobs, () => entries);
  const renames = renamesIn(differences?.staged ?? [], git.root);
  return { snapshot, bases: [{ snapshot: leftOut.length ? sharing(base, snapshot, leftOut) : base, renames }] };
}

/** `base`, but with these paths as `other` shows them. A comparison of the two then blames no finding on those paths. */
export function sharing(base: Snapshot, other: Snapshot, paths: readonly string[]): Snapshot {
  const shared = new Set(paths);
  const tree = new FileTree(paths);
  const sideOf = (path: string): Snapshot =>
    shared.has(path) || (tree.isFolder(path) && !other.entry(path)) ? other : base;
  return {
    ...base,
    ...searchIn(() => [...new Set([...base.files(), ...paths])]),
    entry: (path) => sideOf(path).entry(path) ?? (tree.isFolder(path) ? other.entry(path) : undefined),
    list: (folder) => [...new Set([...base.list(folder), ...tree.list(folder)])].sort(),
    read: (path) => sideOf(path).read(path),
    isHidden: (path) => sideOf(path).isHidden(path),
    isIncomplete: other.isIncomplete,
  };
}

/** Imports the blob store after git has been started, because Node's hashing is slow to load. */
async function blobStoreOf(git: Git, judged: BlobStore["judged"]): Promise<BlobStore> {
  await setImmediate();
  return new (await import("./blobs.ts")).BlobStore(git, judged);
}
