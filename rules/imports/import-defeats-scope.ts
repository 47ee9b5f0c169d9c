import { scopeOf } from "../../src/agents/claude/scope/scope.ts";
import { scopeOfLoaded } from "../../src/agents/claude/session.ts";
import { formatNumber } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "import-defeats-scope",
  severity: "warning",
  summary: "An import makes text load at every start, despite a rule's `paths:`",
  explanation: `A rule's \`paths:\` apply only to its own text. What the rule imports loads at start, whichever files
the agent reads. And a scoped rule that a CLAUDE file imports loads with that file, as if it had no \`paths:\`.`,
  examples: () => {
    const rule = (text: string): string => `---\npaths: "api/**"\n---\n${text}\n`;
    const files = { "api/README.md": "Handlers validate their input.\n" };
    return {
      bad: { ".claude/rules/api.md": rule("@../../api/README.md"), ...files },
      good: { ".claude/rules/api.md": rule("Read api/README.md first."), ...files },
    };
  },
  *check({ claude, tokensOf }) {
    for (const { folder, always, refused } of claude.folders) {
      const loadsByItself = (file: string): boolean =>
        refused.some((origin) => origin.file === file && origin.refusal === "repeated");
      const when = folder ? `for every file in ${folder}/` : "at every start";
      for (const { file, memory, chain } of always) {
        const entry = chain.at(-1);
        if (!entry || !memory) continue;
        const place = { at: entry.mention.span, subject: entry.written };
        const cost = `${file} (${formatNumber(tokensOf(memory.text))} estimated tokens) loads ${when}`;
        const help = "Remove the `@`, so that the agent opens the file when it needs it.";
        if (scopeOf(memory.document))
          yield { ...place, message: `${cost}: importing it overrides its \`paths:\``, help };
        else if (scopeOfLoaded(entry.from) && !claude.isImportedAlways(folder, file) && !loadsByItself(file)) {
          yield { ...place, message: `${cost}: a rule's \`paths:\` do not apply to what it imports`, help };
        }
      }
    }
  },
});
