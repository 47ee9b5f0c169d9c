import { isMeantAlways, whyUnscoped } from "../../src/agents/claude/scope/scope-faults.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { suggestPatterns } from "../../src/agents/claude/scope/suggested-patterns.ts";
import { addPaths } from "../../src/refactor/add-paths.ts";
import { nameOf } from "../../src/support/paths.ts";
import { formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

/** The name of a rule for one part of the code, wherever the project keeps that part. */
const PART_OF_CODE = /^(front-?end|back-?end|api|ui|component|database|base-de-datos|migra[tc]ion)(e?s)?[-_.]/i;

export default defineRule({
  id: "missing-paths",
  severity: "warning",
  severityVaries: `It is advice for a rule whose name and text point to no particular files, except in the change that adds
the rule.`,
  summary: "A rule without `paths:` is paid for in every conversation",
  explanation: `Such a rule is legal, but it loads at every start like CLAUDE.md, even when the work is elsewhere. The
finding gives its cost. It suggests patterns only if they cover what the rule is about: its name is a language, tests or
a layer such as \`api\`, or its first sentence says in which folder its topic lives. It does not suggest a path that the
rule only mentions, nor a folder with a general name such as \`core\`.

If the rule does concern all work, say so with \`alwaysApply: true\` in its front matter. Claude Code ignores that key,
but agents-lint then stops reporting the rule. A rule that a CLAUDE file imports is taken to be meant for all work too.`,
  fix: { safety: "unsafe", summary: "Adds the suggested patterns. The rule then no longer loads for other files." },
  examples: () => ({
    bad: { ".claude/rules/api.md": "Handlers in `src/api/` validate their input.\n", "src/api/orders.ts": "" },
    good: {
      ".claude/rules/api.md": '---\npaths:\n  - "src/api/**"\n---\nHandlers in `src/api/` validate their input.\n',
      "src/api/orders.ts": "",
    },
  }),
  alsoSilencedAt: "file",
  *check({ claude, graph, tokensOf }) {
    for (const { memory, folder } of claude.rules) {
      const { document } = memory;
      if (scopeOf(document) || isMeantAlways(document) || whyUnscoped(document) || document.exceededLimits.size)
        continue;
      if (claude.isImportedAlways(folder, document.path)) continue;
      const patterns = suggestPatterns(memory, folder, graph.scopes);
      const list = patterns.map((pattern) => JSON.stringify(pattern)).join(", ");
      const when = folder ? `for every file in ${folder}/` : "at every start";
      yield {
        severity: patterns.length || PART_OF_CODE.test(nameOf(document.path)) ? "warning" : "advice",
        severityIfNew: "warning",
        at: document.line(1),
        subject: "",
        message: `This rule has no \`paths:\`, so its ${formatNumber(tokensOf(memory.text))} estimated tokens load ${when}`,
        help: `Add ${patterns.length ? `\`paths: [${list}]\`` : "`paths:`"} to its front matter, or \`alwaysApply: true\` if it concerns all work.`,
        edits: patterns.length ? addPaths(memory, patterns) : undefined,
      };
    }
  },
});
