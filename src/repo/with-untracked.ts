import { childOf, isPersonal } from "../support/paths.ts";
import { searchIn } from "./path-search.ts";
import type { Snapshot } from "./snapshot.ts";

/**
 * A commit, plus the files on disk that no commit would hold: ignored ones, `*.local.*` and those of nested
 * repositories. They have no past, so they count on both sides of a comparison. `listed` is what git sees of `disk`.
 */
export function withUntracked(commit: Snapshot, disk: Snapshot, listed: Snapshot): Snapshot {
  const isCarried = (path: string): boolean =>
    !commit.entry(path) && (disk.entry(path)?.kind === "folder" || listed.isHidden(path) || isPersonal(path));
  // What a sparse checkout leaves out was not removed.
  const isLeftOut = (path: string): boolean => listed.isHidden(path) && !disk.entry(path);
  const sideOf = (path: string): Snapshot => (isLeftOut(path) || isCarried(path) ? disk : commit);
  return {
    ...commit,
    ...searchIn(() => [...commit.files(), ...disk.files().filter(isCarried)]),
    entry: (path) => sideOf(path).entry(path),
    list: (folder) =>
      [...commit.list(folder), ...disk.list(folder).filter((name) => isCarried(childOf(folder, name)))].sort(),
    read: (path) => sideOf(path).read(path),
  };
}
