import { expect, test } from "vitest";
import { findingsOf, hook, settings, testerOf } from "../../support/memory.ts";

const under = (options) => (files) => testerOf("policy").messages(files, { rules: { policy: ["error", options] } });

test("a deny rule may be spelt otherwise or be wider, but must take effect at the root", () => {
  const messages = under({ deny: ["Read(./.env)"] });
  const deny = (rule, rest = {}) => settings({ permissions: { deny: [rule] }, ...rest });
  expect([messages(deny("Read(/.env)")), messages(deny("Read(.env*)"))]).toEqual([[], []]);
  expect(messages(deny("Read(./.env)", { model: 1 }))).toEqual([expect.stringContaining("discards this file")]);
  for (const files of [{}, deny("Edit(./.env)"), { "a/.claude/settings.json": deny("Read")[".claude/settings.json"] }])
    expect(messages(files)).toEqual([expect.stringContaining("settings lack")]);
});

test("a hook must cover each tool, run the command and be switched on", () => {
  const messages = under({ hooks: [{ event: "PreToolUse", matcher: "Edit|Write", command: "guard.sh" }] });
  const guard = (matcher, command = "./guard.sh", rest = {}) =>
    settings({ ...hook({ command }, { matcher }), ...rest });
  expect([messages(guard("Write|Edit|Bash")), messages(guard("*"))]).toEqual([[], []]);
  for (const files of [guard("Edit"), guard("*", "true"), guard("*", "./guard.sh", { disableAllHooks: true })])
    expect(messages(files)).toHaveLength(1);
});

test.each([
  { command: "echo guard.sh" },
  { command: "true # guard.sh" },
  { command: "./guard.sh", async: true },
  { command: "./guard.sh", if: "Bash(never)" },
])("%j does not stand in for a required guard", (handler) => {
  const messages = under({ hooks: [{ event: "PreToolUse", command: "guard.sh" }] });
  expect(messages(settings(hook(handler, { matcher: "Bash" })))).toHaveLength(1);
});

test("a server must be on the list, and run what the list says", () => {
  const messages = under({ mcpServers: ["docs", { name: "db", runs: "npx db-server@*" }] });
  const server = (name, ...args) => ({
    ".mcp.json": JSON.stringify({ mcpServers: { [name]: { command: "npx", args } } }),
  });
  expect([messages(server("docs")), messages(server("db", "db-server@2"))]).toEqual([[], []]);
  expect(messages(server("other"))).toEqual(["The policy does not allow the MCP server `other`"]);
  expect(messages(server("db", "else"))).toEqual([expect.stringContaining("to run `npx else`")]);
  expect(under({ mcpServers: [] })(server("docs"))).toHaveLength(1);
});

test("the warning about a lost deny rule does not replace the error", () => {
  const config = { rules: { policy: ["error", { deny: ["WebFetch"] }] } };
  const findings = findingsOf(settings({}), config, { before: settings({ permissions: { deny: ["WebFetch"] } }) });
  expect(findings.map(({ rule }) => rule)).toEqual(["policy", "risky-config"]);
});
