import { startOf } from "../../src/syntax/span.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "agents-md-alone",
  severity: "advice",
  summary: "AGENTS.md without a CLAUDE.md does not reach everyone",
  explanation: `Claude Code reads AGENTS.md by itself from version 2.1.277, and reportedly not on Bedrock. It also stops
reading it for any teammate who adds a CLAUDE.local.md. A CLAUDE.md that imports it works for all of them. Nested
AGENTS.md files then each need such a file too: see \`nested-agents-md\`.`,
  examples: () => ({
    bad: { "AGENTS.md": "Prices are in cents.\n" },
    good: { "AGENTS.md": "Prices are in cents.\n", "CLAUDE.md": "@AGENTS.md\n" },
  }),
  alsoSilencedAt: "file",
  *check({ claude }) {
    const alone = claude.startup.find(({ origin, memory }) => origin.kind === "agents-md" && memory);
    if (!alone) return;
    yield {
      at: startOf(alone.file),
      subject: "",
      message:
        "Claude Code does not read this file before version 2.1.277, or for a teammate who has a CLAUDE.local.md",
      help: `Add a CLAUDE.md with the one line @${alone.origin.path}.`,
    };
  },
});
