import maxLines, { lineLimitOf } from "../../../rules/loading/max-lines.ts";
import startupBudget from "../../../rules/loading/startup-budget.ts";
import type { Project } from "../../context/project.ts";
import { Inspection } from "../../engine/inspection.ts";
import { loadProject } from "../../engine/lint.ts";
import { detailFoldersOf } from "../../refactor/places.ts";
import { changesOf } from "../../refactor/slim/changes.ts";
import { amountOf, planSlim, sizesOf, type Limit } from "../../refactor/slim/plan.ts";
import { keyOfStep, sourcesOfStep, type Step } from "../../refactor/slim/step.ts";
import { describeStep, summariseSlim } from "../../report/slim.ts";
import { uniqueBy } from "../../support/collections.ts";
import {
  carryOut,
  causedBy,
  crossingsAmong,
  openWorkbench,
  projectAfter,
  type RefactorFlags,
  type Workbench,
} from "./refactoring.ts";
import { terminalFor } from "./terminal.ts";
import { withModes } from "./modes.ts";

/** Resolves to the exit code. */
export async function runSlim(flags: RefactorFlags): Promise<number> {
  const bench = await openWorkbench(flags);
  const { snapshot, config, cache } = bench;
  const project = await loadProject(snapshot, config, cache);
  const limits = exceededLimits(bench, project);
  const { steps, remarks } = await safePlan(bench, project, limits);
  const { showPath } = terminalFor(snapshot.root);
  return carryOut(bench, flags, {
    steps,
    describe: (step) => describeStep(step, project, showPath),
    changesOf(accepted) {
      const sources = new Map(
        accepted.flatMap(({ moves }) => moves).map(({ file, section }) => [file, section.span.file]),
      );
      return withModes(snapshot.root, changesOf(project, accepted), (file) => sources.get(file));
    },
    summarise(accepted, changes) {
      const after = projectAfter(bench, changes);
      return [...summariseSlim(limits, [project, after], accepted.length === steps.length, showPath), ...remarks];
    },
  });
}

/** The limits that `max-lines` and `startup-budget` report, as they are configured. One in the baseline counts too. */
function exceededLimits({ config }: Workbench, project: Project): Limit[] {
  const inspection = new Inspection(project, config, { baseline: false });
  const lines = inspection.findings(new Set([maxLines.id])).flatMap(({ file }): Limit[] => {
    const entry = project.graph.fileAt(file);
    const options = config.optionsOf(maxLines, file) as Parameters<typeof lineLimitOf>[1];
    return entry ? [{ unit: "lines", file, max: lineLimitOf(entry, options) }] : [];
  });
  // The rule reports a file that several agents load only once, but each of them has to get under the budget.
  const agents = inspection.findings(new Set([startupBudget.id])).length ? project.graph.agents : [];
  const budgets = agents.flatMap((agent): Limit[] => {
    const [first] = sizesOf(project, { unit: "tokens", agent, max: 0 }).keys();
    if (!agent.budgetHelp || first === undefined) return [];
    return [{ unit: "tokens", agent, max: Number(config.optionsOf(startupBudget, first).maxTokens) }];
  });
  return [...lines, ...budgets.filter((limit) => amountOf(project, limit) > limit.max)];
}

/** Plans again until no step takes text into or out of git, and none causes an error. The remarks say what was left out. */
async function safePlan(
  bench: Workbench,
  project: Project,
  limits: readonly Limit[],
): Promise<{ steps: Step[]; remarks: string[] }> {
  // `closed` has the destinations that a file's text may not go to, and `refused` the steps that would cause an error.
  const [closed, refused, remarks] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (;;) {
    const { steps } = planSlim(project, limits, {
      disk: bench.disk,
      allows: (source, destination) => !closed.has(`${destination} ${source}`),
      accepts: (step) => !refused.has(keyOfStep(step)),
    });
    const moves = steps.flatMap(({ kind, moves: own }) =>
      own.map(({ section, file }) => ({ kind, source: section.span.file, file })),
    );
    const whyNot = await crossingsAmong(
      bench,
      moves.flatMap(({ source, file }) => [source, file]),
    );
    const crossing = moves.filter(({ source, file }) => whyNot(source, file));
    for (const { kind, source, file } of uniqueBy(crossing, (move) => `${move.kind} ${move.source}`)) {
      // A rule or a skill can still become a detail file, and that has other folders to try.
      const [folder, next] = detailFoldersOf(bench.disk, source).filter((each) => !closed.has(`${each}/ ${source}`));
      closed.add(`${kind === "detail" ? `${folder}/` : kind} ${source}`);
      if (kind === "detail" && !next)
        remarks.add(`No text can move to a separate file: ${whyNot(source, file)?.replace(/: .*/, "")}.`);
    }
    if (crossing.length) continue;

    const culprit = await firstToCauseError(bench, project, steps);
    if (!culprit) return { steps, remarks: [...remarks] };
    refused.add(keyOfStep(culprit.step));
    remarks.add(
      `Left as it is: ${culprit.step.title || sourcesOfStep(culprit.step).join()}, because changing it would cause an error[${culprit.rule}].`,
    );
  }
}

/** The step with which the plan starts to cause an error, found by bisection. Undefined if the whole plan causes none. */
async function firstToCauseError(
  bench: Workbench,
  project: Project,
  steps: readonly Step[],
): Promise<{ step: Step; rule: string } | undefined> {
  const errorOf = async (length: number): Promise<string | undefined> =>
    (await causedBy(bench, changesOf(project, steps.slice(0, length)))).find(({ severity }) => severity === "error")
      ?.rule;
  let [sound, faulty, rule] = [0, steps.length, await errorOf(steps.length)];
  while (rule && faulty - sound > 1) {
    const middle = (sound + faulty) >> 1;
    const error = await errorOf(middle);
    if (error) [faulty, rule] = [middle, error];
    else sound = middle;
  }
  const step = steps[faulty - 1];
  return rule && step ? { step, rule } : undefined;
}
