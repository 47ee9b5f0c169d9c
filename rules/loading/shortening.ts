import type { MemoryFile } from "../../src/agents/common/memory-file.ts";
import type { Project } from "../../src/context/project.ts";
import { planSlim, type Limit } from "../../src/refactor/slim/plan.ts";
import { sourcesOfStep, type Step } from "../../src/refactor/slim/step.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { count, excerpt, listOf } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";
import { dividingHeadings } from "../../src/refactor/outline.ts";

/**
 * The help for an exceeded limit: what `agents-lint slim` would do about it, or else `fallback`. Planning is slow, so it
 * waits until the finding is shown.
 */
export function helpWith(project: Project, limit: Limit, fallback: string): Pick<Problem, "help" | "slowHelp"> {
  const slowHelp = (): string | undefined => {
    const { steps, left: amountsLeft } = planSlim(project, [limit]);
    const [left = 0] = amountsLeft;
    if (!steps.length) return undefined;
    const amount = count(left, limit.unit === "lines" ? "line" : "estimated token");
    const outcome = left ? ` That leaves about ${amount}${left > limit.max ? ", which is still too many" : ""}.` : "";
    return `Run \`agents-lint slim\` to ${listOf(steps.map(summaryOf))}.${outcome}`;
  };
  return { help: fallback, slowHelp };
}

function summaryOf(step: Step): string {
  const [source] = sourcesOfStep(step);
  if (step.kind === "scope") return `add \`paths:\` to ${source}`;
  if (step.kind === "pointer") return `point to ${source} instead of importing it`;
  const place = { rule: "a rule with `paths:`", skill: "a skill", detail: "a separate file" }[step.kind];
  return `move "${excerpt(step.title, 40)}" to ${place}`;
}

/** The three largest sections of a file, as the related places of a finding. */
export function largestSections(memory: MemoryFile): Problem["related"] {
  const sections = dividingHeadings(markdownOf(memory.document).blocks).map((heading) => ({ heading, lines: 0 }));
  let index = -1;
  for (const start of memory.lineStarts()) {
    while ((sections[index + 1]?.heading.span.start ?? Infinity) <= start) index++;
    const section = sections[index];
    if (section) section.lines++;
  }
  return sections
    .sort((a, b) => b.lines - a.lines)
    .slice(0, 3)
    .map(({ heading, lines }) => ({
      at: heading.span,
      message: `"${excerpt(heading.text, 50)}" has ${count(lines, "line")}`,
    }));
}
