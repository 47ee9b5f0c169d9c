import fc from "fast-check";
import { expect, test } from "vitest";
import { hook, resultOf, settings, skill, subagent } from "../support/memory.ts";

const TOKEN = ["ghp", "Zq81mVx0pLr7TnB4kWc9YhD2sFg6JaU3eNo5"].join("_");
const AGENT = ".claude/agents/a.md";
const listed = (before, after, renames?) =>
  resultOf(after, undefined, { before, renames }).powers.map(({ message }) => message);
const rules = (kind, ...list) => settings({ permissions: { [kind]: list } });
const guard = (matcher, command = "./guard.sh") => settings(hook({ command }, { matcher }));
const server = (entry) => ({ ".mcp.json": JSON.stringify({ mcpServers: { docs: entry } }) });

test.each([
  ["an allow rule", {}, rules("allow", "Bash(npm test:*)"), /may run `npm test \*` without asking/],
  ["a wider allow rule", rules("allow", "Bash(git log:*)"), rules("allow", "Bash(git:*)"), /may run `git \*`/],
  ["a deny rule that goes", rules("deny", "Read(./.env)"), {}, /no longer forbidden to read `\.env`/],
  [
    "a narrower deny rule",
    rules("deny", "Edit(db/**)"),
    rules("deny", "Edit(db/*.sql)"),
    /forbidden to edit `db\/\*\*`/,
  ],
  ["deny that becomes ask", rules("deny", "Bash(rm *)"), rules("ask", "Bash(rm *)"), /only has to ask/],
  ["a guard's tool", guard("Bash|Edit"), guard("Edit"), /hook for `Bash` no longer guards/],
  ["a hook for two tools", {}, guard("Edit|Write"), /^A `PreToolUse` hook for `Edit` and `Write` runs `.\/guard.sh`$/],
  ["a hook's command", guard("Bash"), guard("Bash", "./b.sh"), /runs `.\/b.sh`, in place of `.\/guard.sh`/],
  [
    "a script",
    { ...guard("Bash"), "guard.sh": "exit 2" },
    { ...guard("Bash"), "guard.sh": "ls; exit 2" },
    /edited script `guard.sh`/,
  ],
  ["a server", {}, server({ command: "npx", args: ["-y", "docs"] }), /server `docs` runs `npx -y docs`/],
  ["a server's variable", server({ command: "d" }), server({ command: "d", env: { A: "1" } }), /a change to `env.A`/],
  [
    "a plugin",
    settings({ enabledPlugins: { "a@b": false } }),
    settings({ enabledPlugins: { "a@b": true } }),
    /plugin `a@b`/,
  ],
  ["a variable", settings({ env: { A: "1" } }), settings({ env: { A: "2" } }), /`A` is set to `2`, in place of `1`/],
  ["the sandbox", settings({ sandbox: { enabled: true } }), settings({}), /`sandbox.enabled` is no longer `true`/],
  [
    "an ignored mode",
    {},
    settings({ permissions: { defaultMode: "bypassPermissions" } }),
    /without effect: Claude Code ignores/,
  ],
  [
    "a skill's tools",
    skill("allowed-tools: Read"),
    skill("allowed-tools: Read Bash(git push:*)"),
    /^In the skill `s`: .*git push/,
  ],
  [
    "a subagent's tool",
    { [AGENT]: subagent("tools: Read") },
    { [AGENT]: subagent("tools: Read, Bash") },
    /gains the tool `Bash`/,
  ],
  ["a subagent's list", { [AGENT]: subagent("tools: Read") }, { [AGENT]: subagent("") }, /no longer limited/],
  [
    "a subagent's ban",
    { [AGENT]: subagent("disallowedTools: Bash") },
    { [AGENT]: subagent("") },
    /gains the tool `Bash`/,
  ],
  [
    "a file that is now discarded",
    rules("deny", "WebFetch"),
    settings({ model: 1, permissions: { deny: ["WebFetch"] } }),
    /discards this file/,
  ],
])("lists %s", (_, before, after, message) => expect(listed(before, after)).toEqual([expect.stringMatching(message)]));

