import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "import-external",
  severity: "warning",
  summary: "An import leaves the repository",
  explanation: `Each teammate must approve such an import once, and must have the file at that place. Without a terminal,
as in CI, it is dropped. \`@~/…\` is the usual way to let each person add their own notes, and a CLAUDE.local.md is
personal anyway, so neither is reported.`,
  examples: () => ({
    bad: { "CLAUDE.md": "@../handbook/style.md\n" },
    good: { "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Ids are strings.\n" },
  }),
  *check({ claude }) {
    for (const { kind, at, written } of claude.misses) {
      if (kind !== "external" || at.file.endsWith(".local.md")) continue;
      yield {
        at,
        subject: written,
        message: `@${written} leaves the repository: it loads only for someone who has that file and approves the import`,
        help: "Keep the file in the repository, or move the import to your CLAUDE.local.md.",
      };
    }
  },
});
