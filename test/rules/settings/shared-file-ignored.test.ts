import { expect, test } from "vitest";
import { hook, settings, testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const { places } = testerOf("shared-file-ignored");

test.each([
  [".claude\n!.claude/skills/\n", ".claude/skills/a/SKILL.md"],
  [".claude/\r\n!/.claude/settings.json\r\n", ".claude/settings.json"],
  [".*\n!.cursor/rules/*.mdc\n", ".cursor/rules/a.mdc"],
  [".claude/*\n!.claude/skills/a/SKILL.md\n", ".claude/skills/a/SKILL.md"],
  [".claude/**\n!.claude/agents/\n", ".claude/agents/a.md"],
  [".claude/*\n!.claude/skills/\n", ".claude/skills/a/SKILL.md"],
  [".claude/**\n!.claude/agents/\n!.claude/agents/**\n", ".claude/agents/a.md"],
  [".*\n!.claude\n!.claude/settings.json\n", ".claude/settings.json"],
  ["*.md\n!CLAUDE.md\n", "CLAUDE.md"],
])("reports %j exactly if git ignores %s", (text, file) => {
  const isIgnored =
    repository()
      .write({ ".gitignore": text, [file]: "" })
      .trySh(`git check-ignore -q ${file}`).status === 0;
  expect(places({ ".gitignore": text }).length).toBe(Number(isIgnored));
});

test("other files, personal ones and placeholders are not its concern", () => {
  const text = "dist\n!dist/a.js\n.claude\n!.claude/settings.local.json\n!.claude/logs/.gitkeep\n";
  expect(places({ ".gitignore": text })).toEqual([]);
});

test("a shared hook whose script git ignores", () => {
  const project = repository({
    ".gitignore": "*.sh\n",
    ...settings(hook({ command: 'sh "$CLAUDE_PROJECT_DIR"/.claude/g.sh' })),
  });
  expect(project.write({ ".claude/g.sh": "" }).lint().stdout).toContain("which git ignores");
  project.sh("git add -f .claude/g.sh");
  expect(project.lint().stdout).not.toContain("which git ignores");
});
