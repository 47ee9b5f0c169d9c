import { setImmediate } from "node:timers/promises";
import { countOf, type LintResult } from "../../engine/finding.ts";
import { loadFormatter, type Format } from "../../report/formats.ts";
import type { Report } from "../../report/report.ts";
import { settle } from "../../repo/snapshot.ts";
import { UsageError } from "../../support/errors.ts";
import { isMarkdown } from "../../support/paths.ts";
import { count } from "../../support/wording.ts";
import type { FixFlags } from "./fixing.ts";
import type { Run } from "../lint-run.ts";
import { subjectOf, type RunFlags, type Subject } from "../subject.ts";
import { notify, print, terminalFor } from "./terminal.ts";

export interface LintFlags extends RunFlags, FixFlags {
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
  // The engine loads while git works, unless this may be a commit that needs no rule.
  const loadEngine = (): Promise<typeof import("../lint-run.ts")> =>
    setImmediate().then(() => import("../lint-run.ts"));
  const [subject] = await Promise.all([
    subjectOf(flags),
    flags.staged ? setImmediate().then(() => loadFormatter(flags.format ?? "pretty")) : loadEngine(),
  ]);
  const [{ openRun }] = await Promise.all([loadEngine(), fetchEditedMarkdown(subject)]);
  const run = await openRun(paths, flags, commands, subject);
  if (flags.diff) {
    await (await import("./fixing.ts")).printFixes(run, flags);
    return exitCodeOf(await run.linter(run.snapshot), flags);
  }

  const result =
    flags.fix || flags.unsafeFixes
      ? await (await import("./fixing.ts")).applyFixes(run, flags)
      : await run.linter(run.snapshot);
  print(await reportOf(result, run, flags));
  return exitCodeOf(result, flags);
}

/** The engine is sure to ask for what these files held before. */
async function fetchEditedMarkdown({ bases = [] }: Subject): Promise<void> {
  for (const { snapshot, onlyEdits = [] } of bases)
    if (onlyEdits.every(isMarkdown)) await settle([snapshot], () => onlyEdits.map(snapshot.read));
}

export async function reportOf(
  result: LintResult,
  run: Pick<Run, "snapshot" | "prefix">,
  flags: LintFlags,
): Promise<string> {
  const isShown = { error: true, warning: !flags.quiet, advice: !flags.quiet && flags.advice };
  const report: Report = {
    ...result,
    prefix: run.prefix,
    showsAll: flags.showAll,
    shown: result.findings.filter(({ severity }) => isShown[severity]),
  };
  const format = await loadFormatter(flags.format ?? "pretty");
  return format(report, terminalFor(run.snapshot.root));
}

function exitCodeOf({ findings }: LintResult, { maxWarnings = Infinity, exitZero }: LintFlags): number {
  const warnings = countOf(findings, "warning");
  if (warnings > maxWarnings) notify(`${count(warnings, "warning")}, and --max-warnings allows ${maxWarnings}`);
  return !exitZero && (countOf(findings, "error") || warnings > maxWarnings) ? 1 : 0;
}
