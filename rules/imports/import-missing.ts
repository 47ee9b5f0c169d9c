import { isLoadable } from "../../src/agents/claude/instructions/loader.ts";
import { importSpelling } from "../../src/agents/common/mentions.ts";
import type { Moves } from "../../src/change/change.ts";
import { isOnMachine, resolve } from "../../src/repo/resolve.ts";
import type { Snapshot } from "../../src/repo/snapshot.ts";
import { folderOf, joinPath } from "../../src/support/paths.ts";
import { defineRule, type Problem } from "../define-rule.ts";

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
  *check({ claude, snapshot, isOutOfSight }) {
    for (const miss of claude.misses) {
      if (miss.kind !== "missing") continue;
      const { at, written, meant } = miss;
      const expected = isOnMachine(snapshot, miss.import.target)
        ? miss.import.target
        : joinPath(written.startsWith("/") ? "" : folderOf(at.file), written).replace(/^\//, "");
      if (!meant && isOutOfSight(resolve(snapshot, expected).path)) continue;

      const absent = `@${written} loads nothing: there is no ${expected}`;
      const leadingTo = (file: string): Pick<Problem, "help" | "edits"> => {
        const text = `@${importSpelling(at.file, file)}`;
        return { help: `Write ${text}.`, edits: isLoadable(file) && miss.isExact ? [{ ...at, text }] : undefined };
      };
      yield {
        at,
        subject: written,
        target: expected,
        involves: [expected],
        message: meant ? `@${written} loads nothing: ${whyMissed(written, expected, meant)}` : absent,
        help: "Correct the path, or add the file to git. If this is not meant as an import, put it in backticks.",
        ...(meant && leadingTo(meant)),
        withPast(past) {
          const moved = followMove(snapshot, past, at.file, written);
          return moved ? { message: absent, ...leadingTo(moved) } : {};
        },
      };
    }
  },
});

function whyMissed(written: string, expected: string, meant: string): string {
  if (written.startsWith("/")) return "a leading / means the root of the disk, not of the project";
  return expected.normalize().toLowerCase() === meant.normalize().toLowerCase()
    ? `the file is spelt ${meant}`
    : `a path is relative to this file, and there is no ${expected}`;
}

/** Where the import's old target is now, if that file or the one that imports it has moved. */
function followMove(snapshot: Snapshot, moves: Moves, importer: string, written: string): string | undefined {
  const oldPath = moves.oldPathOf(importer);
  const target = joinPath(folderOf(oldPath), written);
  return oldPath !== importer && snapshot.entry(target) ? target : moves.newPathOf(target);
}
