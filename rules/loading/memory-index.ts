import { MAX_INDEX_CHARACTERS, MAX_INDEX_LINES } from "../../src/agents/claude/instructions/memory-index.ts";
import { count, formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "memory-index",
  severity: "warning",
  summary: "A MEMORY.md is past 200 lines or 25 KB, so the rest never loads",
  explanation: `MEMORY.md is the index of the notes that the agent keeps for itself. Claude Code loads its first 200 lines or
25,000 characters, whichever comes first, and new notes usually go at the end. The finding points at the first line that is
lost.

The rule covers the memory of each subagent that has \`memory:\`, in \`.claude/agent-memory/NAME/\`. With \`--user\` it also
covers auto memory, in which front matter and block comments do not count, and the subagent memory in the user's folder.`,
  examples: () => {
    const reviewer = {
      ".claude/agents/reviewer.md":
        "---\nname: reviewer\ndescription: Reviews changes\nmemory: project\n---\nReview.\n",
    };
    const index = ".claude/agent-memory/reviewer/MEMORY.md";
    return {
      bad: { ...reviewer, [index]: "- Another note.\n".repeat(240) },
      good: { ...reviewer, [index]: "- [Billing](billing.md): rounding and tax\n" },
    };
  },
  alsoSilencedAt: "file",
  *check({ claude }) {
    for (const { whole, kept, limit } of claude.memoryIndexes) {
      if (!limit) continue;
      const lost = whole.text.slice(kept.text.length).trimStart();
      const most =
        limit === "lines" ? count(MAX_INDEX_LINES, "line") : `${formatNumber(MAX_INDEX_CHARACTERS)} characters`;
      const amount = limit === "lines" ? count(whole.lines - MAX_INDEX_LINES, "line") : count(lost.length, "character");
      yield {
        at: whole.document.lineAt(whole.offsetOf(whole.text.length - lost.length)),
        subject: "",
        amount: lost.length,
        message: `Claude Code cuts this index at ${most}, so the agent never gets the last ${amount}`,
        help: "Keep one short line for each topic, and move the detail into files beside it.",
      };
    }
  },
});
