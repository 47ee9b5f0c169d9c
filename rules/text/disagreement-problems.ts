import { banDisagreements } from "../../src/claims/disagreements/bans.ts";
import { modelDisagreements } from "../../src/claims/disagreements/models.ts";
import { totalDisagreements } from "../../src/claims/disagreements/totals.ts";
import { limitDisagreements } from "../../src/claims/disagreements/limits.ts";
import { versionDisagreements } from "../../src/claims/disagreements/versions.ts";
import type { Project } from "../../src/context/project.ts";
import type { Span } from "../../src/syntax/span.ts";
import type { Problem } from "../define-rule.ts";

const FINDERS = [modelDisagreements, totalDisagreements, versionDisagreements, limitDisagreements, banDisagreements];

/** One problem for each fact with two values. Two lines that are both in `reported` have their finding already. */
export function disagreementProblems(project: Project, reported: readonly Span[]): Problem[] {
  const lineOf = ({ file, start }: Span): string => `${project.open(file).lineAt(start).start} ${file}`;
  const taken = new Set(reported.map(lineOf));
  return FINDERS.flatMap((find) => [...find(project)]).flatMap(({ sides, subject, proof, evidence }) => {
    const [here, there] = sides;
    if (!here || !there || (taken.has(lineOf(here.span)) && taken.has(lineOf(there.span)))) return [];
    const other = there.span.file === here.span.file ? "another line" : there.span.file;
    return {
      at: here.span,
      subject,
      severity: evidence === "strong" ? "warning" : "advice",
      severityIfNew: evidence === "faint" ? "advice" : "warning",
      message: `This line says ${here.says}, but ${other} says ${there.says}${proof ? `, and ${proof}` : ""}`,
      help: "The agent may follow either. State it in one place, or say when each applies.",
      related: sides.slice(1).map(({ span, says }) => ({ at: span, message: `says ${says}` })),
    };
  });
}
