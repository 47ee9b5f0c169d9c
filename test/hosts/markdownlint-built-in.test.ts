// markdownlint's rules inside our runs.
import path from "node:path";
import fc from "fast-check";
import { applyFixes } from "markdownlint";
import { lint as markdownlint } from "markdownlint/sync";
import { expect, test } from "vitest";
import { fix, lint } from "../../dist/library.js";
import { PRESET } from "../../src/hosts/markdownlint/built-in/preset.ts";
import { checkout, runAction } from "../support/action.ts";
import { folder, PROJECT, repository } from "../support/repository.ts";

const CONFIG = "agents-lint.config.json";
const on = (markdownlint = true, rest = {}) => ({ [CONFIG]: JSON.stringify({ markdownlint, ...rest }) });
const MESSY = "---\na: b\n---\n#Title\n\n\n### Steps\n* one \n+ two\n\n[empty]()\ttab";
const found = async (files) =>
  (await lint({ root: folder(files).root })).findings.map(
    ({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`,
  );

test("gives markdownlint-cli2's findings and fixes, on agent files only", () => {
  const files = { "CLAUDE.md": MESSY, "README.md": MESSY, ".markdownlint.json": JSON.stringify(PRESET), ...on() };
  const [ours, theirs] = [repository(files), folder(files)];
  const cli2 = (...args) =>
    theirs.run(process.execPath, [
      path.join(PROJECT, "node_modules/markdownlint-cli2/markdownlint-cli2-bin.mjs"),
      "CLAUDE.md",
      ...args,
    ]);
  const expected = [...cli2().stderr.matchAll(/^(.+?):(\d+)(?::(\d+))? error (MD\d+)/gm)].map(
    ([, file, line, column = 1, rule]) => `markdownlint/${rule} ${file}:${line}:${column}`,
  );
  expect(expected.length).toBeGreaterThan(6);
  expect(
    ours
      .json()
      .findings.map(({ rule, file, line, column }) => `${rule} ${file}:${line}:${column}`)
      .sort(),
  ).toEqual(expected.sort());

  ours.lint("--fix");
  for (let pass = 0; pass < 2; pass++) cli2("--fix");
  expect([ours.read("CLAUDE.md"), ours.read("README.md")]).toEqual([theirs.read("CLAUDE.md"), MESSY]);
});

test("the preset passes what these files normally hold", async () => {
  const text = `You review ${"long lines ".repeat(20)}at https://example.com.\n\n<example>\n\n\`\`\`\nall:\n\tmake\n\`\`\`\n\n</example>\n`;
  expect(await found({ "CLAUDE.md": "@AGENTS.md", "AGENTS.md": text, ...on() })).toEqual([]);
  expect(await found({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Text.\n", ...on({ MD041: true }) })).toEqual([
    "error markdownlint/MD041 AGENTS.md:1",
  ]);
});

test.each([
  [on(false), []],
  [on({ default: "warning" }), ["warning markdownlint/MD009", "warning markdownlint/MD010"]],
  [on({ default: false, "line-length": { line_length: 5, strict: true } }), ["error markdownlint/MD013"]],
  [on({ whitespace: false, md010: "warning" }), ["warning markdownlint/MD010"]],
  [on(true, { rules: { MD009: "off", "markdownlint/no-hard-tabs": "advice" } }), ["advice markdownlint/MD010"]],
  [
    on({ default: false }, { overrides: [{ files: ["*.md"], rules: { "markdownlint/MD041": "warning" } }] }),
    ["warning markdownlint/MD041"],
  ],
  [on(true, { ignore: ["CLAUDE.md"] }), []],
  [
    {
      ...on({ extends: "ci/a.yaml" }),
      "ci/a.yaml": "\uFEFFextends: b.jsonc\r\nMD009: true\r\n",
      "ci/b.jsonc": '{ "extends": "markdownlint/style/prettier", }',
    },
    ["error markdownlint/MD009"],
  ],
  [
    {
      ...on({ extends: ".markdownlint-cli2.jsonc" }),
      ".markdownlint-cli2.jsonc": '{ "config": { "MD009": false }, "customRules": ["./gone.js"] }',
    },
    ["error markdownlint/MD010"],
  ],
])("is configured by %j", async (files, expected) => {
  expect((await found({ "CLAUDE.md": "Use\tit. \n", ...files })).sort()).toEqual(
    expected.map((each) => `${each} CLAUDE.md:1`),
  );
});

test.each([
  [on("yes"), "markdownlint: expected true, false or a configuration of markdownlint"],
  [on([]), "markdownlint: expected true, false or a configuration of markdownlint"],
  [on({ "line-lenght": false }), 'unknown markdownlint rule "line-lenght"; did you mean "line-length"?'],
  [on({ MD013: "off" }), 'MD013: expected true, false, "error", "warning" or options'],
  [on({ MD013: { linelength: 1 } }), 'MD013: unknown option "linelength"; did you mean "line_length"?'],
  [on({ MD013: { line_length: "1" } }), "MD013.line_length: expected integer"],
  [on({ extends: "../outside.json" }), 'extends: "../outside.json" is not a file of the project'],
  [{ ...on({ extends: "a.cjs" }), "a.cjs": "throw 1" }, 'extends: "a.cjs" is not JSON or YAML'],
  [{ ...on({ extends: "a.json" }), "a.json": '{ "extends": "a.json" }' }, 'a.json:1: extends: "a.json" extends itself'],
  [on(true, { rules: { "markdownlint/MD9": "off" } }), 'unknown rule "markdownlint/MD9"'],
])("refuses %j", (files, message) => expect(found(files)).rejects.toThrow(message));

test("both kinds of disable comment work, and ours are left alone where markdownlint does not run", async () => {
  const text = [
    "<!-- agents-lint-disable-next-line MD009 -->\nOne. \n",
    "<!-- markdownlint-disable-next-line no-trailing-spaces -->\nTwo. \n",
    "<!-- agents-lint-disable-next-line markdownlint/no-trailing-spaces -->\nThree.\n",
  ].join("\n");
  expect(await found({ "CLAUDE.md": text, ...on() })).toEqual(["warning unused-suppression CLAUDE.md:7"]);
  expect(await found({ "CLAUDE.md": text })).toEqual([]);
});

test("a change and the baseline excuse what is old", () => {
  const quiet = "<!-- agents-lint-disable-next-line -->\nQuiet. \n";
  const files = { "CLAUDE.md": "Old. \n", "a/CLAUDE.md": quiet, "b/CLAUDE.md": "Other. \n", "style.json": "{}" };
  const project = repository({ ...files, ...on({ extends: "style.json" }) });
  project.stage({ "CLAUDE.md": "New. \n\nOld. \n" });
  expect(project.found("--staged")).toEqual(["markdownlint/MD009 CLAUDE.md:1"]);
  project.lint("--staged", "--fix");
  expect(project.read("CLAUDE.md")).toBe("New.\n\nOld. \n");

  project.lint("baseline");
  project.commit().stage({ "CLAUDE.md": "Newer. \n\nNew.\n\nOld. \n" });
  for (const mode of [[], ["--staged"]]) expect(project.found(...mode)).toEqual(["markdownlint/MD009 CLAUDE.md:1"]);
  const [run] = JSON.parse(project.lint("--format", "sarif").stdout).runs;
  expect(run.tool.driver.rules[run.results[0].ruleIndex].id).toBe("markdownlint/MD009");
  expect(project.lint("explain", "MD009").stdout).toContain("no-trailing-spaces");
});

test("the Action annotates what a push introduces", () => {
  const source = repository({ "CLAUDE.md": "Old. \n", ...on() });
  const before = source.sh("git rev-parse HEAD").trim();
  const workspace = checkout(source.commit({ "CLAUDE.md": "Old. \n\nNew. \n" }), "main");
  const { status, annotations } = runAction(workspace, "push", { before });
  expect([status, annotations]).toEqual([
    1,
    [expect.stringMatching(/^::error file=CLAUDE.md,line=3,.*markdownlint\/MD009/)],
  ]);
});

test("a fix that could change the sense is unsafe, and a fix keeps mixed line ends", async () => {
  const root = folder({ "CLAUDE.md": "\uFEFF**Read** __init__ first. \r\nThen go.\n", ...on() }).root;
  const after = async (unsafe) => (await fix({ root, unsafe, write: false })).changes[0].after;
  expect(await after(false)).toBe("\uFEFF**Read** __init__ first.\r\nThen go.\n");
  expect(await after(true)).toContain("**init**");
});

test("one rule's fixes end where markdownlint's own do", async () => {
  const root = folder().root;
  const lines = fc.array(
    fc.constantFrom("", "", "# A", "##B", "- x", "* y ", "   - z", "> q", "a\tb", "```", "Text."),
    { minLength: 1 },
  );
  const rule = fc.constantFrom(
    "MD004",
    "MD007",
    "MD009",
    "MD010",
    "MD012",
    "MD018",
    "MD022",
    "MD031",
    "MD032",
    "MD047",
  );
  const property = fc.asyncProperty(lines, rule, fc.constantFrom("\n", "\r\n"), async (body, name, end) => {
    const config = { default: false, [name]: true };
    const text = ["Start.", ...body].join(end);
    let expected = text;
    for (let pass = 0; pass < 20; pass++)
      expected = applyFixes(expected, markdownlint({ strings: { expected }, config }).expected);
    const { changes } = await fix({ root, files: { "CLAUDE.md": text }, config: { markdownlint: config } });
    expect(changes[0]?.after ?? text).toBe(expected);
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
});
