// Chooses the steps that bring a project under its limits. `slim`, `max-lines` and `startup-budget` all plan with this.
import type { Agent } from "../../agents/common/agent.ts";
import { startupCosts } from "../../agents/common/context.ts";
import { isMainFile } from "../../agents/paths.ts";
import { isProse } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { nameOf } from "../../support/paths.ts";
import { canRewrite } from "../command.ts";
import { Namer, siblingsOf } from "../places.ts";
import { fileStep } from "./file-steps.ts";
import { savingOf, sectionSteps, sentOf, type Allows } from "./section-steps.ts";
import { KINDS, movesByFile, sourcesOfStep, type Step } from "./step.ts";

/** Steps that cost the agent little are taken until this share of a limit is left, so that the text has room to grow. */
const GOAL_OF_CHEAP_STEPS = 0.5;
/** Other steps are taken until this share is left, since a file at its very limit passes it with the next edit. */
const GOAL_OF_OTHER_STEPS = 0.9;

export type Limit = { unit: "lines"; file: string; max: number } | { unit: "tokens"; agent: Agent; max: number };

export interface PlanOptions {
  /** The files whose names are taken. By default those of the project. */
  disk?: Snapshot;
  allows?: Allows;
  /** Whether a step may be taken. */
  accepts?(step: Step): boolean;
}

export interface Plan {
  /** File by file, in the order of the text. */
  steps: Step[];
  /** For each limit, about how much is left after the steps. */
  left: number[];
}

/** Plans for the limits that the project is over. Standing text never moves, so a limit may still be exceeded afterwards. */
export function planSlim(project: Project, limits: readonly Limit[], options: PlanOptions = {}): Plan {
  const exceeded = limits.filter((limit) => amountOf(project, limit) > limit.max);
  const files = [...new Set(exceeded.flatMap((limit) => [...sizesOf(project, limit).keys()]))];
  const candidates = candidatesIn(project, files, options).filter((step) => options.accepts?.(step) ?? true);
  const chosen = new Set<Step>();
  for (const limit of exceeded) choose(project, limit, candidates, chosen);

  const order = new Map(files.map((file, index) => [file, index]));
  const rankOf = (step: Step): number => order.get(sourcesOfStep(step)[0] ?? "") ?? 0;
  const steps = candidates.filter((step) => chosen.has(step)).sort((a, b) => rankOf(a) - rankOf(b));
  return { steps, left: limits.map((limit) => leftAfter(project, limit, steps)) };
}

/** What a limit measures, in its unit. */
export function amountOf(project: Project, limit: Limit): number {
  return [...sizesOf(project, limit).values()].reduce((sum, size) => sum + size, 0);
}

/** What each file adds to the amount that a limit measures. */
export function sizesOf(project: Project, limit: Limit): Map<string, number> {
  const { graph, settings } = project;
  if (limit.unit === "lines")
    return new Map(graph.fileAt(limit.file) ? [[limit.file, sentOf(project, limit.file).lines]] : []);
  const sizes = new Map<string, number>();
  for (const { file, tokens } of startupCosts(graph.startupOf(limit.agent), settings.bytesPerToken))
    sizes.set(file, (sizes.get(file) ?? 0) + tokens);
  return sizes;
}

function candidatesIn(project: Project, files: readonly string[], { disk, allows }: PlanOptions): Step[] {
  const { graph, snapshot, settings } = project;
  const withCopies = new Set(files.flatMap((file) => [file, ...copiesOf(project, file)]));
  const entries = [...withCopies].flatMap((file) => (settings.ignores(file) ? [] : (graph.fileAt(file) ?? [])));
  const whole = entries.flatMap((entry) => fileStep(project, entry) ?? []);
  const [pointedTo, scoped] = [sourcesOfKind(whole, "pointer"), sourcesOfKind(whole, "scope")];
  // A document for people is not taken apart for an agent's sake.
  const isForPeople = (file: string): boolean =>
    !isMainFile(file) && /^(readme|contributing|changelog)\b/i.test(nameOf(file));
  const divisible = entries
    .filter((entry) => isProse(entry) && canRewrite(entry.memory.document))
    .map(({ file }) => file)
    .filter((file) => !pointedTo.has(file) && !isForPeople(file));
  const mayGo: Allows = (file, destination) =>
    !(scoped.has(file) && ["rule", "skill"].includes(destination)) && (allows?.(file, destination) ?? true);
  return [...whole, ...sectionSteps(project, divisible, new Namer(disk ?? snapshot), mayGo)];
}

