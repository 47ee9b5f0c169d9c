// A change is a snapshot and the states that it starts from.
import { groupBy } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";
import { BlobStore } from "./blobs.ts";
import type { Git } from "./git.ts";
import { memorySnapshot } from "./memory.ts";
import { commitParents } from "./revisions.ts";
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

/** One record of `git diff-index --raw`. */
interface Difference {
  status: string;
  isLink: boolean;
  oldId: string;
  from: string;
  to: string;
}

/** The index against HEAD, and against what is being merged. */
export async function stagedChange(git: Git): Promise<Change> {
  const blobs = new BlobStore(git);
  const [entries, parents] = await Promise.all([indexEntries(git), commitParents(git)]);
  const bases = await Promise.all((parents.length ? parents : [undefined]).map((commit) => baseAt(blobs, commit)));
  // What `git add --intent-to-add` lists is in the index, but not in the commit.
  const [head] = bases;
  const changed = new Set(head?.differences.map(({ to }) => to));
  const isCommitted = (path: string): boolean => !head || changed.has(path) || head.snapshot.entry(path) !== undefined;
  const committed = entries.filter(({ path, isEmpty }) => !isEmpty || isCommitted(path));
  const onlyEdits = (differences: Difference[]): string[] | undefined =>
    differences.every(({ status, isLink }) => status === "M" && !isLink) ? differences.map(({ to }) => to) : undefined;
  return {
    snapshot: storedSnapshot(blobs, committed),
    bases: bases.map((base) => ({ ...base, onlyEdits: onlyEdits(base.differences) })),
  };
}

/** The work tree against a commit. Undefined stands for the state before the first one. */
export async function workTreeChange(git: Git, commit: string | undefined): Promise<Change> {
  const [snapshot, base] = await Promise.all([workTreeSnapshot(git), baseAt(new BlobStore(git), commit)]);
  return { snapshot, bases: [base] };
}

async function baseAt(blobs: BlobStore, commit: string | undefined): Promise<Base & { differences: Difference[] }> {
  const { git } = blobs;
  const [snapshot, differences] = await Promise.all([
    commit ? commitSnapshot(blobs, commit) : memorySnapshot({}, git.root),
    stagedDifferences(git, commit ?? (await git.emptyTree())),
  ]);
  return { snapshot, renames: renamesIn(differences), differences };
}

/** Only the index is compared: git would run the repository's filters to compare the work tree. */
async function stagedDifferences(git: Git, tree: string): Promise<Difference[]> {
  const flags = ["--cached", "-z", "--raw", "--find-renames", "--ita-invisible-in-index"];
  const records = (await git.records(["diff-index", ...flags, tree, ...git.pathspec])).reverse();
  const nextPath = (): string => git.toProjectPath(records.pop() ?? "") ?? "";
  const differences: Difference[] = [];
  // ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS", then one path, or two for a rename.
  for (let header = records.pop(); header; header = records.pop()) {
    const [, mode, oldId = "", , status = ""] = header.split(" ");
    const from = nextPath();
    differences.push({
      status: status.charAt(0),
      isLink: mode === "120000",
      oldId,
      from,
      to: status.startsWith("R") ? nextPath() : from,
    });
  }
  return differences;
}

/** Git pairs files of equal contents at random, so among those only a kept name counts. */
function renamesIn(differences: readonly Difference[]): Map<string, string> {
  const gone = groupBy(
    differences.filter(({ status }) => status === "R" || status === "D"),
    ({ oldId }) => oldId,
  );
  const certain = differences.filter(
    ({ status, oldId, from, to }) => status === "R" && (gone.get(oldId)?.length === 1 || nameOf(from) === nameOf(to)),
  );
  return new Map(certain.map(({ from, to }) => [from, to]));
}
