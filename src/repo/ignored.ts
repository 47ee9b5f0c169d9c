// Which files stay on this machine, because git ignores them or they are one person's own.
import { childOf, isMachinePath, isPersonal, leavesRoot } from "../support/paths.ts";
import type { Git } from "./git.ts";
import { gitignoreOf } from "./gitignore.ts";
import type { Snapshot } from "./snapshot.ts";

/**
 * Those of `paths` that git does not track and would not add, by all of its sources: .gitignore files,
 * .git/info/exclude and the user's global file. Without git only the .gitignore files count.
 * `snapshot` is the work tree. The paths need not exist, but must not lead through a link.
 */
export async function ignoredAmong(
  git: Git | undefined,
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<Set<string>> {
  const untracked = paths.filter((path) => !snapshot.isTracked(path) && !leavesRoot(path) && !isMachinePath(path));
  const byGitignoreFiles = (): Set<string> => new Set(untracked.filter(gitignoreOf(snapshot)));
  if (!git || !untracked.length) return byGitignoreFiles();

  // "./" keeps a name that starts with a colon from being read as an option of the path.
  const spell = (path: string): string => `./${git.prefix}${path}`;
  const input = [...(git.prefix ? [""] : []), ...untracked].map((path) => `${spell(path)}\0`).join("");
  const ignored = new Set((await git.text(["check-ignore", "--no-index", "-z", "--stdin"], input)).split("\0"));
  // A project in a folder that the repository around it ignores as a whole is no part of that repository.
  if (ignored.has(spell("")) && !snapshot.files().some((path) => snapshot.isTracked(path))) return byGitignoreFiles();
  return new Set(untracked.filter((path) => ignored.has(spell(path))));
}

/** The ignored ones among `paths`, and personal files such as CLAUDE.local.md that git does not track. */
export async function privateAmong(
  git: Git | undefined,
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<Set<string>> {
  const personal = paths.filter((path) => isPersonal(path) && !snapshot.isTracked(path));
  return new Set([...personal, ...(await ignoredAmong(git, snapshot, paths))]);
}

/** The work tree as a teammate would get it. It is the same object if it shows no private file. */
export async function sharedSnapshot(git: Git | undefined, snapshot: Snapshot): Promise<Snapshot> {
  const hidden = await privateAmong(git, snapshot, snapshot.files());
  if (!hidden.size) return snapshot;
  const files = snapshot.files().filter((path) => !hidden.has(path));
  return {
    ...snapshot,
    files: () => files,
    entry: (path) => (hidden.has(path) ? undefined : snapshot.entry(path)),
    list: (folder) => snapshot.list(folder).filter((name) => !hidden.has(childOf(folder, name))),
    isHidden: (path) => hidden.has(path) || snapshot.isHidden(path),
  };
}
