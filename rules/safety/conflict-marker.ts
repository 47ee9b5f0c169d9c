import { conflictMarkersOf } from "../../src/syntax/conflicts.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "conflict-marker",
  severity: "error",
  summary: "An agent file holds an unresolved merge",
  explanation: `No compiler or test notices a merge conflict in instructions. The agent gets both sides, and the markers
with them. The rule reads every file that an agent reads or runs as a hook, and also reports one marker that was left behind.

Not reported: markers inside a Markdown code block, where texts about merging show them.`,
  examples: () => ({
    bad: {
      "CLAUDE.md": ["<<<<<<< HEAD", "Prices are in cents.", "=======", "Tax is added last.", ">>>>>>> tax", ""].join(
        "\n",
      ),
    },
    good: { "CLAUDE.md": "Prices are in cents.\nTax is added last.\n" },
  }),
  *check({ documents }) {
    for (const document of documents) {
      const [first, ...others] = conflictMarkersOf(document);
      if (!first) continue;
      yield {
        at: first,
        subject: "",
        amount: others.length,
        message: "This line is left from a merge conflict",
        help: "Keep the side that is right, and remove the markers.",
        related: others.map((at) => ({ at, message: "and this one" })),
      };
    }
  },
});
