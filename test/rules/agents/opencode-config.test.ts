// The values with which the client does not start are in test/conformance/probes/opencode.jsonl.
import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, messages, severities } = testerOf("opencode-config");

const AGENT = ".opencode/agents/a.md";
const PROJECT = { "docs/a.md": "Ids are strings.\n", ".gitignore": "local/\n" };
const config = (value, file = "opencode.json") => ({ ...PROJECT, [file]: JSON.stringify(value) });
const server = (entry) => ({ mcp: { docs: { type: "local", command: ["docs"], ...entry } } });

test.each([
  [{ instructions: ["docs/b.md"] }, "warning", "gets nothing from `docs/b.md`"],
  [{ instructions: ["docs"] }, "warning", "Write a pattern, such as `docs/*.md`"],
  [{ instruction: ["docs/a.md"] }, "warning", "Write `instructions`"],
  [{ mcpServers: { docs: { command: "docs" } } }, "error", "reads them from `mcp`"],
  [server({ env: { A: "b" } }), "warning", "Write `mcp.docs.environment`"],
  [server({ args: ["-y"] }), "warning", "without these arguments"],
  [server({ type: "stdio", enabled: true }), "error", "cannot start the MCP server `docs`"],
  [{ permission: { bash: { "rm *": "deny", "*": "allow" } } }, "warning", "never applies `bash: rm *`"],
  [{ agent: { a: { permission: { edit: "allow", "*": "deny" } } } }, "warning", "never applies `edit`"],
  [{ agent: { a: { model: "sonnet" } } }, "warning", "must be PROVIDER/MODEL"],
  [{ permission: { write: "deny" } }, "warning", "Use `edit`"],
  [{ agent: { a: { prompt: "{file:./gone.md}" } } }, "error", "includes gone.md, which does not exist"],
  [server({ environment: { KEY: "{file:key.txt}" } }), "warning", "includes key.txt"],
])("reports %j", (value, severity, words) => {
  const found = findings(config(value));
  expect(found).toMatchObject([{ severity }]);
  expect(`${found[0].message} ${found[0].help}`).toContain(words);
});

test.each([
  { instructions: ["docs/a.md", "./docs/*.md", "**/a.md", "{docs,lib}/a.md", "local/a.md", "~/a.md", "../a.md"] },
  { instructions: ["https://example.com/a.md", "{env:RULES}", `${"x".repeat(70_000)}*`] },
  { permission: { "*": "ask", bash: { "*": "allow", "git *": "ask", "git push *": "deny" } } },
  { permission: { bash: { "rm *": "deny", "*": "deny" }, edit: "deny", write: "deny" } },
  { permissions: [{ action: "shell", resource: "*", effect: "ask" }] },
  { agent: { a: { prompt: "{file:docs/a.md} {file:local/a.md} {file:~/a.md}" } } },
  server({ command: "docs", enabled: false }),
])("accepts configuration %#", (value) => {
  expect(messages(config(value))).toEqual([]);
});

test("an entry starts at the project's folder, even in .opencode", () => {
  const files = { ...config({ instructions: ["a.md"] }, ".opencode/opencode.json"), ".opencode/a.md": "Text.\n" };
  expect(findings(files)).toMatchObject([{ help: expect.stringContaining("not at `.opencode`") }]);
});

test("rules in .opencode need an entry or a plugin", () => {
  const rules = { ".opencode/rules/a.md": "A.\n", ".opencode/rules/b.md": "B.\n" };
  expect(places({ ...rules, ...config({}) })).toEqual([".opencode/rules/a.md:1:1-1"]);
  expect(places({ ...rules, ...config({ instructions: [".opencode/rules/*.md"] }) })).toEqual([]);
  expect(places({ ...rules, ...config({ plugin: ["rules"] }) })).toEqual([]);
});

test.each([
  ["color: orange", "2:8-14", "does not start"],
  ["permission:\n  bash:\n    *: deny", "4:8-12", "applies none of this front matter"],
  ["model: inherit", "2:8-15", "cannot run this agent"],
  ["permissions:\n  edit: deny", "2:1-12", "ignores these permissions"],
])("reports the agent %j, however it is saved", (yaml, place, words) => {
  const text = withFrontMatter(yaml);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    expect(places({ [AGENT]: saved })).toEqual([`${AGENT}:${place}`]);
    expect(messages({ [AGENT]: saved })[0]).toContain(words);
  }
});

test("a skill that was written for another agent is only advice", () => {
  const skill = withFrontMatter("description: d");
  expect(severities({ ".opencode/skills/a/SKILL.md": skill })).toEqual(["warning"]);
  expect(severities({ ...config({}), ".claude/skills/a/SKILL.md": skill })).toEqual(["advice"]);
  expect(severities({ ".claude/skills/a/SKILL.md": skill })).toEqual([]);
});

test("a set-up in a subfolder is never an error", () => {
  expect(severities({ [`api/${AGENT}`]: withFrontMatter("color: orange") })).toEqual(["warning"]);
});

test("an import in the CLAUDE.md that it falls back on gives it nothing", () => {
  const files = { "CLAUDE.md": "@docs/a.md\n" };
  expect(messages({ ...files, ...config({}) })).toEqual(["OpenCode does not get docs/a.md: it expands no imports"]);
  expect(messages({ ...files, ...config({ instructions: ["docs/a.md"] }) })).toEqual([]);
  expect(messages({ ...files, ...config({}), "AGENTS.md": "Text.\n" })).toEqual([]);
});

test("misnamed permissions that only allow lose nothing", () => {
  expect(messages({ [AGENT]: withFrontMatter("permissions:\n  bash: allow") })).toEqual([]);
});

test("OpenCode forgives a colon, so it does not make one in Claude Code's skill a warning", () => {
  const files = {
    ...config({}),
    ".claude/skills/a/SKILL.md": withFrontMatter("name: a\ndescription: Use when: asked"),
  };
  expect(testerOf("portable-frontmatter").severities(files)).toEqual(["advice"]);
});
