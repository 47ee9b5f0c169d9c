import { setImmediate } from "node:timers/promises";
import { countOf, type LintResult } from "../../engine/finding.ts";
import type { Git } from "../../repo/git.ts";
import { commitParents, isShallow } from "../../repo/revisions.ts";
import { loadFormatter, type Format } from "../../report/formats.ts";
import type { Report } from "../../report/report.ts";
import { UsageError } from "../../support/errors.ts";
import { count } from "../../support/wording.ts";
import type { FixFlags } from "./fixing.ts";
import { lintStaged, type HookFlags } from "./hook-run.ts";
import { rootOf } from "../locate.ts";
import { gitAt, subjectOf } from "../subject.ts";
import { notify, print, terminalFor } from "./terminal.ts";

export interface LintFlags extends HookFlags, FixFlags {
  fix?: boolean;
  diff?: boolean;
  format?: Format;
  advice?: boolean;
  showAll?: boolean;
  quiet?: boolean;
  maxWarnings?: number;
  exitZero?: boolean;
  watch?: boolean;
}

/** Resolves to the exit code. */
export async function runLint(paths: string[], flags: LintFlags, commands: string[]): Promise<number> {
  if (flags.diff && (flags.format ?? "pretty") !== "pretty")
    throw new UsageError("--diff prints a patch, so it cannot go with --format");
  const fixes = flags.fix || flags.unsafeFixes;
  const isHook =
    flags.staged && !paths.length && !(fixes || flags.diff || flags.plugin || flags.user || flags.since !== undefined);
  const git = isHook ? gitAt(rootOf(flags)) : undefined;
  if (git) {
    const result = await lintStaged(git, flags);
    print(await reportOf(result, git, flags));
    return exitCodeOf(result, flags);
  }

  // The engine loads while git works.
  const [subject, { openRun }] = await Promise.all([
    subjectOf(flags),
    setImmediate().then(() => import("../lint-run.ts")),
  ]);
  // Nearly every full run finds some claim that only history can judge.
  if (!subject.bases) await subject.history?.readAhead();
  const run = await openRun(paths, flags, commands, subject);
  if (flags.diff) {
    await (await import("./fixing.ts")).printFixes(run, flags);
    return exitCodeOf(await run.linter(run.snapshot), flags);
  }

  const result = fixes ? await (await import("./fixing.ts")).applyFixes(run, flags) : await run.linter(run.snapshot);
  print(await reportOf(result, { root: run.snapshot.root, prefix: run.prefix }, flags));
  const cause = result.lacksHistory && !flags.quiet && (await whyNoHistory(subject.git));
  if (cause) notify(`${cause}, so the paths, commands and names that only history shows to be stale were not checked`);
  return exitCodeOf(result, flags);
}

/** Undefined before the first commit, when there is no history to miss. */
async function whyNoHistory(git: Git | undefined): Promise<string | undefined> {
  if (!git) return "this is not a git repository";
  if (await isShallow(git)) return "this clone is shallow (git fetch --unshallow fixes that)";
  return (await commitParents(git)).length ? "this clone lacks the files of older commits" : undefined;
}

export async function reportOf(
  result: LintResult,
  { root, prefix }: { root: string; prefix: string },
  flags: LintFlags,
): Promise<string> {
  const isShown = { error: true, warning: !flags.quiet, advice: !flags.quiet && flags.advice };
  const report: Report = {
    ...result,
    prefix,
    showsAll: flags.showAll,
    isStaged: flags.staged,
    powers: flags.quiet ? [] : result.powers,
    shown: result.findings.filter(({ severity }) => isShown[severity]),
  };
  const format = await loadFormatter(flags.format ?? "pretty");
  return format(report, terminalFor(root));
}

function exitCodeOf({ findings }: LintResult, { maxWarnings = Infinity, exitZero }: LintFlags): number {
  const warnings = countOf(findings, "warning");
  if (warnings > maxWarnings) notify(`${count(warnings, "warning")}, and --max-warnings allows ${maxWarnings}`);
  return !exitZero && (countOf(findings, "error") || warnings > maxWarnings) ? 1 : 0;
}
