// Snapshots whose contents are git's blobs.
import { chainTo } from "../support/paths.ts";
import type { BlobStore } from "./blobs.ts";
import { diskSnapshot } from "./disk.ts";
import { FileTree } from "./file-tree.ts";
import type { Git } from "./git.ts";
import type { Entry, Snapshot } from "./snapshot.ts";

export const PLAIN_MODE = "100644";
const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
/** The id of the empty blob, in SHA-1 and in SHA-256. */
const EMPTY_BLOB =
  /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

export interface StoredEntry {
  path: string;
  mode: string;
  id: string;
  isEmpty: boolean;
}

/** Of a file in conflict, our side comes last and so stands for it. */
export async function indexEntries(git: Git): Promise<StoredEntry[]> {
  const records = await git.records(["ls-files", "-z", "--stage", ...git.pathspec]);
  const isOurs = (record: string): boolean => record.charAt(record.indexOf("\t") - 1) === "2";
  return parseEntries(git, [...records.filter((record) => !isOurs(record)), ...records.filter(isOurs)], 1);
}

export async function commitSnapshot(blobs: BlobStore, commit: string): Promise<Snapshot> {
  const records = await blobs.git.records(["ls-tree", "-z", "-r", commit, ...blobs.git.pathspec]);
  return storedSnapshot(blobs, parseEntries(blobs.git, records, 2));
}

/** A record is "MODE ID STAGE\tPATH" in the index and "MODE TYPE ID\tPATH" in a commit. */
function parseEntries(git: Git, records: string[], idField: number): StoredEntry[] {
  return records.flatMap((record) => {
    const tab = record.indexOf("\t");
    const path = git.toProjectPath(record.slice(tab + 1));
    const id = record.slice(0, tab).split(" ")[idField] ?? "";
    return path ? [{ path, mode: record.slice(0, 6), id, isEmpty: EMPTY_BLOB.test(id) }] : [];
  });
}

export function storedSnapshot(blobs: BlobStore, entries: readonly StoredEntry[]): Snapshot {
  const submodules = new Set(entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path));
  const byPath = new Map(entries.filter(({ mode }) => mode !== SUBMODULE_MODE).map((entry) => [entry.path, entry]));
  const files = [...byPath.keys()];
  const tree = new FileTree(files, submodules);
  const snapshot: Snapshot = {
    root: blobs.git.root,
    files: () => files,
    entry(path): Entry | undefined {
      const stored = byPath.get(path);
      if (stored?.mode !== LINK_MODE) return tree.has(path) ? { kind: stored ? "file" : "folder" } : undefined;
      const contents = snapshot.read(path);
      return "bytes" in contents ? { kind: "link", target: contents.bytes.toString() } : undefined;
    },
    list: (folder) => tree.list(folder),
    read(path) {
      const stored = byPath.get(path);
      return stored ? blobs.read(stored.id) : { failure: "unreadable", reason: "no such file" };
    },
    isHidden: (path) => chainTo(path).some((folder) => submodules.has(folder)),
    isTracked: (path) => byPath.has(path),
    isExecutable: (path) => byPath.get(path)?.mode !== PLAIN_MODE,
    existsOutside: diskSnapshot(blobs.git.root).existsOutside,
    fetchMissed: () => blobs.fetchMissed(),
  };
  return snapshot;
}
