import { startOf } from "../../src/syntax/span.ts";
import { formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "file-too-large",
  severity: "error",
  summary: "An instruction file over 4 MiB is never loaded",
  explanation: `Claude Code does not cut such a file short: it skips all of it and says nothing. The same holds for a
rule and for an imported file.`,
  examples: () => ({
    bad: { "CLAUDE.md": "@data/prices.csv\n", "data/prices.csv": "sku-1,1999,EUR\n".repeat(300_000) },
    good: { "CLAUDE.md": "Search data/prices.csv for a price.\n" },
  }),
  *check({ claude, open }) {
    for (const file of claude.tooLarge) {
      yield {
        at: startOf(file),
        subject: "",
        message: `This file is never loaded: it has ${formatNumber(open(file).size)} bytes, and Claude Code skips a file over 4 MiB`,
        help: "Keep large text in a file that is not imported, and give its path without `@`, so that the agent can search it.",
      };
    }
  },
});
