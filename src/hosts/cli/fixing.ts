// --fix, --unsafe-fixes and --diff.
import { setImmediate } from "node:timers/promises";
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

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Writes the fixes, and resolves to the findings that are left. Under --staged all are left, because the index is never written. */
export async function applyFixes(run: Run, flags: FixFlags): Promise<Omit<Report, "shown" | "prefix">> {
  const { snapshot, linter } = run;
  const written = await writeEach(snapshot.root, await plan(run, flags));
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

/**
 * Resolves to the changes that were written. A signal to stop lets the file in hand be finished, and then ends the
 * process. Node delivers a signal only between turns of the event loop, so each file gets a turn of its own.
 */
async function writeEach(root: string, changes: readonly PlannedChange[]): Promise<PlannedChange[]> {
  const written: PlannedChange[] = [];
  const stopListening = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
  const stop = (signal: NodeJS.Signals): void => {
    stopListening();
    notify(`stopped after fixing ${written.length} of ${count(changes.length, "file")}`);
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  for (const change of changes) {
    const failure = writeChange(root, change);
    if (failure) notify(`${change.file} was not fixed: ${failure}`);
    else written.push(change);
    await setImmediate();
  }
  // The first turn may end without a look at the signals.
  await setImmediate();
  stopListening();
  return written;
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
