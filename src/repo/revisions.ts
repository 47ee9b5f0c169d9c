// Finds the commits that a change starts from.
import fs from "node:fs";
import { join } from "node:path";
import { UsageError } from "../support/errors.ts";
import type { Git } from "./git.ts";
import { gitFolderOf } from "./root.ts";

/** The parents of the commit that is being made: none for the first, several in a merge. */
export async function commitParents(git: Git): Promise<string[]> {
  const [head, merging] = await git.commitsOf(["HEAD", "MERGE_HEAD"]);
  if (!head || !merging) return head ? [head, ...commitsBeingMerged()] : [];
  const file = join(gitFolderOf(git.workTree), "MERGE_HEAD");
  return [head, ...fs.readFileSync(file, "utf8").trim().split(/\s+/)];
}

/** In `pre-merge-commit` there is no MERGE_HEAD yet. Git names each merged commit in a variable instead. */
function commitsBeingMerged(): string[] {
  return Object.keys(process.env).flatMap(
    (name) => /^GITHEAD_([0-9a-f]{40,64})$/i.exec(name)?.[1]?.toLowerCase() ?? [],
  );
}

/** Whether a merge is being concluded. Found without git, because starting a process is slow. */
export function mayBeMerging({ workTree }: Git): boolean {
  return commitsBeingMerged().length > 0 || fs.existsSync(join(gitFolderOf(workTree), "MERGE_HEAD"));
}

/** The last commit that `commit` shares with what is being committed, if the history at hand reaches it. */
export async function mergeBase(git: Git, commit: string): Promise<string | undefined> {
  const parents = await commitParents(git);
  return parents.length ? (await git.text(["merge-base", commit, ...parents])).trim() || undefined : undefined;
}

export async function isShallow(git: Git): Promise<boolean> {
  // A main work tree with no list of shallow commits needs no process to tell.
  const has = (name: string): boolean => fs.existsSync(join(gitFolderOf(git.workTree), name));
  if (!has("shallow") && !has("commondir") && !process.env.GIT_COMMON_DIR) return false;
  return (await git.text(["rev-parse", "--is-shallow-repository"])).trim() === "true";
}

/** The base for `--since REF`. Throws `UsageError`, which says how to fetch it. */
export async function baseSince(git: Git, ref: string): Promise<string> {
  const [commit] = await git.commitsOf([ref]);
  const base = commit && (await mergeBase(git, commit));
  if (base) return base;

  if (!(await commitParents(git)).length) throw new UsageError("--since: this branch has no commit yet");
  const shallow = await isShallow(git);
  const deepen = shallow ? " --unshallow" : "";
  if (commit) {
    const advice = shallow ? "this clone is shallow. Fetch the rest with: git fetch --unshallow" : "name another ref";
    throw new UsageError(`--since: ${ref} shares no commit with HEAD; ${advice}`);
  }
  const [, remote = "origin", branch = ""] = /^(?:(origin|upstream)\/)?([\w][\w./-]*)$/.exec(ref) ?? [];
  const local = ref === branch ? branch : `refs/remotes/${ref}`;
  const refspec = !branch ? "" : /^[0-9a-f]{7,}$/.test(branch) ? ` ${branch}` : ` ${branch}:${local}`;
  throw new UsageError(
    `--since: there is no commit ${ref} here. Check the name, or fetch it with: git fetch${deepen} ${remote}${refspec}`,
  );
}
