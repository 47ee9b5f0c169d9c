import { expect, test } from "vitest";
import { notes, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, severities } = testerOf("max-lines");

test("allows 200 lines and stands on line 201", () => {
  expect(places({ "CLAUDE.md": notes(200) })).toEqual([]);
  expect(places({ "CLAUDE.md": notes(201) })).toEqual(["CLAUDE.md:201:1-12"]);
});

test("counts neither front matter nor block comments", () => {
  const free = withFrontMatter("a: b", "<!--\none\ntwo\n-->\n\n");
  expect(places({ "CLAUDE.md": free + notes(200) })).toEqual([]);
  expect(places({ "CLAUDE.md": free + notes(201) })).toEqual(["CLAUDE.md:209:1-12"]);
});

test("names the largest sections", () => {
  const [finding] = findings({ "AGENTS.md": `# T\n## A\n${notes(20)}## B\n${notes(150)}## C\n${notes(60)}` });
  expect(finding.related.map(({ message }) => message)).toEqual([
    '"B" has 151 lines',
    '"C" has 61 lines',
    '"A" has 21 lines',
  ]);
});

test.each(["CLAUDE.md", "api/AGENTS.md", ".claude/rules/a.md"])("says what slim would do to %s", (file) => {
  const text = `# T\n## Rules\n${notes(160)}## 🚀 Error \`codes\`\n${notes(60)}`;
  expect(findings({ [file]: text })[0].help).toBe(
    'Run `agents-lint slim` to move "Error codes" to a separate file. That leaves about 165 lines.',
  );
});

test("does not suggest slim for a file that it would leave as it is", () => {
  expect(findings({ "CLAUDE.md": notes(201) })[0].help).not.toContain("slim");
});

test("covers imported Markdown and an AGENTS.md that is passed over, but no data, skill or document", () => {
  const long = notes(300);
  const files = {
    "CLAUDE.md": "@a.md @a.json\n",
    "a.md": long,
    "a.json": long,
    "api/AGENTS.md": long,
    "docs/b.md": long,
    ".claude/skills/s/SKILL.md": long,
    ".claude/skills/s/AGENTS.md": long,
  };
  expect(findings(files).map(({ file }) => file)).toEqual(["a.md", "api/AGENTS.md"]);
});

test("leaves fixtures and templates alone unless they are asked for", () => {
  const files = { "test/fixtures/a/CLAUDE.md": notes(300), "templates/app/CLAUDE.md": notes(300) };
  expect(places(files)).toEqual([]);
  expect(places(files, { ignore: ["!templates"] })).toEqual(["templates/app/CLAUDE.md:201:1-12"]);
});

test.each([
  ["GEMINI.md", ""],
  [".github/copilot-instructions.md", ""],
  [".cursor/rules/a.mdc", "---\nalwaysApply: true\n---\n"],
])("plans for %s by that file's own limit", (file, head) => {
  const text = `${head}## Rules\n${notes(300)}## Codes\n${notes(300)}`;
  expect(findings({ [file]: text })[0].help.includes("still too many")).toBe(!file.endsWith(".mdc"));
});

test.each([
  ["the root file", { "CLAUDE.md": notes(210) }, "error"],
  ["an unscoped rule", { ".claude/rules/a.md": notes(210) }, "error"],
  [
    "an import of a scoped rule",
    { ".claude/rules/a.md": withFrontMatter("paths: api/**", "@../../b.md\n"), "b.md": notes(210) },
    "error",
  ],
  ["another agent's root file", { "GEMINI.md": notes(210) }, "error"],
  ["a nested file", { "api/CLAUDE.md": notes(210) }, "warning"],
  ["another agent's nested file", { "CLAUDE.md": "Hi.\n", "api/AGENTS.md": notes(210) }, "warning"],
  ["a scoped rule", { ".claude/rules/a.md": withFrontMatter("paths: api/**", notes(210)) }, "warning"],
])("only what loads at start blocks: %s", (_, files, severity) => {
  expect(severities(files)).toEqual([severity]);
});

test("a configured severity holds for nested files too", () => {
  expect(severities({ "api/CLAUDE.md": notes(210) }, { rules: { "max-lines": "error" } })).toEqual(["error"]);
});
