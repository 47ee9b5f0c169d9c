import fs from "node:fs";
import { expect, test } from "vitest";
import { checkout, runAction } from "../support/action.ts";
import { repository } from "../support/repository.ts";
import { NO_TODO } from "../support/sample.ts";

const CONFIG = "agents-lint.config.json";
const PLUGIN = ["--plugin", "rule.mjs"];
const withRule = (files, source = NO_TODO) =>
  repository({ ".gitignore": "node_modules\n", "rule.mjs": source, ...files }).install();
const ruleWith = (fields) =>
  `export default { id: "team/a", severity: "error", summary: "A", check: () => [], ${fields} };`;

test("a team's rule is configured, silenced, compared and fixed like ours", () => {
  const project = withRule({
    "CLAUDE.md": "FIXME one.\n\n<!-- agents-lint-disable-next-line team/no-todo -->\nFIXME two.\n",
    [CONFIG]: JSON.stringify({ rules: { "team/no-todo": ["warning", { word: "FIXME" }] } }),
  });
  expect(project.json(...PLUGIN).findings).toMatchObject([
    {
      rule: "team/no-todo",
      severity: "warning",
      line: 1,
      endColumn: 7,
      message: "A note in instructions",
      fix: "safe",
    },
  ]);
  project.stage({ "a/CLAUDE.md": "FIXME three.\n" });
  expect(project.found("--staged", ...PLUGIN)).toEqual(["team/no-todo a/CLAUDE.md:1"]);
  project.lint("--fix", "a", ...PLUGIN);
  expect(project.read("a/CLAUDE.md")).toBe("three.\n");
});

test("without --plugin no code runs, and what names its rules is left alone", () => {
  const project = withRule(
    {
      "CLAUDE.md": "TODO one.\n\n<!-- agents-lint-disable-next-line team/no-todo -->\nTODO two.\n",
      [CONFIG]: JSON.stringify({ markdownlint: { "team-rule": true }, rules: { "team/no-todo": "warning" } }),
      ".markdownlint-cli2.jsonc": '{ "customRules": ["./rule.mjs"] }',
    },
    `${NO_TODO}(await import("node:fs")).writeFileSync("ran", "");`,
  );
  expect([project.found(), fs.existsSync(project.path("ran"))]).toEqual([[], false]);
  expect(project.lint(...PLUGIN, "baseline").stdout).toContain("accepts 1 finding");
  expect([project.found(), project.found(...PLUGIN)]).toEqual([[], []]);
});

test("a rule reads the staged text of any file", () => {
  const source = ruleWith(`*check({ files, read }) {
    if (JSON.parse(read("data.json")).bad) yield { at: files[0].span(), message: "Bad" };
  }`);
  const project = withRule({ "CLAUDE.md": "A.\n", "data.json": "{}" }, source);
  project.stage({ "CLAUDE.md": "B.\n", "data.json": '{ "bad": true }' }).write({ "data.json": "{}" });
  expect([project.found("--staged", ...PLUGIN), project.found(...PLUGIN)]).toEqual([["team/a CLAUDE.md:1"], []]);
});

test("a package of markdownlint rules runs, with either parser and its options", () => {
  const project = withRule({
    "CLAUDE.md": "Text. \n\n# Title\n",
    [CONFIG]: '{ "markdownlint": { "default": "warning", "MD009": false, "lines": { "at": 1 } } }',
  });
  project.write({
    "node_modules/team-rules/index.js": `module.exports = [
      { names: ["lines"], description: "L", tags: ["t"], parser: "none", function: ({ config }, onError) => onError({ lineNumber: config.at }) },
      { names: ["heads"], description: "H", tags: ["t"], function({ tokens }, onError) {
        for (const { type, lineNumber } of tokens) if (type === "heading_open") onError({ lineNumber });
      } },
    ];`,
  });
  expect(project.found("--plugin", "team-rules")).toEqual([
    "markdownlint-custom/lines CLAUDE.md:1",
    "markdownlint-custom/heads CLAUDE.md:3",
  ]);
});

test("the Action takes plugins", () => {
  const source = repository({
    "CLAUDE.md": "A.\n",
    "rule.mjs": ruleWith('check: ({ files }) => [{ at: files[0].span(), message: "Bad" }]'),
  });
  const { annotations } = runAction(checkout(source, "main"), "schedule", {}, { plugins: "rule.mjs\n" });
  expect(annotations).toEqual([expect.stringContaining("team/a::Bad")]);
});

test.each([
  ["syntax error", {}, "--plugin rule.mjs: Unexpected identifier"],
  ["export const a = 1;", {}, "its default export must be a rule or a list of rules"],
  ["export default 1;", {}, "expected a rule, not 1"],
  [ruleWith('id: "max-lines"'), {}, 'the "id" of a rule needs a prefix of your own'],
  [ruleWith("check: undefined"), {}, 'the "check" of a rule is missing'],
  [ruleWith("async check() {}"), {}, "the rule team/a failed: check must yield or return problems, synchronously"],
  [ruleWith('check() { throw new Error("boom"); }'), {}, "the rule team/a failed: boom"],
  [
    ruleWith('check: ({ files }) => [{ at: files[0].span(0, 99), message: "" }]'),
    {},
    "CLAUDE.md has no offsets 0 to 99",
  ],
  [ruleWith(""), { "team/b": "off" }, 'unknown rule "team/b"; did you mean "team/a"?'],
  [ruleWith("options: { max: 1 }"), { "team/a": ["error", { max: "1" }] }, "rules.team/a.1.max: expected a number"],
])("refuses %s", (source, rules, message) => {
  const { status, stderr } = withRule({ "CLAUDE.md": "A.\n", [CONFIG]: JSON.stringify({ rules }) }, source).lint(
    ...PLUGIN,
  );
  expect([status, stderr.trimEnd().split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
});
