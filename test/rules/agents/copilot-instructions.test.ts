import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("copilot-instructions");

const RULE = ".github/instructions/a.instructions.md";
const MAIN = ".github/copilot-instructions.md";
const CODE = { "src/a.py": "", "docs/a.md": "A.\n" };

test.each([
  ["globs: src/**", "2:1-6", "the key is `applyTo`"],
  ["applyto: src/**", "2:1-8", "the key is `applyTo`"],
  ["name: a", "1:1-1", "no `applyTo`"],
  ['applyTo: "*.py"', "2:11-15", "On github.com, `*.py` matches in the top folder only"],
  ['applyTo: "src/"', "2:11-15", "Copilot CLI never attaches"],
  ['applyTo: "src/**", "docs/**"', "2:1-8", "not one string"],
  ["applyTo:\n  - **/*.py", "2:1-8", "not valid YAML"],
  ["paths: src/**", "2:1-6", "Only Copilot CLI reads `paths`"],
  ["applyTo: lib/**,test/**", "2:10-16", "no file matches"],
  ["applyTo:\n  - src/**", "2:1-8", "one string"],
  ['applyTo: "**"\nexcludeAgent: "review"', "3:16-22", "not a known value"],
])("reports %j", (yaml, place, words) => {
  const files = { ...CODE, [RULE]: withFrontMatter(yaml) };
  expect(places(files)).toEqual([`${RULE}:${place}`]);
  expect(findings(files)[0].message).toContain(words);
});

test.each([
  'applyTo: "lib/**, **/*.py"',
  "description: How to release",
  "applyTo: **/*.py",
  "applyTo: '*'\nexcludeAgent: coding-agent",
  "applyTo: '**'\nexcludeAgent: code-review",
])("accepts %j", (yaml) => expect(places({ ...CODE, [RULE]: withFrontMatter(yaml) })).toEqual([]));

test.each([
  "copilot-instructions.md",
  ".vscode/copilot-instructions.md",
  ".github/copilot_instructions.md",
  ".github/instructions/copilot-instructions.md",
  ".github/instructions/a.md",
  ".github/instructions/a.instruction.md",
  ".github/a.instructions.md",
  ".github/instructions/a.Instructions.md",
])("reports %s", (file) => expect(places({ [file]: "A.\n" })).toEqual([`${file}:1:1-1`]));

test("accepts its own places, notes and a link's target", () => {
  expect(places({ [MAIN]: "A.\n", ".github/instructions/README.md": "B.\n" })).toEqual([]);
  expect(places({ [MAIN]: { link: "../copilot-instructions.md" }, "copilot-instructions.md": "A.\n" })).toEqual([]);
});

test("reports imports that bring nothing", () => {
  const rule = withFrontMatter('applyTo: "**"', "@../../docs/a.md\n");
  expect(places({ ...CODE, [RULE]: rule })).toEqual([`${RULE}:4:1-17`]);
  expect(places({ ...CODE, [MAIN]: "@../docs/a.md\n@~/mine.md\n" })).toEqual([`${MAIN}:2:1-11`]);
});

test("an import in the main file starts at .github", () => {
  expect(findings({ ...CODE, [MAIN]: "@docs/a.md\n" })).toMatchObject([{ help: "Write @../docs/a.md." }]);
  expect(places({ ...CODE, [MAIN]: "Before you start, read @docs/a.md\n" })).toEqual([]);
  expect(places({ ...CODE, [MAIN]: { link: "../AGENTS.md" }, "AGENTS.md": "@docs/a.md\n" })).toEqual([]);
});

test("says which client loads a file whose name or front matter is off", () => {
  expect(findings({ ".github/Copilot-Instructions.md": "A.\n" })[0].message).toMatch(/^Only Copilot CLI/);
  const [late] = findings({ ...CODE, [RULE]: `\n${withFrontMatter("applyTo: src/**")}` });
  expect(late.message).toContain("Copilot CLI ignores `applyTo`");
});
