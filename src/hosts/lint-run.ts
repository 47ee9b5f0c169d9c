// Sets up one run: its configuration and its linter.
import fs from "node:fs";
import { join, resolve as resolveAbsolute } from "node:path";
import type { Config } from "../engine/config.ts";
import { linterOf, type Linter } from "../engine/lint.ts";
import type { Change } from "../repo/change.ts";
import type { Git } from "../repo/git.ts";
import { findBelow, findInAnotherCase, machinePath, projectPath, resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { UsageError } from "../support/errors.ts";
import { isTypoOf, unknownName } from "../support/nearest.ts";
import { chainTo, leavesRoot } from "../support/paths.ts";
import { configOf } from "./load-config.ts";
import { pathInProject } from "./locate.ts";
import { subjectAt, subjectOf, type RunFlags, type Subject } from "./subject.ts";

// For the hook, which loads the whole engine through this one module.
export { Judgement } from "../engine/lint.ts";
export { configOf };

export interface Run {
  snapshot: Snapshot;
  linter: Linter;
  config: Config;
  /** The project's folder inside its repository: "" or "packages/web/". */
  prefix: string;
}

export type LinterFor = (config: Config, bases: Change["bases"] | undefined) => Linter;

/** `commands` are the program's commands, so that a mistyped one is not reported as a missing path. */
export async function openRun(
  typedPaths: string[],
  flags: RunFlags,
  commands: string[],
  subject?: Subject,
): Promise<Run> {
  const run = await runOn(subject ?? (await subjectOf(flags)), flags);
  const paths = typedPaths.map((typed) => existingPath(run.snapshot, typed, commands));
  return paths.length ? { ...run, linter: narrowed(run.linter, paths) } : run;
}

export async function runOf(
  root: string,
  git: Git | undefined,
  change: Change | undefined,
  flags: RunFlags,
): Promise<Run> {
  return runOn(await subjectAt(root, git, change), flags);
}

async function runOn({ git, snapshot, history, bases: given }: Subject, flags: RunFlags): Promise<Run> {
  const config = await configOf(flags, snapshot);
  const options = { history, baseline: flags.baseline };
  const linterFor: LinterFor = (chosen, bases) => linterOf(chosen, { ...options, bases });
  const project = { snapshot, config, prefix: git?.prefix ?? "" };
  return flags.user
    ? (await import("./user-run.ts")).withUserFiles(project, given, linterFor)
    : { ...project, linter: linterFor(config, given) };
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
      powers: result.powers?.filter(({ file }) => isWanted(file)),
    };
  };
}
