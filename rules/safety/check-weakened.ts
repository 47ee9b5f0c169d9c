// The engine finds what a change hides (src/engine/weakening.ts), since that takes running the other rules twice.
import { startOf } from "../../src/syntax/span.ts";
import { count, excerpt, listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";

const MOST_RELATED = 50;

/** One edit, and the errors and warnings that it takes out of the report or lowers. */
export interface Hiding {
  cause: "configuration" | "baseline" | "disable comment";
  at: Problem["at"];
  findings: { rule: string; severity: string; message: string; at: Problem["at"] }[];
  /** True for a project's first baseline, if it accepts only findings from before the change. */
  isAdoption: boolean;
}

export function hidingProblem({ cause, at, findings, isAdoption }: Hiding): Problem {
  const rules = [...new Set(findings.map(({ rule }) => `\`${rule}\``))];
  const edit = cause === "disable comment" ? "A disable comment of this change" : `This change to the ${cause}`;
  return {
    at,
    subject: cause,
    amount: findings.length,
    severity: isAdoption ? "advice" : undefined,
    message: `${edit} ${cause === "configuration" ? "hides or lowers" : "hides"} ${count(findings.length, "finding")} of ${listOf(rules, 8)}`,
    help: "Fix those findings, or tell the reviewer why they are acceptable.",
    related: findings.slice(0, MOST_RELATED).map(({ rule, severity, message, at: place }) => ({
      at: place,
      message: `${severity}[${rule}] ${excerpt(message, 200)}`,
    })),
  };
}

export function unlockingProblem(file: string, rules: readonly string[]): Problem {
  return {
    at: startOf(file),
    subject: "locked",
    message: `This change unlocks or alters the locked ${rules.length > 1 ? "rules" : "rule"} ${listOf(
      rules.map((rule) => `\`${rule}\``),
      8,
    )}`,
    help: "Ask the policy's owner to review this. The old locks still apply to this change, but not to later ones.",
  };
}

export function unknownPolicyProblem(file: string, reason: string): Problem {
  return {
    at: startOf(file),
    subject: "extends",
    severity: "error",
    message: `This change cannot be judged by the configuration that it replaces: ${reason}`,
    help: "Keep the old policy installed until this change is merged, and remove it in a later one.",
  };
}

export default defineRule({
  id: "check-weakened",
  severity: "warning",
  severityVaries:
    "A first baseline that accepts only older findings is advice. It is an error if the base's configuration extends " +
    "a package that is no longer installed, since nothing then shows what the change hides.",
  summary: "A change hides findings by configuration, baseline or disable comment",
  explanation: `A change can switch its own findings off, and the check then passes without a word. With \`--staged\` or
\`--since\`, the changed project is also linted with the base's configuration, baseline and disable comments. This rule
names each error and warning that only that run reports, or that it reports with a higher severity. It also reports a
[lock](../policy.md#locked-rules) that the change drops or alters.

The base's configuration sets this rule's severity, and no comment or baseline silences it. So the edit that it reports
cannot hide it. An edit that hides nothing is not reported.`,
  examples: () => ({
    before: { "CLAUDE.md": "Prices are in cents.\n" },
    bad: { "CLAUDE.md": "Prices are in cents.\n\n<!-- agents-lint-disable import-missing -->\n\n@docs/api.md\n" },
    good: { "CLAUDE.md": "Prices are in cents.\n\n@docs/api.md\n", "docs/api.md": "Routes are plural.\n" },
  }),
});