/** The other main files of its folder that are mostly made of its lines. They lose the same sections, to stay in step. */
function copiesOf({ snapshot, open }: Project, file: string): string[] {
  const linesOf = (path: string): string[] => open(path).text.match(/\S(.*\S)?/g) ?? [];
  return siblingsOf(snapshot, file).filter((sibling) => {
    const [known, lines] = [new Set(linesOf(file)), linesOf(sibling)];
    return lines.filter((line) => known.has(line)).length * 2 > lines.length;
  });
}

/** Adds to `chosen` the steps for one limit. */
function choose(project: Project, limit: Limit, candidates: readonly Step[], chosen: Set<Step>): void {
  const sizes = sizesOf(project, limit);
  const relevant = candidates.filter((step) => sourcesOfStep(step).some((file) => sizes.has(file)));
  const scoped = sourcesOfKind(relevant, "scope");
  const gainOf = (step: Step): number => {
    // Shortening a rule saves no tokens at start once it has `paths:`.
    const counts = (file: string): boolean =>
      sizes.has(file) && (limit.unit === "lines" || step.kind === "scope" || !scoped.has(file));
    const saved = [...step.savings].reduce((sum, [file, size]) => sum + (counts(file) ? size[limit.unit] : 0), 0);
    return saved - (limit.unit === "tokens" ? step.addedTokens : 0);
  };
  const open = relevant
    .filter((step) => !chosen.has(step))
    .map((step) => ({ step, gain: gainOf(step) }))
    .filter(({ step, gain }) => gain > 0 || step.kind === "scope")
    .sort((a, b) => KINDS.indexOf(a.step.kind) - KINDS.indexOf(b.step.kind) || b.gain - a.gain);

  const costing = (cost: Step["cost"]): typeof open => open.filter(({ step }) => step.cost === cost);
  const leftWith = (more: typeof open = []): number =>
    leftAfter(project, limit, [...chosen, ...more.map(({ step }) => step)]);
  /** Takes the steps in order until at most `goal` is left, and returns them. */
  const take = (entries: typeof open, goal: number): typeof open => {
    let left = leftWith();
    const taken: typeof open = [];
    for (const entry of entries) {
      if (left <= goal) break;
      taken.push(entry);
      chosen.add(entry.step);
      left -= entry.gain;
    }
    return taken;
  };

  take(costing("low"), limit.max * GOAL_OF_CHEAP_STEPS);
  const costly = take(costing("some"), limit.max * GOAL_OF_OTHER_STEPS);
  const lastResorts = [...costing("needless"), ...costing("high")];
  if (leftWith() > limit.max && leftWith(lastResorts) <= limit.max) costly.push(...take(lastResorts, limit.max));
  // A large step that came late may have made earlier ones needless.
  let left = leftWith();
  for (const { step, gain } of costly.toReversed()) {
    if (gain <= 0 || left + gain > limit.max * (step.cost === "some" ? GOAL_OF_OTHER_STEPS : 1)) continue;
    chosen.delete(step);
    left += gain;
  }
}

function leftAfter(project: Project, limit: Limit, steps: readonly Step[]): number {
  const sizes = sizesOf(project, limit);
  const allMoves = movesByFile(steps);
  const gone = limit.unit === "tokens" ? sourcesOfKind(steps, "pointer", "scope") : sourcesOfKind(steps, "pointer");
  // The pointers that replace imports, and the descriptions of new skills, are sent at start too.
  const added = steps.flatMap(({ addedTokens, edits }) => [
    addedTokens,
    ...edits.filter(({ file }) => sizes.has(file) && !gone.has(file)).map(({ text }) => project.tokensOf(text)),
  ]);
  const kept = [...sizes].map(([file, size]) => {
    const moves = allMoves.get(file);
    return gone.has(file) ? 0 : size - (moves ? savingOf(project, sentOf(project, file), moves)[limit.unit] : 0);
  });
  return [...kept, ...(limit.unit === "tokens" ? added : [])].reduce((sum, size) => sum + size, 0);
}

/** The files that the steps of these kinds take text from. */
function sourcesOfKind(steps: readonly Step[], ...kinds: Step["kind"][]): Set<string> {
  return new Set(steps.filter(({ kind }) => kinds.includes(kind)).flatMap(sourcesOfStep));
}
