import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, severities } = testerOf("unread-file");

test.each([
  ["Claude.md", "CLAUDE.md"],
  ["CLAUDE.md.txt", "CLAUDE.md"],
  ["AGENT.md", "AGENTS.md"],
  ["api/.claude/claude.md", "api/.claude/CLAUDE.md"],
  [".claude/CLAUDE.local.md", "CLAUDE.local.md"],
  [".claude/rule/a.md", ".claude/rules/a.md"],
  [".claude/rules/a.MD", ".claude/rules/a.md"],
  [".claude/agents/a.yaml", ".claude/agents/a.md"],
  [".claude/skills/a/skill.md", ".claude/skills/a/SKILL.md"],
  [".claude/skills/team/a/SKILL.md", ".claude/skills/a/SKILL.md"],
  [".claude/settings.jsonc", ".claude/settings.json"],
  [".claude-plugin/commands/a.md", "commands/a.md"],
])("says that %s belongs in %s", (file, instead) => {
  expect(findings({ [file]: "Text.\n" })).toMatchObject([
    { file, line: 1, column: 1, help: expect.stringContaining(` to ${instead}`) },
  ]);
});

test.each([
  ["documents", { "docs/agents.md": "A.", "docs/claude.md": "A.", ".claude/skills/README.md": "A." }],
  ["a skill's material", { ".claude/skills/a/SKILL.md": "A.", ".claude/skills/a/examples/b/SKILL.md": "B." }],
  ["an imported file", { "CLAUDE.md": "@.claude/skills/a.md", ".claude/skills/a.md": "A." }],
  ["a file that is pointed to", { "CLAUDE.md": "Read `.claude/skills/a.md`.", ".claude/skills/a.md": "A." }],
])("accepts %s", (_, files) => expect(places(files)).toEqual([]));

test("a skill that was set aside is meant not to load", () => {
  expect(testerOf("unread-file").places({ ".claude/skills/archive/a/SKILL.md": "Text.\n" })).toEqual([]);
});

test.each([
  [".claude/skills/ship.md", withFrontMatter("description: Ships"), "error"],
  [".claude/skills/team/ship/SKILL.md", "Tag it.\n", "error"],
  [".claude/skills/ship/skill.md", "Tag it.\n", "error"],
  [".claude/skill/ship/SKILL.md", "Tag it.\n", "error"],
  [".claude/skills/shipping.md", "# Thoughts on shipping\n", "warning"],
  [".claude/rules/style.mdc", withFrontMatter("description: Style"), "warning"],
])("only a skill that never loads blocks: %s", (path, text, severity) => {
  expect(severities({ [path]: text })).toEqual([severity]);
});
