import * as v from "valibot";
import { isMarkdown } from "../../src/support/paths.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { howToShorten } from "./shortening.ts";

export default defineRule({
  id: "max-lines",
  severity: "error",
  summary: "An instruction file sends the model more than 200 lines",
  explanation: `Every line is paid for each time the file loads, and the longer the file, the less reliably each
instruction in it is followed. The rule covers the CLAUDE files, AGENTS.md, rules and the Markdown that they import.

Only lines that reach the model count: front matter and block comments are free. The finding stands on the first line
past the limit and names the largest sections. Moving text into an import shortens the file but saves nothing, because
imports load with it.`,
  options: {
    max: v.optional(
      v.pipe(v.number(), v.integer(), v.minValue(1), v.description("The most lines that a file may send.")),
      200,
    ),
  },
  examples: () => ({
    bad: { "CLAUDE.md": `# Shop\n\n${"- Another note.\n".repeat(240)}` },
    good: { "CLAUDE.md": "# Shop\n\nPrices are in cents. To release, read docs/release.md.\n" },
  }),
  alsoSilencedAt: "file",
  *check({ claude, optionsFor }) {
    for (const { file, memory, loads } of claude.instructions) {
      const { max } = optionsFor(file);
      const isImportedData = !isMarkdown(file) && loads.length > 0 && loads.every(({ chain }) => chain.length);
      if (memory.lines <= max || isImportedData) continue;
      yield {
        at: memory.document.lineAt(memory.lineStarts()[max] ?? 0),
        subject: "",
        amount: memory.lines,
        message: `${count(memory.lines, "line")} reach the model, ${formatNumber(memory.lines - max)} over the limit of ${formatNumber(max)}`,
        ...howToShorten(memory),
      };
    }
  },
});
