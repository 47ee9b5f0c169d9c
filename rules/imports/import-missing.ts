import { isLoadable } from "../../src/agents/claude/instructions/loader.ts";
import { importSpelling } from "../../src/agents/claude/instructions/mentions.ts";
import type { ChangeView } from "../../src/change/change-view.ts";
import { isOnMachine, resolve } from "../../src/repo/resolve.ts";
import { folderOf, joinPath } from "../../src/support/paths.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "import-missing",
  severity: "error",
  summary: "An import names a file that does not exist",
  explanation: `Claude Code drops such an import without a word. A path is relative to the file that holds it, not to the
root of the repository, and its letter case counts.

Not reported: \`@scope/package\`, \`@handle\`, \`@decorator\`, \`@/alias\`, placeholders, \`@~/…\`, and a target that git
ignores or that lies in a submodule. Under \`--staged\`, a file that is not staged is missing.`,
  fix: {
    safety: "safe",
    summary: "Corrects the path if git saw a rename, or the file exists from the root or in another letter case.",
  },
  examples: () => ({
    bad: { ".claude/CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Ids are strings.\n" },
    good: { ".claude/CLAUDE.md": "@../docs/style.md\n", "docs/style.md": "Ids are strings.\n" },
  }),
  *check({ claude, snapshot, isOutOfSight, change }) {
    for (const miss of claude.misses) {
      if (miss.kind !== "missing") continue;
      const { at, written } = miss;
      const expected = isOnMachine(snapshot, miss.import.target)
        ? miss.import.target
        : joinPath(written.startsWith("/") ? "" : folderOf(at.file), written).replace(/^\//, "");
      const moved = change && followMove(change, at.file, written);
      const meant = moved ?? miss.meant;
      if (!meant && isOutOfSight(resolve(snapshot, expected).path)) continue;

      const spelling = meant && `@${importSpelling(at.file, meant)}`;
      const cause =
        !meant || moved
          ? `there is no ${expected}`
          : written.startsWith("/")
            ? "a leading / is the root of the disk"
            : expected.normalize().toLowerCase() === meant.normalize().toLowerCase()
              ? `the file is spelt ${meant}`
              : `a path is relative to this file, and there is no ${expected}`;
      const isFixable = meant && isLoadable(meant) && miss.isExact;
      yield {
        at,
        subject: written,
        involves: [expected],
        message: `@${written} loads nothing: ${cause}`,
        help: spelling
          ? `Write ${spelling}.`
          : "Correct the path, or add the file to git. In backticks it is no import.",
        edits: spelling && isFixable ? [{ ...at, text: spelling }] : undefined,
      };
    }
  },
});

/** Where the old target is now, if the change moved it or the file that imports it. */
function followMove(change: ChangeView, importer: string, written: string): string | undefined {
  const oldTargets = change.bases.flatMap((base) => {
    const target = joinPath(folderOf(change.oldPathOf(base, importer)), written);
    return base.snapshot.entry(target) ? [target] : [];
  });
  return oldTargets
    .map((target) => (change.now.snapshot.entry(target) ? target : change.newPathOf(target)))
    .find(Boolean);
}
