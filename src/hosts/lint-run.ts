// Sets up one run: what is judged, and by which linter.
import fs from "node:fs";
import { join } from "node:path";
import { changeLinter } from "../../engine/compare.ts";
import { linterOf, type Linter } from "../../engine/lint.ts";
import { stagedChange, type Change } from "../../snapshot/change.ts";
import { Git } from "../../snapshot/git.ts";
import { findBelow, resolve } from "../../snapshot/resolve.ts";
import { findWorkTree } from "../../snapshot/root.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { folderSnapshot, workTreeSnapshot } from "../../snapshot/work-tree.ts";
import { UsageError } from "../../support/errors.ts";
import { isTypoOf, unknownName } from "../../support/nearest.ts";
import { chainTo } from "../../support/paths.ts";
import { configOf, pathInProject, rootOf, type ProjectFlags } from "./locate.ts";

export interface RunFlags extends ProjectFlags {
  staged?: boolean;
}

export interface Run {
  snapshot: Snapshot;
  linter: Linter;
}

/** `commands` are the names that a path which does not exist may be a slip for. */
export async function openRun(typedPaths: string[], flags: RunFlags, commands: string[]): Promise<Run> {
  const root = rootOf(flags);
  const workTree = findWorkTree(root);
  const git = workTree === undefined ? undefined : new Git(workTree, root);
  const change = await changeOf(git, flags, root);
  const snapshot = change?.snapshot ?? (git ? await workTreeSnapshot(git) : folderSnapshot(root));

  const paths = typedPaths.map((typed) => existingPath(snapshot, typed, commands));
  const whole = linterOf(await configOf(flags, snapshot));
  const linter = change ? changeLinter(whole, change) : whole;
  return { snapshot, linter: paths.length ? narrowed(linter, paths) : linter };
}

async function changeOf(git: Git | undefined, { staged }: RunFlags, root: string): Promise<Change | undefined> {
  if (!staged) return undefined;
  if (!git) throw new UsageError(`--staged needs a git repository, and ${root} is not in one`);
  return stagedChange(git);
}

function existingPath(snapshot: Snapshot, typed: string, commands: string[]): string {
  const path = pathInProject(snapshot.root, typed);
  if (snapshot.entry(path) ?? fs.existsSync(join(snapshot.root, path))) return path;
  const isCommand = commands.some((command) => isTypoOf(typed, command));
  throw new UsageError(isCommand ? unknownName("command", typed, commands) : `there is no file or folder ${typed}`);
}

/** A finding is on a link's target, so the targets of the links at and below `paths` count too. */
function narrowed(linter: Linter, paths: string[]): Linter {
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
