import { sourcesOf } from "../../syntax/document-cache.ts";
import { BASELINE_NAME, NewerBaselineError, readBaseline } from "../../syntax/baseline.ts";
import type { Finding } from "../../engine/finding.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { sharedSnapshot } from "../../repo/ignored.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { count } from "../../support/wording.ts";
import { openRun } from "../lint-run.ts";
import type { ProjectFlags } from "../locate.ts";
import { reviewEntries } from "../review/accept.ts";
import { gitAt } from "../subject.ts";
import { writeBaseline } from "../write-baseline.ts";
import { print } from "./terminal.ts";

export async function runBaseline({ root, config, plugin }: ProjectFlags): Promise<void> {
  const { snapshot, linter } = await openRun([], { root, config, plugin, baseline: false }, []);
  const git = gitAt(snapshot.root);
  const problemsIn = async (state: Snapshot): Promise<Finding[]> =>
    (await linter(state)).findings.filter(({ severity }) => severity !== "advice");
  // The baseline is committed, so it is made without the private files. Then no finding can quote one.
  const shared = await sharedSnapshot(git, snapshot);
  const problems = await problemsIn(shared);
  const accepted = problems.filter(({ isLocked }) => !isLocked);
  const locked = problems.length - accepted.length;
  const leftOut = shared === snapshot ? 0 : Math.max((await problemsIn(snapshot)).length - problems.length, 0);
  const remark = [
    locked ? `A baseline cannot accept what a locked rule reports, which is ${count(locked, "finding")} here.\n` : "",
    leftOut ? `The baseline leaves out ${count(leftOut, "finding")} caused by your private files.\n` : "",
  ].join("");

  const disk = diskSnapshot(snapshot.root);
  const exists = disk.entry(BASELINE_NAME) !== undefined;
  if (!exists && !accepted.length) {
    const none = `There are no errors or warnings${leftOut ? " in shared files" : ""}, so no baseline is needed.`;
    return print(`${locked ? "No baseline was written." : none}\n${remark}`);
  }
  try {
    readBaseline(sourcesOf(disk));
  } catch (error) {
    // A damaged file, as after a conflict, is simply replaced.
    if (error instanceof NewerBaselineError || resolve(disk, BASELINE_NAME).kind !== "file") throw error;
  }
  const entries = [...accepted, ...reviewEntries(sourcesOf(disk))];
  await writeBaseline(snapshot, entries);
  print(
    `${BASELINE_NAME} accepts ${count(entries.length, "finding")}. Commit it, and later runs report only what is new or worse.\n${remark}`,
  );
}
