import { expect, test } from "vitest";
import { plugin, rulesOf, subagent, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("unknown-tool");

const agent = (tools) => ({ ".claude/agents/a.md": subagent(`tools: ${tools}`) });

test("does not take a program's name for a slip", () => {
  expect(rulesOf(agent("Read, git, make, mcp__db, mcp__db__*"))).toEqual(["unknown-tool", "unknown-tool"]);
  expect(places(agent("Read, git"))).toEqual([".claude/agents/a.md:4:14-17"]);
});

test("says when no tool is left", () => {
  expect(messages(agent("Teleport"))[0]).toContain("cannot start without a tool");
  expect(messages(agent("Teleport, Read"))[0]).not.toContain("cannot start without a tool");
});

test("accepts the tools that the configuration adds", () => {
  expect(places(agent("Teleport"), { claude: { tools: ["Teleport"] } })).toEqual([]);
});

test("a plugin's own server has a longer prefix", () => {
  const found = (tool) =>
    testerOf("unknown-tool").findings({
      ...plugin({ mcpServers: { books: { command: "books" } } }),
      "p/agents/a.md": subagent(`tools: ${tool}`),
    });
  expect(found("mcp__books__sum")[0].help).toContain("mcp__plugin_p_books");
  expect([...found("mcp__plugin_p_books__sum"), ...found("mcp__other__sum")]).toEqual([]);
});
