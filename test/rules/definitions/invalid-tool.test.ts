import { expect, test } from "vitest";
import { rulesOf, subagent, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, fixed, messages, places, severities } = testerOf("invalid-tool");

const AGENT = ".claude/agents/a.md";

test.each([
  ["tools: Read, Task, TaskStop", "4:14-18", "tools: Read, Agent, TaskStop"],
  ["tools: Bash(run Task) Task(a, b)", "4:23-27", "tools: Bash(run Task) Agent(a, b)"],
  ["tools:\n  - Read\n  - 'Task' # Task", "6:6-10", "tools:\n  - Read\n  - 'Agent' # Task"],
  ["x: a: b\ntools: [Read, web_fetch]", "5:15-24", "x: a: b\ntools: [Read, WebFetch]"],
  ["x: a: b\ntools: Bash(git *), task", "5:21-25", "x: a: b\ntools: Bash(git *), Agent"],
  ["disallowedTools: KillShell", "4:18-27", "disallowedTools: TaskStop"],
  ["allowed_tools: Task, docker", "4:16-20", "allowed_tools: Agent, docker"],
  [
    "hooks:\n  PostToolUse:\n    - matcher: Edit|Task\n      hooks: []",
    "6:21-25",
    "hooks:\n  PostToolUse:\n    - matcher: Edit|Agent\n      hooks: []",
  ],
  ["tools: Read, MultiEdit", "4:14-23", undefined],
  ["tools: Read, Wirte", "4:14-19", undefined],
  ["tools: Read; Write", "4:8-13", undefined],
  ["tools: Todas las herramientas", "4:8-30", undefined],
  ["tools: |\n  Read\n  Write", "4:8-1", undefined],
])("reports %j", async (yaml, place, mended) => {
  const files = { [AGENT]: subagent(yaml) };
  expect(places(files)).toEqual([`${AGENT}:${place}`]);
  expect(rulesOf(files)).not.toContain("unknown-tool");
  expect((await fixed(files))[AGENT]).toBe(subagent(mended ?? yaml));
});

test("says truly what happens", () => {
  expect(messages({ [AGENT]: subagent("tools: Task") })[0]).toContain("only an alias");
  expect(messages({ [AGENT]: subagent("tools: Reed") })[0]).toContain("cannot start");
  expect(messages({ ".claude/commands/a.md": withFrontMatter("allowed-tools: LS") })[0]).toContain("approves nothing");
});

test("covers plugins, but not fixtures or documents", () => {
  const text = subagent("tools: Task\nallowed-tools: Read");
  const files = {
    ".claude-plugin/marketplace.json": '{ "plugins": [{ "source": "./listed" }] }',
    "listed/agents/a.md": text,
    "p/.claude-plugin/plugin.json": '{ "commands": "./own" }',
    "p/own/a.md": text,
    "p/skills/a/SKILL.md": text,
    "docs/agents/a.md": text,
    "test/fixtures/.claude/agents/a.md": text,
  };
  expect(findings(files).map(({ file }) => file)).toEqual(["listed/agents/a.md", "p/own/a.md", "p/skills/a/SKILL.md"]);
});

test.each([
  ["tools: Read, Task", "error"],
  ["tools: Read, MultiEdit", "error"],
  ["disallowedTools: Write, MultiEdit", "error"],
  ["tools: Read, KillShell", "warning"],
  ["tools: Edit, MultiEdit", "advice"],
  ["tools: LS, Glob", "advice"],
  ["tools: TodoRead, TodoWrite", "advice"],
  ["disallowedTools: Edit, MultiEdit", "advice"],
])("%j is %s", (yaml, severity) => {
  expect(severities({ [AGENT]: subagent(yaml) })).toEqual([severity]);
});

test("a harmless retired name is a warning in the change that adds it, and no configuration makes it block", () => {
  const files = { [AGENT]: subagent("tools: Edit, MultiEdit") };
  expect(testerOf("invalid-tool", { before: {} }).severities(files)).toEqual(["warning"]);
  expect(severities(files, { rules: { "invalid-tool": "error" } })).toEqual(["advice"]);
});

test("knows the names that the client has only in some modes", () => {
  const yaml = "tools: StructuredOutput, SendUserMessage\nomitClaudeMd: true";
  expect(rulesOf({ [AGENT]: subagent(yaml) })).toEqual([]);
});
