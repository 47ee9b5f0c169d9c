import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("gemini-context");

const BASE = { "GEMINI.md": "Prices are in cents.\n", "a.md": "A.\n", "_b.md": "B.\n", "docs/c.md": "C.\n" };
const SETTINGS = ".gemini/settings.json";

test.each([
  ["Ask @alice first.", "1:5-11", "error comment"],
  ["See @a.md.", "1:5-11", "next white space"],
  ["@a.md#top", "1:1-10", "next white space"],
  ["@A.md", "1:1-6", "must be spelt exactly"],
  ["@gone.md", "1:1-9", "no such file"],
  ["@docs/", "1:1-7", "a folder"],
  ["@docs/*.md", "1:1-11", "no globs"],
  ["@../up.md", "1:1-10", "out of the repository"],
  ["@_b.md", "1:1-7", "must start with"],
  ["See (@a.md)", "1:6-12", "white space before"],
  ["\uFEFF@a.md", "1:1-6", "byte order mark"],
  ["@~/mine.md", "1:1-11", "does not expand ~"],
  ["A ` tick.\r\n\r\n@a.md\r\n\r\nThen `code`.", "3:1-6", "backtick on line 1"],
  ["<!-- @a.md -->", "1:6-11", "a comment"],
  ["~~~\n@a.md\n~~~", "2:1-6", "a code block"],
  ["@a.md\n@./a.md", "2:1-8", "twice"],
])("reports %j", (text, place, words) => {
  const files = { ...BASE, "GEMINI.md": `${text}\n` };
  expect(places(files)).toEqual([`GEMINI.md:${place}`]);
  expect(findings(files)[0].message).toContain(words);
});

test.each([
  ["a.md:1:1-11", "sends GEMINI.md twice", { "GEMINI.md": "@a.md\n", "a.md": "@GEMINI.md\n" }],
  ["GEMINI.md:1:1-6", "by its name", { "GEMINI.md": "@a.md\n", [SETTINGS]: '{"context":{"fileName":"a.md"}}' }],
  [
    "docs/c.md:1:1-6",
    "relative to x/GEMINI.md",
    { "x/GEMINI.md": { link: "../docs/c.md" }, "docs/c.md": "@d.md\n", "docs/d.md": "D" },
  ],
  [`${SETTINGS}:1:2-19`, "does nothing", { [SETTINGS]: '{"contextFileName":"a.md"}' }],
  [`${SETTINGS}:2:9-10`, "does not start", { [SETTINGS]: '// a "comment\n{"a": 1,}' }],
  [`${SETTINGS}:1:1-1`, "byte order mark", { [SETTINGS]: "\uFEFF{}" }],
  [".gemini/GEMINI.md:1:1-1", "beside .gemini", { ".gemini/GEMINI.md": "A.\n" }],
  ["GEMINI.local.md:1:1-1", "exact name", { "GEMINI.local.md": "A.\n" }],
  ["p/GEMINI.md:1:1-1", "ignore file", { ".geminiignore": "p/\n", "p/GEMINI.md": "A.\n" }],
  ["GEMINI.md:1:1-1", "api/AGENTS.md", { "GEMINI.md": "@AGENTS.md\n", "AGENTS.md": "A.\n", "api/AGENTS.md": "B.\n" }],
  [".gemini/skills/a/SKILL.md:1:1-1", "no `name`", { ".gemini/skills/a/SKILL.md": withFrontMatter("description: d") }],
  [".gemini/skills/g/a/SKILL.md:1:1-1", "one folder deep", { ".gemini/skills/g/a/SKILL.md": "A.\n" }],
])("reports %s: %s", (place, words, files) => {
  expect(places({ ...BASE, ...files })).toEqual([place]);
  expect(findings({ ...BASE, ...files })[0].message).toContain(words);
});

test.each([
  ["shielded words and addresses", { "GEMINI.md": "`@a` and me@example.com\n\n```\n@Input() a\n```\n\n@a.md\n" }],
  ["an import that git ignores", { "GEMINI.md": "@mine.md\n", ".gitignore": "mine.md\n" }],
  ["words in imported code", { "GEMINI.md": "@a.ts\n", "a.ts": "/** @param a */\n" }],
  ["a document about Gemini", { "docs/gemini.md": "The API.\n" }],
  [
    "a name that the settings list",
    { "gemini.md": "A.\n", [SETTINGS]: '{"context":{"fileName":["gemini.md"]}} // ok' },
  ],
  ["a disable comment", { "GEMINI.md": "<!-- agents-lint-disable-next-line gemini-context -->\nAsk @alice.\n" }],
])("accepts %s", (_, files) => expect(places({ ...BASE, ...files })).toEqual([]));

test("reports a project that is set up for Gemini CLI and gives it nothing", () => {
  expect(places({ "AGENTS.md": "A.\n", ".gemini/config.yaml": "" })).toEqual([]);
  expect(places({ "AGENTS.md": "A.\n", [SETTINGS]: "{}" })).toEqual([`${SETTINGS}:1:1-1`]);
});

test("leaves a word to Claude Code's rule that reports it already", () => {
  const files = { "CLAUDE.md": "@gone.md\n", "GEMINI.md": { link: "CLAUDE.md" } };
  expect(rulesOf(files)).toEqual(["import-missing"]);
});

test("stops where imports multiply, and says so", () => {
  const names = Array.from({ length: 30 }, (_, index) => `f${index}.md`);
  const all = names.map((name) => `@${name}\n`).join("");
  const files = Object.fromEntries(["GEMINI.md", ...names].map((name) => [name, all]));
  expect(testerOf("unreadable").messages(files)).toEqual([expect.stringContaining("more than 10,000 imports")]);
});
