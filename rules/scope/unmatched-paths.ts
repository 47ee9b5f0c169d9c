import type { Matcher } from "../../src/agents/common/globs.ts";
import { patternFaults } from "../../src/agents/claude/scope/pattern-faults.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import type { Past } from "../../src/change/change.ts";
import { falseClaimsOf } from "../../src/claims/claim.ts";
import { evidenceFor } from "../../src/claims/evidence.ts";
import { followRename, literalStartOf, patternClaims, type PatternClaim } from "../../src/claims/patterns.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy } from "../../src/support/collections.ts";
import type { Edit } from "../../src/syntax/span.ts";
import { excerpt, listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";

export default defineRule({
  id: "unmatched-paths",
  severity: "warning",
  severityVaries:
    "If other patterns of the rule still match, it is advice, unless git shows that this pattern once matched files. In a full run, a rule is also advice if a history of more than 30 commits shows that it never matched any.",
  summary: "A rule's patterns, or one of them, match no file",
  explanation: `The rule never loads, or no longer loads for some of the files that it was written for. Usually the code
has moved, or the rule came from another project. Patterns are relative to the folder that holds \`.claude\`. A pattern
for files that git ignores, or for a submodule, counts as matching. If other patterns still match, one that starts with
a wildcard is not reported, since it is often there for files that may be added later.`,
  fix: {
    safety: "safe",
    summary: "Writes the new path, where git's history shows the pattern's folder or file renamed.",
  },
  examples: () => ({
    bad: {
      ".claude/rules/api.md": '---\npaths: "server/**"\n---\nHandlers validate their input.\n',
      "api/orders.ts": "",
    },
    good: {
      ".claude/rules/api.md": '---\npaths: "api/**"\n---\nHandlers validate their input.\n',
      "api/orders.ts": "",
    },
  }),
  alsoSilencedAt: "file",
  *check(project) {
    const { claude, graph } = project;
    const deadIn = groupBy(
      falseClaimsOf(patternClaims, project).map(({ claim }) => claim),
      ({ span }) => span.file,
    );
    for (const { memory, folder } of claude.rules) {
      const { document } = memory;
      const scope = scopeOf(document);
      const dead = deadIn.get(document.path) ?? [];
      const matchesAny = (tried: Matcher): boolean => graph.scopes.matchesAny(tried, folder);
      const first = scope?.patterns[0];
      if (!scope || !first || !dead.length || document.exceededLimits.size) continue;
      if (patternFaults(document, scope, matchesAny).length) continue;
      const written = new Set(scope.patterns.flatMap(({ written }) => (written.startsWith("!") ? [] : written)));
      if (dead.length < written.size) {
        yield* dead.filter(literalStartOf).map((claim) => deadPattern(project, claim));
        continue;
      }
      yield {
        at: first.span,
        subject: "",
        message: `This rule never loads: no file matches ${listOf(scope.patterns.map(({ written }) => `\`${excerpt(written)}\``))}`,
        help: folder
          ? `Correct the patterns, which are relative to ${folder}/, or remove the rule.`
          : "Correct the patterns, or remove the rule.",
        withPast: (past) => ({
          ...mending(project, past, dead),
          ...(isForOtherFiles(project, past, dead) && { severity: "advice" }),
        }),
      };
    }
  },
});

function deadPattern(project: Project, claim: PatternClaim): Problem {
  const message = `No file matches \`${excerpt(claim.name)}\``;
  return {
    at: claim.span,
    subject: claim.name,
    severity: "advice",
    message,
    help: "Correct the pattern, or remove it.",
    withPast(past) {
      const { held, brokenIn } = evidenceFor(patternClaims, claim, project, past);
      return {
        severity: held === "when-written" ? "warning" : "advice",
        message: brokenIn ? `${message} since ${brokenIn}` : message,
        ...mending(project, past, [claim]),
      };
    },
  };
}

/** An old rule that never matched is often a template's, or waits for files that come later. */
function isForOtherFiles(project: Project, past: Past, dead: readonly PatternClaim[]): boolean {
  if (past.endsInChange || !past.history?.extent().isLong) return false;
  return dead.every((claim) => evidenceFor(patternClaims, claim, project, past).held === "never");
}

/** The edits that follow renames, for the patterns that matched files while the rule had them. */
function mending(project: Project, past: Past, dead: readonly PatternClaim[]): { help?: string; edits?: Edit[] } {
  const edits = dead.flatMap((claim) => {
    const isProven = evidenceFor(patternClaims, claim, project, past).held === "when-written";
    return (isProven && followRename(claim, project, past.newPathOf)) || [];
  });
  return edits.length ? { help: `Write ${listOf(edits.map(({ text }) => text))}.`, edits } : {};
}
