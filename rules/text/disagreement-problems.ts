import type { Past } from "../../src/change/change.ts";
import type { Claim, ClaimKind } from "../../src/claims/claim.ts";
import { banDisagreements } from "../../src/claims/disagreements/bans.ts";
import type { Disagreement, Side } from "../../src/claims/disagreements/disagreement.ts";
import { limitDisagreements } from "../../src/claims/disagreements/limits.ts";
import { managerDisagreements } from "../../src/claims/disagreements/managers.ts";
import { subagentDisagreements } from "../../src/claims/disagreements/subagents.ts";
import { totalDisagreements } from "../../src/claims/disagreements/totals.ts";
import { versionDisagreements } from "../../src/claims/disagreements/versions.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import type { Project } from "../../src/context/project.ts";
import type { Problem } from "../define-rule.ts";

const FINDERS = [
  subagentDisagreements,
  totalDisagreements,
  versionDisagreements,
  limitDisagreements,
  managerDisagreements,
  banDisagreements,
];

/** One problem for each fact with two values. */
export function disagreementProblems(project: Project): { strong: Problem[]; others: Problem[] } {
  const all = FINDERS.flatMap((find) => [...find(project)]).flatMap((each) => problemOf(each, project) ?? []);
  return {
    strong: all.filter(({ severity }) => severity === "warning"),
    others: all.filter(({ severity }) => severity !== "warning"),
  };
}

function problemOf(disagreement: Disagreement, project: Project): Problem | undefined {
  const { sides, subject, proof, evidence } = disagreement;
  const [here, there, ...rest] = sides;
  if (!here || !there) return undefined;
  const worded = (wrong: Side, other: Side, reason = proof): Pick<Problem, "at" | "message" | "related"> => {
    const where = other.span.file === wrong.span.file ? "another line" : other.span.file;
    return {
      at: wrong.span,
      message: `This line says ${wrong.says}, but ${where} says ${other.says}${reason ? `, and ${reason}` : ""}`,
      related: [other, ...rest].map(({ span, says }) => ({ at: span, message: `says ${says}` })),
    };
  };
  const problem: Problem = {
    ...worded(here, there),
    subject,
    severity: evidence === "strong" ? "warning" : "advice",
    help: "The agent may follow either. State it in one place, or say when each applies.",
  };
  if (!disagreement.agreedIn || evidence === "strong") return problem;
  return {
    ...problem,
    withPast(past) {
      const behind = [here, there].find((side) => agreedWhenWritten(disagreement, side, project, past));
      if (!behind) return evidence === "none" ? undefined : {};
      const reason = proof ?? "the two agreed when this line was written";
      return {
        ...worded(behind, behind === here ? there : here, reason),
        severity: "warning",
      };
    },
  };
}

function agreedWhenWritten(disagreement: Disagreement, side: Side, project: Project, past: Past): boolean {
  const agreement: ClaimKind = {
    extract: () => [],
    verify: (_, state) => (disagreement.agreedIn?.(side, state) ? "true" : "false"),
  };
  const claim: Claim = { span: side.span, name: side.says };
  return evidenceFor(agreement, claim, project, past).held === "when-written";
}
