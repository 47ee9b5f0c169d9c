// --fix, --unsafe-fixes and --diff.
import { planFixes, withChanges, type PlannedChange } from "../../engine/fix.ts";
import type { Report } from "../../report/report.ts";
import { matchToDisk, writeChange } from "../../repo/write.ts";
import { count } from "../../support/wording.ts";
import type { Run } from "../lint-run.ts";
import { printPatch } from "./print-patch.ts";
import { notify } from "./terminal.ts";

export interface FixFlags {
  staged?: boolean;
  unsafeFixes?: boolean;
}

/** Resolves to what is left. Under --staged that is everything, because the index is never written. */
export async function applyFixes(run: Run, flags: FixFlags): Promise<Omit<Report, "shown" | "prefix">> {
  const { snapshot, linter } = run;
  const written = (await plan(run, flags)).filter((change) => {
    const failure = writeChange(snapshot.root, change);
    if (failure) notify(`${change.file} was not fixed: ${failure}`);
    return !failure;
  });
  const result = await linter(flags.staged ? snapshot : withChanges(snapshot, written));
  return {
    ...result,
    fixed: {
      fixes: totalFixes(written),
      files: written.length,
      areUnstaged: flags.staged === true && written.length > 0,
    },
  };
}

export async function printFixes(run: Run, flags: FixFlags): Promise<void> {
  const changes = await plan(run, flags);
  printPatch(changes);
  notify(
    changes.length
      ? `would fix ${count(totalFixes(changes), "problem")} in ${count(changes.length, "file")}`
      : "nothing to fix",
  );
}

async function plan({ snapshot, linter }: Run, { staged, unsafeFixes = false }: FixFlags): Promise<PlannedChange[]> {
  return (await planFixes(snapshot, linter, unsafeFixes)).flatMap((change) => {
    const onDisk = matchToDisk(snapshot.root, change);
    if (onDisk) return [{ ...change, ...onDisk }];
    const reason =
      change.before === undefined
        ? "it exists already"
        : staged
          ? "it has changes that are not staged"
          : "it changed after it was read";
    notify(`${change.file} was not fixed: ${reason}`);
    return [];
  });
}

function totalFixes(changes: readonly PlannedChange[]): number {
  return changes.reduce((sum, { fixes }) => sum + fixes, 0);
}
