import type { MemoryFile } from "../../src/agents/common/memory-file.ts";
import { isMeantAlways, whyUnscoped } from "../../src/agents/claude/scope/scope-faults.ts";
import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { suggestPatterns } from "../../src/agents/claude/scope/suggested-patterns.ts";
import { fieldOf } from "../../src/syntax/data.ts";
import type { Edit } from "../../src/syntax/span.ts";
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
finding gives its cost, and the patterns that its name and text suggest.

If the rule does concern all work, say so with \`alwaysApply: true\` in its front matter. Claude Code ignores that key,
and this rule honours it. A rule that a CLAUDE file imports is taken to be meant for all work too.`,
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
      const patterns = suggestPatterns(memory, folder, graph.scopes).map((pattern) => JSON.stringify(pattern));
      const when = folder ? `for every file in ${folder}/` : "at every start";
      yield {
        severity: patterns.length || PART_OF_CODE.test(nameOf(document.path)) ? "warning" : "advice",
        severityIfNew: "warning",
        at: document.line(1),
        subject: "",
        message: `This rule has no \`paths:\`, so its ${formatNumber(tokensOf(memory.text))} estimated tokens load ${when}`,
        help: `Add ${patterns.length ? `\`paths: [${patterns.join(", ")}]\`` : "`paths:`"} to its front matter, or \`alwaysApply: true\` if it concerns all work.`,
        edits: patterns.length ? addPaths(memory, patterns) : undefined,
      };
    }
  },
});

function addPaths({ document, frontMatter }: MemoryFile, patterns: string[]): Edit[] | undefined {
  const lines = (...texts: string[]): string => texts.map((text) => text + document.lineEnd).join("");
  const field = lines("paths:", ...patterns.map((pattern) => `  - ${pattern}`));
  if (!frontMatter)
    return [{ ...document.span(document.start, document.start), text: lines("---") + field + lines("---") }];
  const { data, cut, inner } = frontMatter;
  if (cut || !(data?.kind === "map" || (data?.kind === "scalar" && data.value === null))) return undefined;
  const empty = fieldOf(data, "paths");
  const place = empty
    ? document.wholeLine(document.positionAt(empty.keySpan.start).line)
    : document.span(inner.end, inner.end);
  return [{ ...place, text: field }];
}
