import { BlobStore } from "./blobs.ts";
import type { Git } from "./git.ts";
import { memorySnapshot } from "./memory.ts";
import type { Snapshot } from "./snapshot.ts";
import { commitSnapshot, indexSnapshot } from "./stored.ts";

/** The state that a change starts from. */
export interface Base {
  snapshot: Snapshot;
  /** The new path of each file that the change renamed, by its old path. */
  renames: ReadonlyMap<string, string>;
}

export interface Change {
  snapshot: Snapshot;
  /** Asked for only when there are findings to compare. */
  loadBase(): Promise<Base>;
}

/** The index against HEAD. */
export async function stagedChange(git: Git): Promise<Change> {
  const blobs = new BlobStore(git);
  return {
    snapshot: await indexSnapshot(blobs),
    async loadBase() {
      const head = await git.commitOf("HEAD");
      if (!head) return { snapshot: memorySnapshot({}, git.root), renames: new Map() };
      const [snapshot, renames] = await Promise.all([commitSnapshot(blobs, head), stagedRenames(git, head)]);
      return { snapshot, renames };
    },
  };
}

async function stagedRenames(git: Git, commit: string): Promise<Map<string, string>> {
  const records = await git.records([
    "diff-index",
    "--cached",
    "-z",
    "--name-status",
    "--find-renames",
    commit,
    ...git.pathspec,
  ]);
  const renames = new Map<string, string>();
  // "STATUS PATH", or "R<score> OLD NEW".
  for (let index = 0; index < records.length; index += 2) {
    if (!records[index]?.startsWith("R")) continue;
    const [from, to] = records.slice(++index, index + 2).map((path) => git.toProjectPath(path));
    if (from && to) renames.set(from, to);
  }
  return renames;
}
