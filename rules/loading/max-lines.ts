import { cursor } from "../../src/agents/cursor/agent.ts";
import { isProse, type InstructionFile } from "../../src/context/graph.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { limitOption } from "../options.ts";
import { helpWith, largestSections } from "./shortening.ts";

const BY_HAND =
  "Shorten it, or move text that only some tasks need into other files, and say when to read each. `agents-lint extract` moves a section for you.";

export default defineRule({
  id: "max-lines",
  severity: "error",
  severityVaries:
    "It is a warning for a file that does not load at start, such as a nested file or a scoped rule, and for one that only Kiro or Windsurf reads.",
  summary: "An instruction file sends the model more than 200 lines",
  explanation: `Every line is paid for each time the file loads, and the longer the file, the less reliably each
instruction in it is followed. The rule covers every agent's instruction files, such as CLAUDE.md, AGENTS.md, GEMINI.md
and rules, and the Markdown that they import. A Cursor rule may have 500 lines.

Only lines that reach the model count: for Claude Code, front matter and block comments do not. The finding points at
the first line past the limit and names the largest sections. Moving text into an import shortens the file but saves
nothing, because imports load with it. The help says what \`agents-lint slim\` would move, and how many lines that
leaves.`,
  options: {
    max: limitOption("The most lines that a file may send.", 200),
    maxCursorRule: limitOption("The most lines in a rule that only Cursor reads.", 500),
  },
  examples: () => ({
    bad: { "CLAUDE.md": `# Shop\n\n${"- Another note.\n".repeat(240)}` },
    good: { "CLAUDE.md": "# Shop\n\nPrices are in cents. To release, read docs/release.md.\n" },
  }),
  alsoSilencedAt: "file",
  *check(project) {
    for (const entry of project.graph.instructions) {
      const { file, memory, loads } = entry;
      const [first] = loads;
      const max = lineLimitOf(entry, project.optionsFor(file));
      if (memory.document.lineCount <= max || (first && !isProse(entry))) continue;
      // Agents get different parts of a file: only Claude Code leaves comments out. The first agent's part counts.
      const { lines, lineStarts } = first?.sent ?? memory;
      if (lines <= max) continue;
      const loadsAtStart = loads.some(
        ({ agent, folder, when }) => !folder && when === "always" && !agent.isUnconfirmed,
      );
      yield {
        severity: loadsAtStart ? "error" : "warning",
        at: memory.document.lineAt(lineStarts()[max] ?? 0),
        subject: "",
        amount: lines,
        message: `${count(lines, "line")} reach the model, ${formatNumber(lines - max)} over the limit of ${formatNumber(max)}`,
        related: largestSections(memory),
        ...helpWith(project, { unit: "lines", file, max }, BY_HAND),
      };
    }
  },
});

/** The most lines that a file may send. */
export function lineLimitOf({ loads }: InstructionFile, options: { max: number; maxCursorRule: number }): number {
  const isCursorRule = loads.length > 0 && loads.every(({ agent, kind }) => agent === cursor && kind === "rule");
  return isCursorRule ? options.maxCursorRule : options.max;
}
