import { MAX_HOPS } from "../../src/agents/claude/tables.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "import-depth",
  severity: "error",
  summary: "An import more than four hops deep is never loaded",
  explanation: `Each import in a chain of imports is one hop. Claude Code follows four hops and then stops without a
word. \`@AGENTS.md\` in a CLAUDE.md is a hop like any other. The client follows each chain to its end before the next,
and expands each file once. So if it first meets a file at hop 4, that file's imports never load, even if a later line
imports the file directly.`,
  examples: () => {
    const files = {
      "a.md": "@b.md\n",
      "b.md": "@c.md\n",
      "c.md": "@d.md\n",
      "d.md": "@e.md\n",
      "e.md": "Prices are in cents.\n",
    };
    return { bad: { "CLAUDE.md": "@a.md\n", ...files }, good: { "CLAUDE.md": "@d.md\n@a.md\n", ...files } };
  },
  *check({ claude }) {
    for (const { from, mention, written, target, outcome } of claude.imports) {
      if (outcome !== "too-deep" || claude.isAlwaysIn(from.origin.folder, target)) continue;
      yield {
        at: mention.span,
        subject: written,
        message: `${target} is never loaded: this is hop ${MAX_HOPS + 1}, and imports stop after ${MAX_HOPS} hops`,
        help: "Import it from an earlier file in this chain of imports.",
        related: from.chain.map((hop, index) => ({ at: hop.mention.span, message: `hop ${index + 1}: ${hop.target}` })),
      };
    }
  },
});
