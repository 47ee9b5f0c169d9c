import { defineRule } from "../define-rule.ts";
import { problemOf } from "./conflict-problem.ts";

export default defineRule({
  id: "contradiction",
  severity: "error",
  summary: "Two instructions that load together contradict each other",
  explanation: `An agent joins all the files that it loads. Given an order and its opposite, it follows either.

The rule reads English and Spanish. It reports two instructions that speak of exactly the same thing in the same case:
one orders what the other bans, or they pick different tools, values or versions, or prefer opposite options. It compares
only files that one agent loads together for some piece of work. What is less certain goes to \`possible-contradiction\`.`,
  examples: () => ({
    bad: { "CLAUDE.md": "- Always use pnpm.\n", "api/CLAUDE.md": "- No uses pnpm.\n" },
    good: { "CLAUDE.md": "- Always use pnpm.\n", "api/CLAUDE.md": "- No uses npm.\n" },
  }),
  alsoSilencedAt: "related",
  check: ({ directions }) =>
    directions
      .conflicts()
      .filter(({ isCertain }) => isCertain)
      .map(problemOf),
});
