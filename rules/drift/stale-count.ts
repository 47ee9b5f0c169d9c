import { falseClaimsOf } from "../../src/claims/claim.ts";
import { actualCount, counts, type CountClaim, type Tally } from "../../src/claims/count.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { listCounts } from "../../src/claims/list-count.ts";
import type { Project } from "../../src/context/project.ts";
import { count } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { causesOf, since } from "./one-per-cause.ts";

const LARGE_COUNT = 10;

export default defineRule({
  id: "stale-count",
  severity: "warning",
  severityVaries: `It is a warning if the number was right when its line was written, if the line names the folder that it counts or
calls the project a monorepo, if an instruction's number is 10 or more and near the real one, or if a heading gives a bare number such as "(4)". Otherwise a number near the real one is advice.`,
  summary: "A number of skills, subagents, commands, hooks, packages or listed items is not the real one",
  explanation: `An agent that is told of 6 packages does not look for the seventh. The rule counts the skills,
subagents, commands, hooks and packages in and below the text's folder, folder by folder and in all, and reports nothing
if any of these counts agrees. It also checks the number in a heading such as "Services (4)" against the one list, table
or row of subsections below it.

Limits and estimates, such as "up to 3 agents" and "~20 skills", are not reported.`,
  fix: { safety: "unsafe", summary: "Writes the real number. The text may also need a line about what was added." },
  examples: () => ({
    bad: { "CLAUDE.md": "## Services (2)\n\n- billing\n- search\n- mail\n" },
    good: { "CLAUDE.md": "## Services (3)\n\n- billing\n- search\n- mail\n" },
  }),
  *check(project) {
    yield* wrongTotals(project);
    yield* wrongHeadings(project);
  },
});

function* wrongTotals(project: Project): Iterable<Problem> {
  const found = falseClaimsOf(counts, project);
  for (const { claim, claims, text, place } of causesOf(found, ({ claim }) => claim.name + claim.span.file)) {
    const nearest = actualCount(claim, project);
    if (!nearest) continue;
    const wording = ({ folder, amount }: Tally): Pick<Problem, "message" | "help" | "edits"> => ({
      message: `The text counts ${claim.name}, but ${folder ?? "the repository"} has ${amount}`,
      help: `Write ${amount}, or leave the number out.`,
      edits: claims.map(({ span }) => ({ ...span, text: String(amount) })),
    });
    const isNear = Math.abs(nearest.amount - claim.amount) <= Math.max(nearest.amount, claim.amount) / 3;
    if (!isNear && text.role !== "instructions") continue;
    // A large number does not come near the real one by chance.
    const isTelling = text.role === "instructions" && claim.amount >= LARGE_COUNT;
    const isStated = isNear && (isTelling || claims.some((each) => namesWhatItCounts(each, nearest)));
    yield {
      ...place,
      ...wording(nearest),
      severity: isStated ? "warning" : "advice",
      withPast(past) {
        const { state } = evidenceFor(counts, claim, project, past);
        if (state) return { ...wording(actualCount(claim, project, state) ?? nearest), severity: "warning" };
        return isNear ? {} : undefined;
      },
    };
  }
}

function namesWhatItCounts({ things, line }: CountClaim, { folder }: Tally): boolean {
  if (things === "packages") return /monorepo|workspace/i.test(line);
  return folder !== undefined && folder.includes("/") && line.includes(folder);
}

function* wrongHeadings(project: Project): Iterable<Problem> {
  for (const { claim, text } of falseClaimsOf(listCounts, project)) {
    const { span, amount, heading, listed = 0 } = claim;
    const message = `The heading says ${amount}, but its section lists ${count(listed, "item")}`;
    const isBare = /\(\d+(?: (?:en )?total)?\)/i.test(heading) && text.role === "instructions";
    yield {
      at: span,
      subject: claim.name,
      message,
      help: `Write ${listed}, or complete the list.`,
      severity: isBare ? "warning" : "advice",
      edits: [{ ...span, text: String(listed) }],
      withPast(past) {
        const { held, brokenIn } = evidenceFor(listCounts, claim, project, past);
        return held === "when-written" ? { severity: "warning", message: message + since(brokenIn) } : {};
      },
    };
  }
}
