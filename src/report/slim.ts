// The wording of the plan of `agents-lint slim`.
import { matcherOf } from "../agents/common/globs.ts";
import { startupTokens } from "../agents/common/context.ts";
import type { Project } from "../context/project.ts";
import { canRewrite } from "../refactor/command.ts";
import { amountOf, sizesOf, type Limit } from "../refactor/slim/plan.ts";
import { sourcesOfStep, type Step } from "../refactor/slim/step.ts";
import { isGenerated } from "../context/generated.ts";
import { count, excerpt, formatNumber, listOf } from "../support/wording.ts";
import type { ShowPath } from "./report.ts";
import { alignColumns } from "./columns.ts";

export function describeStep(step: Step, { graph }: Project, showPath: ShowPath): string[] {
  const { kind, title, reason, occasion, globs, kept, moves, savings, addedTokens } = step;
  const source = listOf(sourcesOfStep(step).map(showPath));
  const targets = listOf([...new Set(moves.map(({ file }) => showPath(file)))]);
  const [{ lines, tokens } = { lines: 0, tokens: 0 }] = savings.values();
  const action =
    kind === "scope"
      ? `Add \`paths:\` to ${source}${step.edits.length > 1 ? ", and link to it instead of importing it" : ""}`
      : kind === "pointer"
        ? `Point to ${source} instead of importing it`
        : `Move "${excerpt(title, 50)}" from ${source} to ${targets}`;
  const matches = globs.map((glob) => `${glob} (${count(graph.scopes.filesOf(matcherOf([glob]), "").size, "file")})`);
  const saving = `${lines ? `${count(lines, "line")} and ` : ""}${count(tokens - addedTokens, "estimated token")}`;
  return [
    action,
    `Why: ${reason}. Saves ${saving}.`,
    ...(matches.length ? [`Loads for: ${matches.join(", ")}`] : []),
    ...(occasion ? [`The agent reads it: ${occasion.replace(/^./, (first) => first.toLowerCase())}`] : []),
    ...(kept ? [`Stays: ${count(kept, "passage")} with a ban, an invariant or a duty for every task`] : []),
  ];
}

/** The figures before and after, and why each limit that is still exceeded cannot be met. */
export function summariseSlim(
  limits: readonly Limit[],
  [before, after]: readonly [Project, Project],
  isWholePlan: boolean,
  showPath: ShowPath,
): string[] {
  if (!limits.length)
    return ["Nothing to do: no file is over the line limit, and what loads at start is within the token budget."];
  const labelOf = (limit: Limit): string =>
    limit.unit === "lines"
      ? `lines of ${showPath(limit.file)}`
      : `estimated tokens at the start of ${limit.agent.title}`;
  const rows = limits.map((limit) => [labelOf(limit), amountOf(before, limit), amountOf(after, limit), limit.max]);
  const [old = 0, now = 0] = [before, after].map(({ graph, settings }) =>
    startupTokens(graph.startupOf(), settings.bytesPerToken),
  );
  if (old !== now && limits.every(({ unit }) => unit === "lines"))
    rows.push(["estimated tokens at start", old, now, ""]);
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? formatNumber(cell) : cell)));
  const missed = isWholePlan ? limits.filter((limit) => amountOf(after, limit) > limit.max) : [];
  return [
    ...alignColumns([["", "before", "after", "limit"], ...cells]),
    "",
    ...missed.map((limit) => `Still over the limit: the ${labelOf(limit)}. ${whyMissed(after, limit)}`),
  ];
}

function whyMissed(project: Project, limit: Limit): string {
  if (limit.unit === "lines") {
    const document = project.open(limit.file);
    if (isGenerated(document)) return "The file is generated: shorten its source.";
    if (!canRewrite(document)) return "The file is not in UTF-8, or is too large or too deeply nested to edit safely.";
  } else {
    const described = [...sizesOf(project, limit)].filter(([file]) => !project.graph.fileAt(file));
    if (described.reduce((sum, [, tokens]) => sum + tokens, 0) * 2 > amountOf(project, limit))
      return "Most of it is the descriptions of skills, commands and subagents: shorten or remove some.";
  }
  return "The remaining text applies to every conversation, is needed by most tasks, or has no heading of its own. Shorten it, or move a section with agents-lint extract.";
}
