// What a run judges. Nothing here needs the models or the rules, so it can start while those load.
import { resolve } from "node:path";
import { sharing, stagedChange, workTreeChange, type Change } from "../repo/change.ts";
import { Git } from "../repo/git.ts";
import { gitHistory, type History } from "../repo/history.ts";
import { baseSince } from "../repo/revisions.ts";
import { findWorkTree } from "../repo/root.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { folderSnapshot, workTreeSnapshot } from "../repo/work-tree.ts";
import { UsageError } from "../support/errors.ts";
import { rootOf, type ProjectFlags } from "./locate.ts";

export interface RunFlags extends ProjectFlags {
  staged?: boolean;
  since?: string;
  baseline?: boolean;
  user?: boolean;
}

export interface Subject {
  git: Git | undefined;
  snapshot: Snapshot;
  history: History | undefined;
  /** Undefined in a full run. */
  bases: Change["bases"] | undefined;
}

export async function subjectOf(flags: RunFlags): Promise<Subject> {
  const root = rootOf(flags);
  const git = gitAt(root);
  return subjectAt(root, git, await changeOf(git, flags, root));
}

export async function subjectAt(root: string, git: Git | undefined, change: Change | undefined): Promise<Subject> {
  const snapshot = change?.snapshot ?? (git ? await workTreeSnapshot(git) : folderSnapshot(root));
  return { git, snapshot, history: git && gitHistory(git), bases: change?.bases };
}

export function gitAt(root: string): Git | undefined {
  const workTree = findWorkTree(root);
  // A partial clone would fetch a missing file over the network.
  process.env.GIT_NO_LAZY_FETCH = "1";
  // Git runs at the top of the work tree, and the user gave these from the current folder.
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  if (GIT_DIR && GIT_WORK_TREE)
    Object.assign(process.env, { GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) });
  return workTree === undefined ? undefined : new Git(workTree, root);
}

export async function changeOf(
  git: Git | undefined,
  { staged, since }: RunFlags,
  root: string,
): Promise<Change | undefined> {
  if (!staged && since === undefined) return undefined;
  if (staged && since !== undefined) throw new UsageError("--staged and --since cannot go together");
  if (!git)
    throw new UsageError(`${staged ? "--staged" : "--since"} needs a git repository, and ${root} is not in one`);
  if (since === undefined) return stagedChange(git);
  const { snapshot, bases } = await workTreeChange(git, await baseSince(git, since));
  // No commit holds a personal file that git does not track, so it counts on both sides.
  const personal = snapshot.find(/\.local\.[^/]*$/).filter((path) => !snapshot.isTracked(path));
  return {
    snapshot,
    bases: bases.map((base) =>
      personal.length ? { ...base, snapshot: sharing(base.snapshot, snapshot, personal) } : base,
    ),
  };
}
