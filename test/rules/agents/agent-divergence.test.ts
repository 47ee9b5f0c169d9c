import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("agent-divergence");

const TEXT = "- Prices are in cents.\n- Ids are strings.\n- Dates are in UTC.\n- Los años tienen cuatro cifras.\n";

test("reports the lines that only one copy has", () => {
  expect(findings({ "AGENTS.md": `${TEXT}- Tax is 21%.\n`, "CLAUDE.md": `${TEXT}- Tax is 19%.\n` })).toMatchObject([
    {
      file: "CLAUDE.md",
      line: 5,
      column: 3,
      message: "This copy of AGENTS.md has drifted from it, with 1 line only for Claude Code and 1 line only for Codex",
      related: [{ file: "AGENTS.md", line: 5 }],
    },
  ]);
});

test("compares rules of one name", () => {
  const files = {
    ".claude/rules/api.md": withFrontMatter("paths: api/**", `${TEXT}- Tax is 21%.\n`),
    ".cursor/rules/api.mdc": withFrontMatter("globs: api/**", TEXT),
    ".cursor/rules/web.mdc": withFrontMatter("globs: web/**", `${TEXT}- Tax is 19%.\n`),
  };
  expect(places(files)).toEqual([".cursor/rules/api.mdc:1:1-1"]);
});

test.each([
  ["saving and wrapping", `\uFEFF# Shop\r\n\r\n${TEXT.replace("Dates are", "**Dates**\n  are").normalize("NFD")}`],
  ["lines about one agent", `This file guides Gemini CLI.\n\n${TEXT}\n## Gemini only\n\n- Use the sandbox.\n`],
  ["a generator's notice", `Generated from the source. Do not edit.\n\n${TEXT}`],
  ["a file that was written apart", "- Prices are in cents.\n- Be brief.\n- Use tables.\n- Ask first.\n"],
  ["a link", { link: "AGENTS.md" }],
])("accepts %s", (_, copy) => expect(places({ "AGENTS.md": TEXT, "GEMINI.md": copy })).toEqual([]));

test("reports an import that only some agents expand, under one rule", () => {
  const files = { "AGENTS.md": "@docs/a.md\n", "docs/a.md": "A.\n" };
  expect(rulesOf(files)).toEqual(["codex-context"]);
  expect(rulesOf({ ...files, "CLAUDE.md": "@AGENTS.md\n" })).toEqual(["agent-divergence"]);
  expect(findings({ ...files, "GEMINI.md": "@AGENTS.md\n" })).toMatchObject([
    {
      file: "AGENTS.md",
      column: 1,
      endColumn: 11,
      message: "Only Gemini CLI gets docs/a.md: Codex expands no imports",
    },
  ]);
  expect(rulesOf({ ...files, "CLAUDE.md": "@AGENTS.md\n" }, { agents: ["claude"] })).toEqual([]);
});

test.each([
  ["@docs/a.md follow the [rules](docs/a.md)", []],
  ["[Rules](./docs/a.md): @docs/a.md", []],
  ["@docs/a.md and the [guide](docs/b.md)", ["agent-divergence"]],
])("an import in the line %j gives %j", (line, rules) => {
  const files = { "AGENTS.md": `${line}\n`, "CLAUDE.md": "@AGENTS.md\n", "docs/a.md": "A.\n", "docs/b.md": "B.\n" };
  expect(rulesOf(files)).toEqual(rules);
});

test("a paragraph about something else that is generated is no generator's notice", () => {
  expect(places({ "AGENTS.md": TEXT, "GEMINI.md": `${TEXT}\nThe token is generated at login.\n` })).toHaveLength(1);
});
