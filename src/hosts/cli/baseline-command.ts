import { sourcesOf } from "../../syntax/document-cache.ts";
import { BASELINE_NAME, formatBaseline, NewerBaselineError, parseBaseline } from "../../syntax/baseline.ts";
import { diskSnapshot } from "../../repo/disk.ts";
import { writeChange } from "../../repo/write.ts";
import { UsageError } from "../../support/errors.ts";
import { count } from "../../support/wording.ts";
import { openRun } from "../lint-run.ts";
import type { ProjectFlags } from "../locate.ts";
import { print } from "./terminal.ts";

export type BaselineFlags = ProjectFlags;

export async function runBaseline({ root, config, plugin }: BaselineFlags): Promise<void> {
  const { snapshot, linter } = await openRun([], { root, config, plugin, baseline: false }, []);
  const accepted = (await linter(snapshot)).findings.filter(({ severity }) => severity !== "advice");

  const disk = sourcesOf(diskSnapshot(snapshot.root));
  const old = disk.snapshot.entry(BASELINE_NAME)?.kind === "file" ? disk.open(BASELINE_NAME) : undefined;
  if (!old && !accepted.length) return print("There are no errors or warnings, so no baseline is needed.\n");
  try {
    if (old) parseBaseline(old);
  } catch (error) {
    // A damaged one, as after a conflict, is simply replaced.
    if (error instanceof NewerBaselineError) throw error;
  }
  const after = formatBaseline(accepted).replaceAll("\n", old?.lineEnd ?? "\n");
  const failure =
    after === old?.text ? undefined : writeChange(snapshot.root, { file: BASELINE_NAME, before: old?.text, after });
  if (failure) throw new UsageError(`cannot write ${BASELINE_NAME}: ${failure}`);
  print(
    `${BASELINE_NAME} accepts ${count(accepted.length, "finding")}. Commit it, and full runs report only what is new or worse.\n`,
  );
}
