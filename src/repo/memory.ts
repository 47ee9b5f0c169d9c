import { chainTo, childOf, folderOf } from "../support/paths.ts";
import { FileTree } from "./file-tree.ts";
import { searchIn } from "./path-search.ts";
import type { Contents, Entry, Snapshot } from "./snapshot.ts";

export type MemoryFiles = Readonly<Record<string, string | Buffer | { link: string }>>;

export function memorySnapshot(files: MemoryFiles, root = "/project"): Snapshot {
  const empty: Snapshot = {
    root,
    ...searchIn(() => []),
    entry: () => undefined,
    list: () => [],
    read: () => ({ failure: "unreadable", reason: "no such file" }),
    isHidden: () => false,
    isIncomplete: () => false,
    isTracked: () => true,
    isExecutable: () => true,
    existsOutside: () => false,
  };
  return overlay(empty, files);
}

/** `base` with some files added or replaced: unsaved buffers, or fixes that are not written yet. */
export function overlay(base: Snapshot, files: MemoryFiles): Snapshot {
  const tree = new FileTree(Object.keys(files));
  const entries = new Map<string, Entry>();
  const contents = new Map<string, Contents>();
  for (const [path, file] of Object.entries(files)) {
    if (typeof file === "object" && "link" in file) entries.set(path, { kind: "link", target: file.link });
    else {
      entries.set(path, { kind: "file" });
      contents.set(path, { bytes: Buffer.from(file) });
    }
  }
  return {
    ...base,
    ...searchIn(() => [...new Set([...base.files(), ...entries.keys()])]),
    entry: (path) => entries.get(path) ?? base.entry(path) ?? (tree.isFolder(path) ? { kind: "folder" } : undefined),
    list: (folder) => [...new Set([...base.list(folder), ...tree.list(folder)])].sort(),
    read: (path) => contents.get(path) ?? base.read(path),
  };
}

/** `base` with some files moved, by their old paths. One with no new path is deleted. A folder that is left empty goes too. */
export function withMoves(base: Snapshot, moves: ReadonlyMap<string, string | undefined>): Snapshot {
  const origins = new Map([...moves].flatMap(([from, to]) => (to === undefined ? [] : [[to, from] as const])));
  const originOf = (path: string): string => origins.get(path) ?? path;
  const added = new FileTree([...origins.keys()]);
  const left = new Set([...moves.keys()].flatMap((path) => chainTo(folderOf(path)).slice(1)));
  const isGone = (path: string): boolean => moves.has(path) || (left.has(path) && !list(path).length);
  const list = (folder: string): string[] => {
    const kept = base.list(folder).filter((name) => !isGone(childOf(folder, name)));
    return [...new Set([...kept, ...added.list(folder)])].sort();
  };
  return {
    ...base,
    ...searchIn(() => [...base.files().filter((path) => !moves.has(path)), ...origins.keys()]),
    entry: (path) =>
      isGone(path) ? undefined : (base.entry(originOf(path)) ?? (added.has(path) ? { kind: "folder" } : undefined)),
    list,
    read: (path) => base.read(originOf(path)),
    isTracked: (path) => base.isTracked(originOf(path)),
    isExecutable: (path) => base.isExecutable(originOf(path)),
  };
}
