// --fix, --unsafe-fixes and --diff.
import { setImmediate } from "node:timers/promises";
import { changesIn, planFixes, withChanges, type FixGroup } from "../../engine/fix.ts";
import type { Report } from "../../report/report.ts";
import { sourceOf, type TreeChange } from "../../repo/tree-change.ts";
import { isTaken, writeTogether } from "../../repo/write-all.ts";
import { CHANGED, matchToDisk } from "../../repo/write.ts";
import { count } from "../../support/wording.ts";
import type { Run } from "../lint-run.ts";
import { printPatch } from "./print-patch.ts";
import { notify } from "./terminal.ts";
import { createsFile, withModes } from "./modes.ts";

export interface FixFlags {
  staged?: boolean;
  unsafeFixes?: boolean;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Writes the fixes, and resolves to the findings that are left. Under --staged all are left, because the index is never written. */
export async function applyFixes(run: Run, flags: FixFlags): Promise<Omit<Report, "shown" | "prefix">> {
  const { snapshot, linter } = run;
  const written = await writeEach(snapshot.root, await fittingFixes(run, flags));
  const result = await linter(flags.staged ? snapshot : withChanges(snapshot, changesIn(written)));
  return {
    ...result,
    fixed: {
      fixes: totalFixes(written),
      files: changesIn(written).length,
      areUnstaged: flags.staged === true && written.length > 0,
    },
  };
}

/**
 * Resolves to the groups that were written. A signal to stop lets the group in hand be finished, and then ends the
 * process. Node delivers a signal only between turns of the event loop, so each group gets a turn of its own.
 */
async function writeEach(root: string, groups: readonly FixGroup[]): Promise<FixGroup[]> {
  const written: FixGroup[] = [];
  const stopListening = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
  const stop = (signal: NodeJS.Signals): void => {
    stopListening();
    notify(`stopped after fixing ${changesIn(written).length} of ${count(changesIn(groups).length, "file")}`);
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  for (const group of groups) {
    const failure = writeTogether(root, group.changes);
    if (failure) notify(`${failure.file} was not fixed: ${failure.reason}`);
    else written.push(group);
    await setImmediate();
  }
  // One more turn of the event loop, because the first may end before a pending signal is delivered.
  await setImmediate();
  stopListening();
  return written;
}

export async function printFixes(run: Run, flags: FixFlags): Promise<void> {
  const groups = await fittingFixes(run, flags);
  const changes = changesIn(groups);
  printPatch(changes);
  notify(
    changes.length
      ? `would fix ${count(totalFixes(groups), "problem")} in ${count(changes.length, "file")}`
      : "nothing to fix",
  );
}

/** The fixes that fit the files as they are on disk. The user is told of the others. */
async function fittingFixes({ snapshot, linter }: Run, { staged, unsafeFixes = false }: FixFlags): Promise<FixGroup[]> {
  const changed = staged ? "it has changes that are not staged" : CHANGED;
  return (await planFixes(snapshot, linter, unsafeFixes)).flatMap(({ changes, fixes }) => {
    const onDisk = changes.flatMap((change) => {
      const matched = fitToDisk(snapshot.root, change, changed);
      if (typeof matched !== "string") return matched;
      notify(`${change.file} was not fixed: ${matched}`);
      return [];
    });
    if (onDisk.length !== changes.length) return [];
    const source = onDisk.find((change) => !createsFile(change));
    return [{ changes: withModes(snapshot.root, onDisk, () => source && sourceOf(source)), fixes }];
  });
}

/** The change with the line ends that the file has on disk, or the reason why it does not fit. */
function fitToDisk(root: string, change: TreeChange, changed: string): TreeChange | string {
  if ("from" in change) {
    if (isTaken(root, change)) return "it exists already";
    if (!change.edit) return change;
    const { before, after = "" } = matchToDisk(root, { file: change.from, ...change.edit }) ?? {};
    return before === undefined ? changed : { ...change, edit: { before, after } };
  }
  if ("link" in change) {
    const before = matchToDisk(root, { ...change, after: "" })?.before;
    return before === undefined ? changed : { ...change, before };
  }
  return matchToDisk(root, change) ?? (change.before === undefined ? "it exists already" : changed);
}

function totalFixes(groups: readonly FixGroup[]): number {
  return groups.reduce((sum, { fixes }) => sum + fixes, 0);
}
