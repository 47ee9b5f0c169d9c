import { expect, test } from "vitest";
import { hook, plugin, rulesOf, settings, subagent, testerOf } from "../../support/memory.ts";

const { findings, fixed, messages, places } = testerOf("hook-never-runs");

test("points at the dead part of a matcher, and mends its case", async () => {
  const files = (name) => settings(hook({}, { matcher: `Edit|${name}` }));
  expect(places(files("write"))).toEqual([".claude/settings.json:1:42-47"]);
  expect(await fixed(files("write"))).toEqual(files("Write"));
  expect(messages(files("Bash(git commit*)"))[0]).toMatch(/^A part of this hook never runs/);
});

test.each([
  "Edit|MultiEdit|Write",
  "Task",
  "mcp__db__.*",
  ".*memory.*",
  "Bash|run_shell_command",
  "Notebook.*",
  "((.*)*)*x y",
])("lets %s pass", (matcher) => expect(rulesOf(settings(hook({}, { matcher })))).toEqual([]));

test("mends an event's case, unless that would discard the file", async () => {
  expect(await fixed(settings(hook({}, { event: "pre_tool_use" })))).toEqual(settings(hook({})));
  const malformed = settings({ hooks: { preToolUse: [{ command: "true" }] } });
  expect(places(malformed)).toHaveLength(1);
  expect(await fixed(malformed)).toEqual(malformed);
});

test("finds the hooks that a second key replaces", () => {
  const entry = (command) => JSON.stringify(hook({ command }).hooks.PreToolUse);
  const text = `{"hooks":{"Stop":${entry("a")},"Stop":${entry("b")}}}`;
  expect(places({ ".claude/settings.json": text })).toEqual([".claude/settings.json:1:11-17"]);
});

test("reads a plugin's hooks, in its file and its manifest", () => {
  const dead = hook({}, { matcher: "bash" });
  expect(places({ ...plugin(), "p/hooks/hooks.json": JSON.stringify(dead) })).toHaveLength(1);
  expect(places(plugin(dead))).toHaveLength(1);
  expect(messages({ ...plugin(), "p/hooks/hooks.json": JSON.stringify(dead.hooks) })[0]).toContain(
    "is not under `hooks`",
  );
  expect(messages({ ...plugin(), "p/hooks/hooks.json": "{,}" })[0]).toMatch(/^No hook of this file runs/);
});

test("a Gemini extension's hooks are not Claude Code's", () => {
  const hooks = { "p/hooks/hooks.json": JSON.stringify(hook({ timeout: 5000 }, { event: "BeforeTool" })) };
  expect(rulesOf({ ...plugin(), ...hooks, "p/gemini-extension.json": "{}" })).toEqual([]);
  expect(rulesOf({ ...plugin(), ...hooks })).toContain("hook-fragile");
});

test("in front matter, a wrong name is reported once", () => {
  const agent = (matcher) => ({
    ".claude/agents/a.md": subagent(JSON.stringify(hook({}, { matcher }).hooks).replace(/^/, "hooks: ")),
  });
  expect(rulesOf(agent("bash"))).toEqual(["invalid-tool"]);
  expect(rulesOf(agent("Bash(rm *)"))).toEqual(["hook-never-runs"]);
});

test("a hook before a skill's shell command can have a condition", () => {
  expect(findings(settings(hook({ if: "Bash(echo *)" }, { event: "PreSkillShellCommand" })))).toEqual([]);
});
