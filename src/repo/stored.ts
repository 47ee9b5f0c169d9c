// Snapshots whose contents are git's blobs.
import { lazy } from "../support/collections.ts";
import { chainTo } from "../support/paths.ts";
import type { BlobStore } from "./blobs.ts";
import { FileTree } from "./file-tree.ts";
import type { Git } from "./git.ts";
import { searchIn, searchNear } from "./path-search.ts";
import type { Contents, Entry, PathSearch, Snapshot } from "./snapshot.ts";

export const PLAIN_MODE = "100644";
export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
const NOT_FETCHED: Contents = { failure: "unreadable", reason: "git has not been asked for it yet" };

/** By project path, a text that starts with the mode and then holds the id, as git's listings do. */
export type StoredEntries = Map<string, string>;

/** The entries of the index. For a file with a merge conflict, our side is used. */
export async function indexEntries(git: Git): Promise<StoredEntries> {
  return entriesOf(git, await git.records(["ls-files", "-z", "--stage", ...git.pathspec]));
}

export async function commitEntries(git: Git, commit: string): Promise<StoredEntries> {
  return entriesOf(git, await git.records(["ls-tree", "-z", "-r", commit, ...git.pathspec]));
}

/** A record is "MODE ID STAGE\tPATH" in the index and "MODE TYPE ID\tPATH" in a commit. */
function entriesOf(git: Git, records: string[]): StoredEntries {
  const entries: StoredEntries = new Map();
  for (const record of records) {
    const tab = record.indexOf("\t");
    const path = git.toProjectPath(record.slice(tab + 1));
    if (path && !(record.startsWith(" 3", tab - 2) && entries.get(path)?.includes(" 2\t"))) entries.set(path, record);
  }
  return entries;
}

/** `near` is a state that differs from this one only in the `touched` paths. The results of its searches are reused. */
export function storedSnapshot(
  blobs: BlobStore,
  list: () => StoredEntries,
  near?: { search: PathSearch; entries: StoredEntries; touched: readonly string[] },
): Snapshot {
  const entries = lazy(list);
  const listing = lazy(() => {
    const [files, submodules] = [[] as string[], new Set<string>()];
    entries().forEach((record, path) => (record.startsWith(SUBMODULE_MODE) ? submodules.add(path) : files.push(path)));
    return { files, submodules, tree: new FileTree(files, submodules) };
  });
  const modeOf = (path: string): string | undefined => entries().get(path)?.slice(0, PLAIN_MODE.length);
  const search = near
    ? searchNear(near.search, {
        gained: lazy(() => near.touched.filter((path) => isFileIn(entries(), path) && !isFileIn(near.entries, path))),
        hasFile: (path) => isFileIn(entries(), path),
        has: (path) => listing().tree.has(path),
      })
    : searchIn(() => listing().files);
  let hasMissed = false;
  const snapshot: Snapshot = {
    root: blobs.git.root,
    ...search,
    entry(path): Entry | undefined {
      const mode = modeOf(path);
      if (!mode || mode === SUBMODULE_MODE) return listing().tree.has(path) ? { kind: "folder" } : undefined;
      if (mode !== LINK_MODE) return { kind: "file" };
      const contents = snapshot.read(path);
      return "bytes" in contents ? { kind: "link", target: contents.bytes.toString() } : undefined;
    },
    list: (folder) => listing().tree.list(folder),
    read(path) {
      const id = modeOf(path) === SUBMODULE_MODE ? undefined : /\b[\da-f]{40,}/.exec(entries().get(path) ?? "")?.[0];
      if (!id) return { failure: "unreadable", reason: "no such file" };
      const contents = blobs.read(id, path);
      hasMissed ||= !contents;
      return contents ?? NOT_FETCHED;
    },
    isHidden: (path) =>
      listing().submodules.size > 0 && chainTo(path).some((folder) => listing().submodules.has(folder)),
    isIncomplete: () => false,
    isTracked: (path) => entries().has(path),
    isExecutable: (path) => modeOf(path) !== PLAIN_MODE,
    existsOutside: blobs.disk.existsOutside,
    async fetchMissed() {
      if (!hasMissed) return false;
      hasMissed = false;
      await blobs.fetchMissed();
      return true;
    },
  };
  return snapshot;
}

function isFileIn(entries: StoredEntries, path: string): boolean {
  return entries.get(path)?.startsWith(SUBMODULE_MODE) === false;
}
