// A plain `--staged` run, as a pre-commit hook makes it. Most commits change nothing that the rules ask about, and the
// record of the last run shows that before the engine loads.
import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { LintResult } from "../../engine/finding.ts";
import { stagedChange, stagedDifferences } from "../../repo/change.ts";
import { touchesIn, type Differences } from "../../repo/differences.ts";
import type { Git } from "../../repo/git.ts";
import { gitHistory } from "../../repo/history.ts";
import { recording, type Questions } from "../../repo/questions.ts";
import { isHarmless, isIndexAsRecorded, RecordFile, stampOf } from "../../repo/record.ts";
import type { RunFlags } from "../subject.ts";

export interface HookFlags extends RunFlags {
  /** False to neither read nor write the record. */
  cache?: boolean;
}

const NOTHING_TO_CHECK: LintResult = { checked: [], findings: [], baselined: [], startupTokens: 0, preexisting: 0 };

/**
 * Lints the staged change. Do not call it with `--plugin` or `--user`, under which rules can read what the record does not
 * cover.
 */
export async function lintStaged(git: Git, flags: HookFlags): Promise<LintResult> {
  const file = flags.cache === false ? undefined : new RecordFile(git, keyOf(flags));
  const record = file?.read();
  const differences = stagedDifferences(git);
  if (record) {
    const proofs = [
      isIndexAsRecorded(git, record),
      differences.then((all) => changesNoAnswer(git, record.questions, all)),
    ];
    if ((await Promise.all(proofs)).every(Boolean)) return NOTHING_TO_CHECK;
  }

  const [{ snapshot: index, bases }, all, [commit], { Judgement, configOf }] = await Promise.all([
    stagedChange(git, differences),
    differences,
    file ? git.commitsOf(["HEAD"]) : [],
    // The engine loads while git works.
    setImmediate().then(() => import("../lint-run.ts")),
  ]);
  const [{ staged }] = all;
  const { snapshot, questions } = recording(index, new Set(touchesIn(staged).map(({ path }) => path)));
  const options = { bases, history: gitHistory(git), baseline: flags.baseline };
  const config = await configOf(flags, snapshot);
  const stamps = (config.diskPaths ?? []).map((path): [string, string] => [path, stampOf(path)]);
  const judgement = await Judgement.open(snapshot, config, options);
  await judgement.inspectAlone();
  const asked = questions();
  if (commit) file?.write({ commit, staged, questions: asked, stamps });
  return (await changesNoAnswer(git, asked, all)) ? NOTHING_TO_CHECK : judgement.result();
}

/** In a merge, one parent with the same answers is enough: a finding is new only if no parent had it. */
async function changesNoAnswer(git: Git, questions: Questions, fromParents: readonly Differences[]): Promise<boolean> {
  return (await Promise.all(fromParents.map(({ staged }) => isHarmless(git, questions, staged)))).some(Boolean);
}

/**
 * The key of the record. It omits the project's own configuration, which is read from the snapshot and so is among the
 * recorded questions.
 */
function keyOf({ config, baseline }: HookFlags): string {
  const isFile = typeof config === "string" && fs.statSync(config, { throwIfNoEntry: false })?.isFile();
  return JSON.stringify([process.env.AGENTS_LINT_BUILD, baseline, config, isFile && fs.readFileSync(config, "utf8")]);
}
