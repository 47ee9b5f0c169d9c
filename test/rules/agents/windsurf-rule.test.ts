import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, messages } = testerOf("windsurf-rule");

const RULE = ".windsurf/rules/a.md";
const CODE = { "src/a.ts": "" };

test.each([
  ["trigger: always", "2:10-16", "does not know `trigger: always`"],
  ["trigger: glob\nglobs:", "2:1-8", "needs `globs`"],
  ["trigger: glob\npaths: src/**", "3:1-6", "the key is `globs`"],
  ["trigger: glob\nglobs: lib/**", "3:8-14", "no file matches `lib/**`"],
  ["trigger: model_decision\ndescription:", "2:1-8", "needs a `description`"],
  ["alwaysApply: true", "1:1-1", "has no `trigger`"],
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
  "trigger: always_on\nglobs:",
  "trigger: manual",
  "trigger: glob\nglobs: *.py, *.ts",
  "trigger: model_decision\ndescription: Use when: releasing",
])("accepts %j in both folders", (yaml) => {
  expect(messages({ ...CODE, [RULE]: withFrontMatter(yaml), ".devin/rules/b.md": withFrontMatter(yaml) })).toEqual([]);
});

test("the limit counts characters, whatever their bytes and the line ends", () => {
  const text = `${"😀".repeat(99)}\n`.repeat(120);
  for (const save of [(saved) => saved, (saved) => `\uFEFF${saved.replaceAll("\n", "\r\n")}`]) {
    expect(places({ ".windsurf/workflows/a.md": save(text) })).toEqual([]);
    expect(findings({ ".windsurf/workflows/a.md": save(`${text}Lost.`) })).toMatchObject([
      { line: 121, message: expect.stringContaining("workflow has 12,005 characters") },
    ]);
  }
  expect(messages({ [RULE]: withFrontMatter("trigger: manual", text) })).toEqual([
    expect.stringContaining("This rule has"),
  ]);
});

test("a rule in .devin takes the place of its namesake in .windsurf", () => {
  expect(messages({ [RULE]: "Old text.\n", ".devin/rules/a.md": withFrontMatter("trigger: always_on") })).toEqual([]);
});

test.each([
  [".windsurfrules.md", "Ids are strings.\n", "does not look for this name"],
  [".windsurf/rules/a.mdc", withFrontMatter("trigger: always_on"), "end in .md"],
  [".windsurf/hooks.json", '{ "hooks": { "pre_run_comand": [{ "command": "true" }] } }', "pre_run_comand"],
])("warns about %s", (file, text, words) => {
  expect(findings({ [file]: text })).toMatchObject([{ severity: "warning", message: expect.stringContaining(words) }]);
});

test("a hook's missing script is a warning, since the client is not recorded", () => {
  const hooks = { ".windsurf/hooks.json": '{ "hooks": { "pre_run_command": [{ "command": "bash src/guard.sh" }] } }' };
  expect(testerOf("hook-script").severities({ ...CODE, ...hooks })).toEqual(["warning"]);
});
