import type { Matcher } from "../../src/agents/common/globs.ts";
import { patternFaults } from "../../src/agents/claude/scope/pattern-faults.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { childOf } from "../../src/support/paths.ts";
import { excerpt, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unmatched-paths",
  severity: "warning",
  summary: "No pattern of a rule matches any file",
  explanation: `The rule never loads. Usually the code has moved, or the rule came from another project. Patterns are relative
to the folder that holds \`.claude\`. A pattern for files that git ignores, or for a submodule, counts as matching.`,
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
    const { claude, graph, isOutOfSight } = project;
    for (const { memory, folder } of claude.rules) {
      const { document } = memory;
      const scope = scopeOf(document);
      const matchesAny = (tried: Matcher): boolean => graph.scopes.matchesAny(tried, folder);
      const first = scope?.patterns[0];
      if (!scope || !first || matchesAny(scope) || document.exceededLimits.size) continue;
      if (patternFaults(document, scope, matchesAny).length) continue;
      if (scope.globs.some((glob) => isOutOfSight(childOf(folder, sampleOf(glob))))) continue;
      yield {
        at: first.span,
        subject: "",
        message: `This rule never loads: no file matches ${listOf(scope.patterns.map(({ written }) => `\`${excerpt(written)}\``))}`,
        help: folder
          ? `Correct the patterns, which are relative to ${folder}/, or remove the rule.`
          : "Correct the patterns, or remove the rule.",
      };
    }
  },
});

/** A path that the pattern would match. */
function sampleOf(glob: string): string {
  return glob
    .replace(/\*\*\//g, "")
    .replace(/\*+|\?/g, "x")
    .replace(/^\/|\/$|\\/g, "");
}
