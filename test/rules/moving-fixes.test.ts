// The fixes that move a file, a server or a rule to where the client reads it.
import { expect, test } from "vitest";
import { fixedFiles, hook, rulesOf, settings, testerOf, withFrontMatter } from "../support/memory.ts";

const SHIP = withFrontMatter("name: ship\ndescription: Ships");
const { fixed } = testerOf("unread-file");

test.each([
  [".claude/skills/ship.md", ".claude/skills/ship/SKILL.md"],
  [".claude/skills/SKILL.md", ".claude/skills/ship/SKILL.md"],
  [".claude/skills/ship/skill.md", ".claude/skills/ship/SKILL.md"],
  [".claude/skill/ship/SKILL.md", ".claude/skills/ship/SKILL.md"],
  ["api/.claude/skills/team/ship/SKILL.md", "api/.claude/skills/ship/SKILL.md"],
  [".claude/rule/team/ship.md", ".claude/rules/team/ship.md"],
  [".claude/rules/ship.mdc", ".claude/rules/ship.md"],
  [".claude/subagents/ship.md", ".claude/agents/ship.md"],
])("moves %s to %s, but only as an unsafe fix", async (from, to) => {
  expect(await fixedFiles({ [from]: SHIP })).toEqual({ [from]: SHIP });
  expect(await fixed({ [from]: SHIP })).toEqual({ [to]: SHIP });
});

test("a skill takes its folder along, and its paths still lead to the same files", async () => {
  const text = (up, folder) => `${SHIP}[a](notes/a.md), [b](${up}docs/b.md)\r\nRun \`${folder}/run.sh\`.\r\n`;
  const project = (up, folder) => ({
    [`${folder}/SKILL.md`]: text(up, folder),
    [`${folder}/notes/a.md`]: "A.\n",
    [`${folder}/README.md`]: "R.\n",
    [`${folder}/run.sh`]: "true\n",
    "docs/b.md": "B.\n",
  });
  expect(await fixed(project("../../../../", ".claude/skills/team/ship"))).toEqual(
    project("../../../", ".claude/skills/ship"),
  );
});

test("a misnamed folder moves as a whole, apart from its notes, and later fixes see the new place", async () => {
  const rule = (key) => withFrontMatter(`${key}:\n  - "src/**"`, "See [b](b.md).\n");
  const others = { ".claude/rule/README.md": "R.\n", ".claude/rule/archive/c.md": "C.\n", "src/a.ts": "" };
  const files = { ".claude/rule/a.md": rule("globs"), ".claude/rule/b.md": "B.\n", ...others };
  expect(await fixedFiles(files, { unsafe: true })).toEqual({
    ".claude/rules/a.md": rule("paths"),
    ".claude/rules/b.md": "B.\n",
    ...others,
  });
});

test("of two skills that want one place, one moves", async () => {
  const after = await fixed({ ".claude/skills/a/ship/SKILL.md": SHIP, ".claude/skills/b/ship/SKILL.md": "B.\n" });
  expect(after).toEqual({ ".claude/skills/ship/SKILL.md": SHIP, ".claude/skills/b/ship/SKILL.md": "B.\n" });
});

test.each([
  ["the place is taken", { ".claude/skills/ship.md": SHIP, ".claude/skills/ship/SKILL.md": SHIP }],
  ["git ignores the new place", { ".claude/rule/a.md": "A.\n", ".gitignore": ".claude/rules/\n" }],
  ["the file is personal", { "AGENTS.local.md": "A.\n" }],
  ["the file is a link", { ".claude/skills/ship.md": { link: "../../a.md" }, "a.md": SHIP }],
  ["it is only a note", { ".claude/skills/thoughts.md": "# Thoughts\n" }],
  ["its format is wrong too", { ".claude/agents/a.yaml": "name: a\n" }],
  [
    "a hook runs a script from the old place",
    {
      ".claude/skills/team/ship/SKILL.md": SHIP,
      ".claude/skills/team/ship/run.sh": "true\n",
      ...settings(hook({ command: "sh .claude/skills/team/ship/run.sh" })),
    },
  ],
])("nothing moves if %s", async (_, files) => {
  expect(rulesOf(files)).toContain("unread-file");
  expect(await fixed(files)).toEqual(files);
});

const [DOCS, DB] = [{ docs: { command: "docs-server" } }, { db: { command: "db" } }];
const json = (value) => `${JSON.stringify(value, undefined, "\t")}\n`.replaceAll("\n", "\r\n");
const servers = testerOf("mcp-config");

test("servers join those of .mcp.json, and both files keep their layout", async () => {
  const files = {
    ".claude/settings.json": `\uFEFF${json({ mcpServers: DOCS, model: "opus" })}`,
    ".mcp.json": json({ mcpServers: DB }),
  };
  expect(await fixedFiles(files)).toEqual(files);
  expect(await servers.fixed(files)).toEqual({
    ".claude/settings.json": `\uFEFF${json({ model: "opus" })}`,
    ".mcp.json": json({ mcpServers: { ...DB, ...DOCS } }),
  });
});

test("a file of nothing but servers moves, or goes once they have joined the others", async () => {
  const stray = { ".claude/mcp.json": json({ mcpServers: DOCS }) };
  expect(await servers.fixed(stray)).toEqual({ ".mcp.json": json({ mcpServers: DOCS }) });
  expect(await servers.fixed({ ...stray, ".mcp.json": json({ mcpServers: DB }) })).toEqual({
    ".mcp.json": json({ mcpServers: { ...DB, ...DOCS } }),
  });
});

test("a server never replaces one of its name", async () => {
  const other = { db: { command: "other" } };
  const files = { ...settings({ mcpServers: { ...other, ...DOCS } }), ".mcp.json": json({ mcpServers: DB }) };
  expect(await servers.fixed(files)).toEqual({
    ...settings({ mcpServers: other }),
    ".mcp.json": json({ mcpServers: { ...DB, ...DOCS } }),
  });
});

test.each([
  ["from personal settings", { ".claude/settings.local.json": json({ mcpServers: DOCS }) }],
  ["to an ignored file", { ...settings({ mcpServers: DOCS }), ".gitignore": ".mcp.json\n" }],
  ["to a malformed file", { ...settings({ mcpServers: DOCS }), ".mcp.json": "{" }],
])("servers do not move %s", async (_, files) => {
  expect(servers.messages(files)).toContain("Claude Code does not read MCP servers from this file");
  expect(await servers.fixed(files)).toEqual(files);
});

const hooks = testerOf("hook-never-runs");

test("a permission rule goes from the matcher to the hook's condition", async () => {
  const files = { ".claude/settings.json": json(hook({}, { matcher: "Bash(git push*)" })) };
  expect(await fixedFiles(files)).toEqual(files);
  expect(await hooks.fixed(files)).toEqual({
    ".claude/settings.json": json(hook({ if: "Bash(git push*)" }, { matcher: "Bash" })),
  });
});

test.each([
  ["Bash(git push.*)", {}],
  ["Bash(git push*)|Bash(rm *)", {}],
  ["Bash(git push*)", { if: "Bash(git *)" }],
])("the matcher %s with %j is left to the author", async (matcher, handler) => {
  const files = settings(hook(handler, { matcher }));
  expect(rulesOf(files)).toContain("hook-never-runs");
  expect(await hooks.fixed(files)).toEqual(files);
});
