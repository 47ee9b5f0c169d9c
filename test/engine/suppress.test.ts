import { expect, test } from "vitest";
import { findingsOf, notes, rulesOf, subagent, withFrontMatter } from "../support/memory.ts";

const linesOf = (text) => findingsOf({ "CLAUDE.md": text }).map(({ line }) => line);

test("disable-next-line covers one line, past blank ones", () => {
  expect(
    linesOf("<!-- agents-lint-disable-next-line import-missing -- made by the build -->\n\n@a.md\n@b.md\n"),
  ).toEqual([4]);
});

test("disable holds from its place to an enable", () => {
  expect(linesOf("@a.md\n<!-- agents-lint-disable -->\n@b.md\n<!-- agents-lint-enable -->\n@c.md\n")).toEqual([1, 5]);
});

test("a finding about the whole file is silenced from anywhere in it", () => {
  expect(rulesOf({ "CLAUDE.md": `${notes(300)}\n<!-- agents-lint-disable max-lines -->\n` })).toEqual([]);
  expect(rulesOf({ ".claude/rules/a.md": "<!-- agents-lint-disable-next-line missing-paths -->\n# A\n" })).toEqual([]);
  expect(rulesOf({ ".claude/rules/a.md": withFrontMatter("# agents-lint-disable missing-paths") })).toEqual([]);
});

test("front matter takes # comments", () => {
  expect(
    rulesOf({ ".claude/agents/a.md": subagent("# agents-lint-disable-next-line invalid-tool\ntools: Task") }),
  ).toEqual([]);
});

test("a contradiction is silenced at either place", () => {
  expect(linesOf("<!-- agents-lint-disable-next-line contradiction -->\nUse tabs.\n\nNever use tabs.\n")).toEqual([]);
});

test("a comment in code is an example", () => {
  expect(linesOf("```\n<!-- agents-lint-disable -->\n```\n`<!-- agents-lint-disable -->`\n@a.md\n")).toEqual([5]);
});

test.each(["//", "#"])("a %s comment cannot hide that it makes the client discard its JSON file", (mark) => {
  const files = {
    ".claude/settings.json": `{\n  ${mark} agents-lint-disable\n  "permissions": { "deny": ["Read(.env)"] }\n}\n`,
    ".mcp.json": `${mark} agents-lint-disable mcp-config\n{ "mcpServers": {} }\n`,
  };
  expect(rulesOf(files)).toEqual(expect.arrayContaining(["mcp-config", "settings-dropped"]));
});
