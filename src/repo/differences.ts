// How the index differs from a commit.
import type { Git } from "./git.ts";
import type { Touch } from "./questions.ts";
import { LINK_MODE, SUBMODULE_MODE, type StoredEntries } from "./stored.ts";

/** The id of the empty blob, in SHA-1 and in SHA-256. */
const EMPTY_BLOB =
  /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;
const ABSENT_MODE = "000000";

/** One record of `git diff-index --raw`. */
export interface Difference {
  status: string;
  oldMode: string;
  mode: string;
  oldId: string;
  id: string;
  from: string;
  to: string;
}

export interface Differences {
  /** What a commit would change. */
  staged: Difference[];
  /** The paths that `git add --intent-to-add` lists: they are in the index, and would not be in the commit. */
  intended: string[];
}

/** Only the index is compared: git would run the repository's filters to compare the work tree. */
export async function differencesFrom(git: Git, tree: string): Promise<Differences> {
  // Finding an edited rename takes both files' contents, which a partial clone may lack.
  const diff = (flag: string): Promise<Difference[]> =>
    diffIndex(git, tree, "--find-renames", flag).catch(() => diffIndex(git, tree, "--find-renames=100%", flag));
  const all = await diff("--ita-visible-in-index");
  // A file from `git add --intent-to-add` looks like an empty one here, so a second diff tells them apart.
  const emptied = all.filter(({ id }) => EMPTY_BLOB.test(id)).map(({ to }) => to);
  if (!emptied.length) return { staged: all, intended: [] };
  const staged = await diff("--ita-invisible-in-index");
  const written = new Set(staged.filter(({ status }) => status !== "D").map(({ to }) => to));
  return { staged, intended: emptied.filter((path) => !written.has(path)) };
}

export async function diffIndex(git: Git, tree: string, ...options: string[]): Promise<Difference[]> {
  const flags = ["--cached", "-z", "--raw", "--ignore-submodules=none", ...options];
  return differencesIn(git, await git.records(["diff-index", ...flags, "--end-of-options", tree, ...git.pathspec]));
}

/** Reads the output of a diff that was given `-z --raw`. */
export function differencesIn(git: Git, output: readonly string[]): Difference[] {
  const records = output.toReversed();
  const nextPath = (): string => git.toProjectPath(records.pop() ?? "") ?? "";
  const differences: Difference[] = [];
  // ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS", then one path, or two for a rename.
  for (let header = records.pop(); header; header = records.pop()) {
    const [oldMode = "", mode = "", oldId = "", id = "", status = ""] = header.slice(1).split(" ");
    const from = nextPath();
    const to = status.startsWith("R") ? nextPath() : from;
    differences.push({ status: status.charAt(0), oldMode, mode, oldId, id, from, to });
  }
  return differences;
}

/** Undoes the differences in the index's entries. That gives the commit's entries without asking git for them. */
export function entriesBefore(index: StoredEntries, differences: readonly Difference[]): StoredEntries {
  const entries = new Map(index);
  for (const { to } of differences) entries.delete(to);
  for (const { from, oldMode, oldId } of differences)
    if (oldMode !== ABSENT_MODE) entries.set(from, `${oldMode} ${oldId}`);
  return entries;
}

export function touchesIn(differences: readonly Difference[]): Touch[] {
  return differences.flatMap(({ status, oldMode, mode, from, to }): Touch[] => {
    const modes = [oldMode, mode];
    if (status === "M" && !modes.includes(LINK_MODE)) return [{ path: to, kind: "edit" }];
    return [...new Set([from, to])].map((path) => ({
      path,
      kind: modes.includes(SUBMODULE_MODE) ? "submodule" : "path",
    }));
  });
}
