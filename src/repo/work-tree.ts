import { chainTo } from "../support/paths.ts";
import { diskSnapshot, HAS_EXECUTE_BITS } from "./disk.ts";
import { FileTree } from "./file-tree.ts";
import type { Git } from "./git.ts";
import { searchIn } from "./path-search.ts";
import type { Snapshot } from "./snapshot.ts";
import { PLAIN_MODE, SUBMODULE_MODE } from "./stored.ts";

/** What git tracks or would track, as it is on disk, plus the ignored `*.local.*` files beside it. */
export async function workTreeSnapshot(git: Git): Promise<Snapshot> {
  const records = await git.records([
    ...["ls-files", "-z", "-t", "--stage", "--cached", "--deleted", "--others"],
    ...["--exclude-standard", "--exclude=!*.local.*", ...git.pathspec],
  ]);
  /** An untracked file has no mode. */
  const files = new Map<string, string | undefined>();
  const repositories = new Set<string>();
  const disk = diskSnapshot(git.root);
  // "? PATH" for an untracked file, else "TAG MODE ID STAGE\tPATH". A deleted file comes twice, last with tag R.
  const pathOf = (record: string): string | undefined =>
    git.toProjectPath(record.slice(record.startsWith("?") ? 2 : record.indexOf("\t") + 1));
  for (const record of records) {
    const path = pathOf(record);
    if (!path) continue;
    if (record.startsWith("R")) files.delete(path);
    else if (path.endsWith("/") || record.startsWith(`${SUBMODULE_MODE} `, 2))
      repositories.add(path.replace(/\/$/, ""));
    else files.set(path, record.startsWith("?") ? undefined : record.slice(2, 8));
  }
  // Git lists nothing in a folder that it ignores as a whole, yet the user asked for this one.
  if (!files.size && git.root !== git.workTree) return folderSnapshot(git.root);
  return {
    ...listed(disk, [...files.keys()], repositories),
    // "S" marks a file that a sparse checkout may leave out, and "M" one in conflict.
    isIncomplete: () =>
      records.some((record) => record.startsWith("M") || (record.startsWith("S") && !disk.entry(pathOf(record) ?? ""))),
    isTracked: (path) => files.get(path) !== undefined,
    ...(!HAS_EXECUTE_BITS && { isExecutable: (path) => files.get(path) !== PLAIN_MODE }),
  };
}

/** The same without git: the folder is walked, and its .gitignore files are honoured. */
export function folderSnapshot(root: string): Snapshot {
  const disk = diskSnapshot(root);
  return listed(disk, disk.files(), new Set());
}

function listed(disk: Snapshot, files: readonly string[], repositories: ReadonlySet<string>): Snapshot {
  const tree = new FileTree(files, repositories);
  return {
    ...disk,
    ...searchIn(() => files),
    entry: (path) => (tree.has(path) ? disk.entry(path) : undefined),
    list: (folder) => tree.list(folder),
    // On disk but not listed: ignored. Listed but not on disk: left out of a sparse checkout.
    isHidden: (path) =>
      tree.has(path) !== (disk.entry(path) !== undefined) || chainTo(path).some((folder) => repositories.has(folder)),
  };
}
