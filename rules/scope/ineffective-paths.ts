import { fieldOf } from "../../src/syntax/data.ts";
import { patternFaults } from "../../src/agents/claude/scope/pattern-faults.ts";
import { whyUnscoped } from "../../src/agents/claude/scope/scope-faults.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "ineffective-paths",
  severity: "error",
  summary: "A rule is meant to load only for some files, but its `paths:` does not work",
  explanation: `Claude Code scopes a rule by the key \`paths\` alone, in front matter that starts on the first line. With
\`globs:\`, \`applyTo:\`, misplaced front matter, or YAML that does not parse (an unquoted \`- **/*.ts\`), the rule loads
always. A CLAUDE file cannot be scoped at all.

The patterns are gitignore patterns with braces. \`./src/**\`, \`+(ts|js)\`, backslashes, an unescaped \`app/[id]/**\` and
\`[**/*.ts]\` match nothing, so the rule does not load when it is needed.`,
  fix: { safety: "safe", summary: "Renames the key, moves the front matter up, adds quotes, or rewrites the pattern." },
  examples: () => ({
    bad: { ".claude/rules/api.md": '---\nglobs: "api/**"\n---\nHandlers validate their input.\n', "api/orders.ts": "" },
    good: {
      ".claude/rules/api.md": '---\npaths: "api/**"\n---\nHandlers validate their input.\n',
      "api/orders.ts": "",
    },
  }),
  *check({ claude, graph }) {
    for (const { memory, folder } of claude.rules) {
      const scope = scopeOf(memory.document);
      if (scope) {
        const faults = patternFaults(memory.document, scope, (tried) => graph.scopes.matchesAny(tried, folder));
        for (const { reason, ...fault } of faults) yield { ...fault, message: reason.replace(/^t/, "T") };
      } else {
        const fault = whyUnscoped(memory.document);
        if (fault)
          yield {
            ...fault,
            message: `This rule is not scoped and loads ${folder ? `for all of ${folder}/` : "at every start"}: ${fault.reason}`,
          };
      }
    }
    for (const { memory } of claude.root.claudeFiles) {
      const key = memory && scopeOf(memory.document) && fieldOf(memory.frontMatter?.data, "paths");
      if (!key) continue;
      yield {
        at: key.keySpan,
        subject: "paths",
        message: "This file loads at every start: `paths` has no effect outside .claude/rules",
        help: "Move the text and its `paths` into a file in .claude/rules.",
      };
    }
  },
});