test.each([
  [
    "another spelling",
    rules("allow", "Bash(ls:*)", "Bash", "Read(./a)"),
    rules("allow", "Read(/a)", "Bash(*)", "Bash(ls *)"),
  ],
  [
    "a narrower allow rule",
    rules("allow", "Bash(git:*)", "mcp__a"),
    rules("allow", "Bash(git log:*)", "Bash(git)", "mcp__a__b"),
  ],
  ["a wider deny rule", rules("deny", "Read(./.env)", "Edit(a/*.ts)"), rules("deny", "Read(.env*)", "Edit(a/**)")],
  ["ask that becomes deny", rules("ask", "Bash(rm *)"), rules("deny", "Bash(rm:*)")],
  ["deny rules that matched nothing", rules("deny", ".env", "Write(a)", "read(b)"), rules("deny", "Edit(a)")],
  ["a reordered matcher", guard("Edit|Write"), guard("Write|Edit")],
  [
    "a script's line ends",
    { ...guard("Bash"), "guard.sh": "exit 2\n" },
    { ...guard("Bash"), "guard.sh": "exit 2\r\n" },
  ],
  ["a logging hook that goes", guard("Bash", "echo hi"), {}],
  ["a new subagent", {}, { [AGENT]: subagent("tools: Bash") }],
  ["a subagent with fewer tools", { [AGENT]: subagent("") }, { [AGENT]: subagent("tools: Bash") }],
  ["a skill that goes with its bans", skill("allowed-tools: Read\ndisallowed-tools: Bash"), {}],
])("does not list %s", (_, before, after) => expect(listed(before, after)).toEqual([]));

test("a renamed skill gains nothing", () => {
  const renames = { ".claude/skills/s/SKILL.md": ".claude/skills/t/SKILL.md" };
  expect(listed(skill("allowed-tools: Bash"), skill("allowed-tools: Bash", "t"), renames)).toEqual([]);
});

test.each([{ ignore: ["**"] }, { agents: ["codex"] }])("a change cannot hide its powers with %j", (config) => {
  const after = { ...rules("allow", "WebSearch"), "agents-lint.config.json": JSON.stringify(config) };
  expect(listed(settings({}), after)).toEqual([expect.stringContaining("WebSearch")]);
});

test("no secret is shown, not even one that only the base had", () => {
  const before = settings({ ...hook({ command: `check ${TOKEN}` }), env: { A: TOKEN, DB_PASSWORD: "horse" } });
  const result = resultOf(settings({ env: { A: "1", DB_PASSWORD: "staple" } }), undefined, { before });
  expect(result.powers).toHaveLength(3);
  expect(JSON.stringify([result.powers, result.findings.map(({ message }) => message)])).not.toMatch(
    /Zq81mV|horse|staple/,
  );
});

test.each([
  settings({ env: { DATABASE: "postgres://app:horse@db/shop" } }),
  settings({ env: { BILLING: "Zq81mVx0pLr7TnB4kWc9YhD2" } }),
  server({ command: "db", args: ["--password", "horse"], env: { A: "horse" } }),
  settings(hook({ command: "DB_PASSWORD='horse' check" })),
])("a password that no pattern knows is hidden in %j", (files) => {
  expect(listed({}, files)).toEqual([expect.not.stringMatching(/horse|Zq81/)]);
});

test("the order of rules never counts, and a rule that nothing covers always does", () => {
  const rule = fc.tuple(
    fc.constantFrom("Bash", "Read", "Edit"),
    fc.stringMatching(/^[ab]{1,2}(\/[ab])?(\/\*| \*|\/\*\*)?$/),
  );
  const list = fc.array(
    rule.map(([tool, text]) => `${tool}(${text})`),
    { maxLength: 6 },
  );
  const property = fc.property(list, list, (allow, deny) => {
    const before = settings({ permissions: { allow, deny } });
    const after = settings({ permissions: { deny: deny.toReversed(), allow: ["Bash(z)", ...allow.toReversed()] } });
    expect(listed(before, after)).toEqual([expect.stringContaining("`Bash(z)`")]);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a hook that blocked a stop is listed when it goes, without a warning, and one that only notified is not", () => {
  const without = (command) =>
    resultOf(settings({}), undefined, { before: settings(hook({ command }, { event: "Stop" })) });
  expect(without("npm test || exit 2")).toMatchObject({ powers: [{ kind: "hook", change: "removed" }], findings: [] });
  expect(without("notify-send done").powers).toEqual([]);
});
