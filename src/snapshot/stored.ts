import { chainTo } from "../support/paths.ts";
import type { BlobStore } from "./blobs.ts";
import { diskSnapshot } from "./disk.ts";
import { FileTree } from "./file-tree.ts";
import type { Entry, Snapshot } from "./snapshot.ts";

const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";

/** What the next commit would hold. */
export async function indexSnapshot(blobs: BlobStore): Promise<Snapshot> {
  return storedSnapshot(blobs, await blobs.git.records(["ls-files", "-z", "--stage", ...blobs.git.pathspec]), 1);
}

export async function commitSnapshot(blobs: BlobStore, commit: string): Promise<Snapshot> {
  return storedSnapshot(blobs, await blobs.git.records(["ls-tree", "-z", "-r", commit, ...blobs.git.pathspec]), 2);
}

/** A record is "MODE ID STAGE\tPATH" in the index and "MODE TYPE ID\tPATH" in a commit. */
function storedSnapshot(blobs: BlobStore, records: string[], idField: number): Snapshot {
  const ids = new Map<string, string>();
  const links = new Set<string>();
  const submodules = new Set<string>();
  for (const record of records) {
    const tab = record.indexOf("\t");
    const path = blobs.git.toProjectPath(record.slice(tab + 1));
    if (!path) continue;
    if (record.startsWith(SUBMODULE_MODE)) submodules.add(path);
    else ids.set(path, record.slice(0, tab).split(" ")[idField] ?? "");
    if (record.startsWith(LINK_MODE)) links.add(path);
  }

  const files = [...ids.keys()];
  const tree = new FileTree(files, submodules);
  const snapshot: Snapshot = {
    root: blobs.git.root,
    files: () => files,
    entry(path): Entry | undefined {
      if (!links.has(path)) return tree.has(path) ? { kind: ids.has(path) ? "file" : "folder" } : undefined;
      const contents = snapshot.read(path);
      return "bytes" in contents ? { kind: "link", target: contents.bytes.toString() } : undefined;
    },
    list: (folder) => tree.list(folder),
    read(path) {
      const id = ids.get(path);
      return id ? blobs.read(id) : { failure: "unreadable", reason: "no such file" };
    },
    isHidden: (path) => chainTo(path).some((folder) => submodules.has(folder)),
    existsOutside: diskSnapshot(blobs.git.root).existsOutside,
    fetchMissed: () => blobs.fetchMissed(),
  };
  return snapshot;
}
