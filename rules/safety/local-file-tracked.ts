import { startOf } from "../../src/syntax/span.ts";
import { nameOf } from "../../src/support/paths.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "local-file-tracked",
  severity: "warning",
  summary: "CLAUDE.local.md or settings.local.json is in git",
  explanation: `These files are for one person on one machine. In git, one person's notes steer everybody's agent, and
the commands that they approved once run without a prompt for the whole team. Claude Code also writes to
\`settings.local.json\` by itself, so approvals, paths and sometimes tokens reach commits unnoticed.`,
  examples: () => ({
    bad: { "CLAUDE.local.md": "My sandbox is on port 4100.\n" },
    good: { ".gitignore": "CLAUDE.local.md\n", "CLAUDE.md": "Prices are in cents.\n" },
  }),
  alsoSilencedAt: "file",
  *check({ claude, snapshot }) {
    for (const { path, local } of claude.candidates) {
      if (!["CLAUDE.local.md", ".claude/settings.local.json"].includes(local) || !snapshot.isTracked(path)) continue;
      yield {
        at: startOf(path),
        subject: "",
        message: "This personal file is in git, so it applies to everybody",
        help: `Move anything that the team needs to ${nameOf(local).replace(".local", "")}. Then run \`git rm --cached\` on this file, and add it to .gitignore.`,
      };
    }
  },
});
