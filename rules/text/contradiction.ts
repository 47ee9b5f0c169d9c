import { markdownOf } from "../../src/agents/claude/memory-file.ts";
import type { InstructionFile } from "../../src/agents/claude/model.ts";
import { scopeOfLoaded } from "../../src/agents/claude/session.ts";
import { findConflicts, type Prose } from "../../src/language/conflicts.ts";
import { sentencesOf } from "../../src/language/prose.ts";
import { isMarkdown, nameOf } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "contradiction",
  severity: "error",
  summary: "Two instructions that are in context together conflict",
  explanation: `Claude Code joins all the files that it loads, and none overrides another. Given an order and its opposite,
the agent follows either.

The rule reads English and Spanish. It reports the same action ordered and banned in nearly the same words, and two
values for the indentation, the quotes, the package manager, a version or a number that is set. It does not find
paraphrases.

It compares only files that some piece of work loads together, so sibling folders and rules with disjoint \`paths:\` may
differ. So may instructions with different conditions, or under headings for different parts of the project. Quotations,
code blocks, tables and comments give no order.`,
  examples: () => ({
    bad: { "CLAUDE.md": "- Always use pnpm.\n", "api/CLAUDE.md": "- No uses pnpm.\n" },
    good: { "CLAUDE.md": "- Always use pnpm.\n", "api/CLAUDE.md": "- No uses npm.\n" },
  }),
  alsoSilencedAt: "related",
  *check({ claude, settings, open }) {
    const texts = claude.instructions.filter(({ file }) => isMarkdown(file) && !settings.ignores(file)).map(proseOf);
    for (const { earlier, later, subject, setting } of findConflicts(texts, (a, b) => claude.loadTogether(a, b))) {
      const [first, second] = [earlier, later].map(
        ({ span }) => `"${excerpt(open(span.file).slice(span).replaceAll("**", ""))}"`,
      );
      yield {
        at: later.span,
        subject,
        message: setting ? `${second} and ${first} disagree on ${setting}` : `${second} contradicts ${first}`,
        help: "The agent gets both and may follow either. Remove one, or say when each applies.",
        related: [{ at: earlier.span, message: "the other instruction" }],
      };
    }
  },
});

function proseOf(source: InstructionFile): Prose<InstructionFile> {
  const { document } = source.memory;
  // The title of a nested or scoped file only repeats where it loads.
  const isGeneral = source.loads.some((loaded) => !loaded.origin.folder && !scopeOfLoaded(loaded));
  return {
    source,
    sentences: sentencesOf(document, markdownOf(document).blocks),
    name: isGeneral ? nameOf(source.file).slice(0, -3).replace(/[._-]/g, " ") : undefined,
  };
}
