import { expect, test } from "vitest";
import { subagent, withFrontMatter } from "../support/memory.ts";
import { BIN, repository } from "../support/repository.ts";

const files = {
  "CLAUDE.md": "<!-- free -->\n@docs/a.md\n",
  "AGENTS.md": "For others.\n",
  "docs/a.md": "Año.\n",
  "api/CLAUDE.md": "API.\n",
  ".claude/rules/ts.md": withFrontMatter('paths: "*.ts"'),
  ".claude/agents/a.md": subagent(""),
  ".claude/commands/git/ship.md": "Ship.\n",
};

test("writes the JSON contract", () => {
  expect(repository(files).json("context", "--agent", "claude", "--text", "--read", "api/new.ts")).toEqual({
    version: 1,
    startup: [
      { file: "CLAUDE.md", via: "claude-md", lines: 1, tokens: 3, text: "@docs/a.md" },
      { file: "docs/a.md", via: "import", importedBy: "CLAUDE.md", lines: 1, tokens: 2, text: "Año." },
    ],
    onRead: [
      {
        file: ".claude/rules/ts.md",
        via: "scoped-rule",
        trigger: "a file matching *.ts",
        lines: 1,
        tokens: 2,
        text: "Text.",
      },
      { file: "api/CLAUDE.md", via: "claude-md", trigger: "a file in api/", lines: 1, tokens: 2, text: "API." },
    ],
    onDemand: [],
    skipped: [{ file: "AGENTS.md", reason: "a CLAUDE file takes its place" }],
    agents: [{ name: "a", file: ".claude/agents/a.md" }],
    commands: [{ name: "git:ship", file: ".claude/commands/git/ship.md" }],
    descriptions: [
      {
        kind: "subagent",
        name: "a",
        file: ".claude/agents/a.md",
        tokens: 8,
        bodyTokens: 2,
        text: "- a: d (Tools: All tools)",
      },
      {
        kind: "command",
        name: "git:ship",
        file: ".claude/commands/git/ship.md",
        tokens: 5,
        bodyTokens: 2,
        text: "- git:ship: Ship.",
      },
    ],
    totals: { startup: 18, descriptions: 13, onRead: 4, onDemand: 8 },
  });
});

test("starts in the current folder, and follows --instruction-files", () => {
  const { stdout } = repository(files).run(
    process.execPath,
    [BIN, "context", "--instruction-files", "claude-md-and-agents-md"],
    { cwd: "api" },
  );
  expect(stdout).toMatch(/est\. tokens.*\n.* \.\.\/CLAUDE\.md\n.* \.\.\/AGENTS\.md\n.* CLAUDE\.md\n.*\n.*from 3 files/);
  expect(stdout).toContain("../docs/a.md  outside the launch folder");
});

test("lists a link out of the repository without reading it", () => {
  const repo = repository({ "../outside.md": "SECRET\n", "CLAUDE.md": { link: "../outside.md" } });
  expect(repo.json("context", "--text").startup).toEqual([
    { file: "../outside.md", via: "claude-md", link: "CLAUDE.md", lines: 0, tokens: 0, outside: true },
  ]);
});
