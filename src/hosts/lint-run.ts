// Sets up one run: what is judged, and by which linter.
import fs from "node:fs";
import { join, resolve as resolveAbsolute } from "node:path";
import { changeLinter } from "../engine/compare.ts";
import type { Config } from "../engine/config.ts";
import { linterOf, type Linter } from "../engine/lint.ts";
import { stagedChange, workTreeChange, type Change } from "../snapshot/change.ts";
import { Git } from "../snapshot/git.ts";
import { gitHistory } from "../snapshot/history.ts";
import { findBelow, findInAnotherCase, machinePath, projectPath, resolve } from "../snapshot/resolve.ts";
import { baseSince } from "../snapshot/revisions.ts";
import { findWorkTree } from "../snapshot/root.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { folderSnapshot, workTreeSnapshot } from "../snapshot/work-tree.ts";
import { UsageError } from "../support/errors.ts";
import { isTypoOf, unknownName } from "../support/nearest.ts";
import { chainTo, leavesRoot } from "../support/paths.ts";
import { configOf, pathInProject, rootOf, type ProjectFlags } from "./locate.ts";

export interface RunFlags extends ProjectFlags {
  staged?: boolean;
  since?: string;
  baseline?: boolean;
  user?: boolean;
}

export interface Run {
  snapshot: Snapshot;
  linter: Linter;
  config: Config;
  /** The project's folder inside its repository: "" or "packages/web/". */
  prefix: string;
}

export type LinterFor = (config: Config, bases: Change["bases"] | undefined) => Linter;

export function gitAt(root: string): Git | undefined {
  const workTree = findWorkTree(root);
  // A partial clone would fetch a missing file over the network.
  process.env.GIT_NO_LAZY_FETCH = "1";
  return workTree === undefined ? undefined : new Git(workTree, root);
}

/** `commands` are the names that a path which does not exist may be a slip for. */
export async function openRun(typedPaths: string[], flags: RunFlags, commands: string[]): Promise<Run> {
  const root = rootOf(flags);
  const git = gitAt(root);
  const run = await runOf(root, git, await changeOf(git, flags, root), flags);
  const paths = typedPaths.map((typed) => existingPath(run.snapshot, typed, commands));
  return paths.length ? { ...run, linter: narrowed(run.linter, paths) } : run;
}

export async function runOf(
  root: string,
  git: Git | undefined,
  change: Change | undefined,
  flags: RunFlags,
): Promise<Run> {
  const snapshot = change?.snapshot ?? (git ? await workTreeSnapshot(git) : folderSnapshot(root));
  const config = await configOf(flags, snapshot);
  const options = { history: git && gitHistory(git), baseline: flags.baseline };
  const linterFor: LinterFor = (given, bases) =>
    bases ? changeLinter(given, bases, options) : linterOf(given, options);
  const project = { snapshot, config, prefix: git?.prefix ?? "" };
  return flags.user
    ? (await import("./user-run.ts")).withUserFiles(project, change?.bases, linterFor)
    : { ...project, linter: linterFor(config, change?.bases) };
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
  return since === undefined ? stagedChange(git) : workTreeChange(git, await baseSince(git, since));
}

export function existingPath(snapshot: Snapshot, typed: string, commands: string[]): string {
  const isBeyond = snapshot.machine && leavesRoot(projectPath(snapshot.root, resolveAbsolute(typed)));
  if (isBeyond && fs.existsSync(typed)) return resolve(snapshot, machinePath(snapshot, resolveAbsolute(typed))).path;
  const path = pathInProject(snapshot.root, typed);
  if (snapshot.entry(path)) return path;
  // A disk that ignores letter case has the file under any spelling, and findings are under the true one.
  if (fs.existsSync(join(snapshot.root, path))) return findInAnotherCase(snapshot, path) ?? path;
  const isCommand = commands.some((command) => isTypoOf(typed, command));
  throw new UsageError(isCommand ? unknownName("command", typed, commands) : `there is no file or folder ${typed}`);
}

/** A finding is on a link's target, so the targets of the links at and below `paths` count too. */
export function narrowed(linter: Linter, paths: string[]): Linter {
  return async (snapshot) => {
    const result = await linter(snapshot);
    const targets = paths.flatMap((path) => [
      resolve(snapshot, path),
      ...findBelow(snapshot, path).map(({ target }) => target),
    ]);
    const wanted = new Set([...paths, ...targets.map(({ path }) => path)]);
    const isWanted = (file: string): boolean => chainTo(file).some((part) => wanted.has(part));
    return {
      ...result,
      checked: result.checked.filter(isWanted),
      findings: result.findings.filter(({ file }) => isWanted(file)),
    };
  };
}
