import { expect, test } from "vitest";
import { settings, skill, subagent, testerOf } from "../../support/memory.ts";

const { fixed, messages, places } = testerOf("wrong-key");
const agent = (yaml) => ({ ".claude/agents/a.md": subagent(yaml) });

test.each([
  [agent, "allowed-tools: Read", "tools: Read"],
  [agent, '"disallowed-tools": Write', '"disallowedTools": Write'],
  [agent, "permission_mode: plan", "permissionMode: plan"],
  [skill, "allowedTools: Read", "allowed-tools: Read"],
  [skill, "user-invokable: false", "user-invocable: false"],
  [skill, "descripción: Publica", "description: Publica"],
])("%# renames %2$s", async (file, before, after) => expect(await fixed(file(before))).toEqual(file(after)));

test("says what follows", () => {
  expect(places(agent("allowed-tools: Read"))).toEqual([".claude/agents/a.md:4:1-14"]);
  expect(messages(agent("allowed-tools: Read"))).toEqual([
    "`allowed-tools` is ignored in a subagent, so it has every tool",
  ]);
});

test("a fix neither approves tools nor leaves a subagent a wrong one", async () => {
  for (const files of [skill("tools: Bash"), agent("allowed-tools: Read, LS")]) {
    expect(places(files)).toHaveLength(1);
    expect(await fixed(files)).toEqual(files);
  }
});

test("the author's own keys, and those that change nothing", () => {
  expect(places(agent("tools: Read\nallowed-tools: Read\nmode: subagent\ndescription_es: a"))).toEqual([]);
  expect(places(skill("tools: [cursor, codex]\nuser_invocable: true\nagents: [a]\nversion: 1"))).toEqual([]);
});

test("settings", async () => {
  expect(places(settings({ deny: ["Read(a)"] }))).toEqual([".claude/settings.json:1:2-8"]);
  expect(await fixed(settings({ permission: { denied: ["Read(a)"] } }))).toEqual(
    settings({ permissions: { deny: ["Read(a)"] } }),
  );
  expect(await fixed(settings({ status_line: "a" }))).toEqual(settings({ status_line: "a" }));
});
