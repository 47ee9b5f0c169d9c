import { startOf } from "../../src/syntax/span.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unreadable",
  severity: "error",
  summary: "A file cannot be read, or is past one of the linter's limits",
  explanation: `A file that was not checked must not pass in silence. The finding gives the system's reason or names the
limit on size or nesting, and the other files are linted as usual. The limits are far above what people write.`,
  examples: () => ({
    bad: { ".claude/rules/api.md": '---\npaths: "**/a/**/b/**/c/**/d/**/*.ts"\n---\nHandlers validate their input.\n' },
    good: {
      ".claude/rules/api.md": '---\npaths: "**/d/**/*.ts"\n---\nHandlers validate their input.\n',
      "d/orders.ts": "",
    },
  }),
  alsoSilencedAt: "file",
  runsLast: true,
  *check({ claude, documents }) {
    for (const { path, contents, exceededLimits } of documents) {
      const at = startOf(path);
      if ("reason" in contents) {
        yield {
          at,
          subject: "",
          message: `This file cannot be read: ${contents.reason}`,
          help: "Check that it is a regular file, and that you have permission to read it.",
        };
      }
      const isTooLarge = "size" in contents && !claude.tooLarge.has(path);
      for (const limit of isTooLarge ? [`it is over ${LIMITS.fileBytes / 2 ** 20} MiB`] : exceededLimits) {
        yield {
          at,
          subject: limit,
          message: `This file was not checked in full: ${limit}`,
          help: "Shorten or simplify it, or list it under `ignore` in agents-lint.config.json.",
        };
      }
    }
  },
});
