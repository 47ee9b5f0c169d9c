import { expect, test } from "vitest";
import { findingsOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, messages, fixed } = testerOf("kiro-steering");

const RULE = ".kiro/steering/a.md";
const CODE = { "src/a.ts": "", "src/b.test.ts": "", "docs/api.md": "Ids are strings.\n", ".gitignore": "dist\n" };

test.each([
  ["inclusion: filematch", "2:12-21", "does not know `inclusion: filematch`"],
  ["inclusion: fileMatch", "2:1-10", "needs `fileMatchPattern`"],
  ["inclusion: fileMatch\nglobs: src/**", "3:1-6", "the key is `fileMatchPattern`"],
  ['inclusion: fileMatch\nfileMatchPattern: "*.py"', "3:20-24", "no file matches `*.py`"],
  ["inclusion: auto", "2:1-10", "needs a `description`"],
  ['fileMatchPattern: "src/**"', "2:1-17", "has no effect here"],
])("reports %j, however it is saved", (yaml, place, words) => {
  const text = withFrontMatter(yaml);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    expect(places({ ...CODE, [RULE]: saved })).toEqual([`${RULE}:${place}`]);
    expect(findings({ ...CODE, [RULE]: saved })[0]).toMatchObject({
      severity: "warning",
      message: expect.stringContaining(words),
    });
  }
});

test.each([
  "inclusion: always",
  "inclusion: 'manual'",
  "inclusion: auto\nname: api\ndescription: For the API.",
  'inclusion: fileMatch\nfileMatchPattern: "*.ts"',
  'inclusion: fileMatch\nfileMatchPattern: ["lib/**", "**/*.test.*"]',
  'inclusion: fileMatch\nfileMatchPattern: "*.py|*.ts"',
  'inclusion: fileMatch\nfileMatchPattern: "src/*.@(py|ts)"',
  'inclusion: fileMatch\nfileMatchPattern: "dist/**"',
  "globs: **/*\ndescription: For all files.",
])("accepts %j", (yaml) => {
  expect(messages({ ...CODE, [RULE]: withFrontMatter(yaml) })).toEqual([]);
});

test("front matter counts only from the first line, and only if it is closed", () => {
  const manual = withFrontMatter("inclusion: manual");
  expect(places({ [RULE]: `\n${manual}` })).toEqual([`${RULE}:2:1-4`]);
  expect(places({ [RULE]: `# Releases\n\n${manual}` })).toEqual([`${RULE}:3:1-4`]);
  expect(messages({ [RULE]: "---\ninclusion: manual\nText.\n" })).toEqual([expect.stringContaining("never closed")]);
  expect(places({ [RULE]: `\n${withFrontMatter("inclusion: always")}` })).toEqual([]);
  expect(places({ [RULE]: `# Steering\n\nWrite this:\n\n\`\`\`\n${manual}\`\`\`\n` })).toEqual([]);
});

test("a reference must name a file, and is reported once", () => {
  const rulesFor = (path) => findingsOf({ ...CODE, [RULE]: `The API: #[[file:${path}]]\n` }).map(({ rule }) => rule);
  expect(rulesFor("docs/gone.md")).toEqual(["kiro-steering"]);
  for (const path of ["docs/api.md", "docs/api.md:1-5", "../../docs/api.md", "dist/a.json", "<relative_file_name>"])
    expect(rulesFor(path), path).toEqual([]);
});

test("a referenced document is linted", () => {
  const token = ["ghp", "Zq81mVx0pLr7TnB4kWc9YhD2sFg6JaU3eNo5"].join("_");
  const files = { ...CODE, [RULE]: "The API: #[[file:docs/api.md]]\n", "docs/api.md": `The key is ${token}\n` };
  expect(testerOf("secret").findings(files)).toMatchObject([{ file: "docs/api.md" }]);
});

test("moves a misplaced steering file", async () => {
  const text = withFrontMatter("inclusion: always");
  expect(await fixed({ ".kiro/steering/a.mdc": text })).toEqual({ [RULE]: text });
});

test.each([
  [".kiro/settings/mcp.json", '{ "servers": { "docs": { "command": "docs" } } }', "reads them from `mcpServers`"],
  [".kiro/settings/mcp.json", '{ "mcpServers": { "docs": { "args": [] } } }', "`command` is missing"],
  [".kiro/hooks/a.json", '{ "hooks": [{ "trigger": "Stop", "action": { "type": "command" } }] }', "is missing"],
  [".kiro/agents/a.json", '{ "name": }', "not valid JSON"],
  [".kiro/skills/a/SKILL.md", withFrontMatter("name: a"), "`description` is missing"],
])("warns about %s", (file, text, words) => {
  expect(findings({ [file]: text })).toMatchObject([{ severity: "warning", message: expect.stringContaining(words) }]);
});
