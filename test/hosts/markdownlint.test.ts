// The built custom rules, in the real markdownlint-cli2 and through markdownlint's own API.
import fs from "node:fs";
import path from "node:path";
import { lint } from "markdownlint/sync";
import { expect, test } from "vitest";
import customRules from "../../dist/markdownlint.js";
import { subagent } from "../support/memory.ts";
import { folder, PROJECT, repository } from "../support/repository.ts";
import { badExamples, findingsOn, shop } from "../support/sample.ts";

const CLI2 = path.join(PROJECT, "node_modules/markdownlint-cli2/markdownlint-cli2-bin.mjs");

function cli2(project, options = {}, ...args) {
  project.write({
    ".markdownlint-cli2.jsonc": JSON.stringify({ customRules: ["agents-lint/markdownlint"], ...options }),
  });
  const { stderr } = project.run(process.execPath, [CLI2, "**/*.md", "#node_modules", ...args]);
  const found = [...stderr.matchAll(/^(.+?):(\d+)\S* error ([a-z\d-]+)\/agents-lint/gm)].map(
    ([, file, line, rule]) => `${rule} ${file}:${line}`,
  );
  return { stderr, found };
}

test("reports the example's mistakes with no other set-up", () => {
  const { found, stderr } = cli2(shop());
  expect(found.sort()).toEqual([
    "contradiction src/billing/CLAUDE.md:4",
    "import-depth docs/agents/invoices.md:5",
    "invalid-tool .claude/agents/reviewer.md:7",
    "max-lines docs/agents/error-codes.md:201",
    "missing-paths .claude/rules/api.md:1",
    "stale-command CLAUDE.md:7",
  ]);
  expect(stderr).toContain("Line 4, in the front matter");
});

test("with front matter switched off, gives the command line's places and fixes", () => {
  const project = shop();
  const options = { frontMatter: "(?!)", config: { default: false, "agents-lint": true } };
  expect(cli2(project, options).found.sort()).toEqual(project.found().sort());
  cli2(project, options, "--fix");
  expect(project.read(".claude/agents/reviewer.md")).toContain("tools: Read, Grep, Agent\n");
});

test("every rule's example in Markdown gets the command line's findings", async () => {
  const examples = badExamples();
  const isRead = ({ file }) => file.endsWith(".md") && fs.existsSync(examples.parent.path(file));
  const expected = (await findingsOn(examples)).filter(isRead).map(({ rule, file, line }) => `${rule} ${file}:${line}`);
  const { found } = cli2(examples.parent, { frontMatter: "(?!)", config: { default: false, "agents-lint": true } });
  expect(expected.length).toBeGreaterThan(20);
  expect(found.sort()).toEqual(expected.sort());
});

test("passes fixes through, and honours our comments and configuration", () => {
  const text = (path) =>
    `---\na: b\n---\n\nSee @${path}.\n\n<!-- agents-lint-disable-next-line import-missing -->\n@gone.md\n`;
  const project = repository({
    ".claude/CLAUDE.md": text("docs/a.md"),
    "docs/a.md": "<!-- agents-lint-disable encoding -->\nText.\n",
    ".claude/rules/a.md": "Text.\n",
    "agents-lint.config.json": '{ "rules": { "missing-paths": "off" } }',
  }).install();
  // The first fix brings the second file in.
  for (let pass = 0; pass < 2; pass++) cli2(project, { config: { default: false, "agents-lint": true } }, "--fix");
  expect([project.read(".claude/CLAUDE.md"), project.read("docs/a.md")]).toEqual([text("../docs/a.md"), "Text.\n"]);
  expect(cli2(project).found).toEqual([]);
});

const run = (options) =>
  Object.values(lint({ customRules, config: { default: false, "agents-lint": true }, ...options }))
    .flat()
    .map(({ ruleNames, lineNumber }) => `${ruleNames[0]}:${lineNumber}`);

test("sees another file's change in the next run", () => {
  const project = repository({ "CLAUDE.md": "@a.md\n" });
  expect(run({ files: [project.path("CLAUDE.md")] })).toEqual(["import-missing:1"]);
  expect(run({ files: [project.write({ "a.md": "A.\n" }).path("CLAUDE.md")] })).toEqual([]);
});

test("lints an unsaved buffer against the project", () => {
  const project = repository({ "CLAUDE.md": "Use tabs.\n", "api/CLAUDE.md": "API.\n" });
  expect(run({ strings: { [project.path("api/CLAUDE.md")]: "API.\n\nNever use tabs.\n" } })).toEqual([
    "contradiction:3",
  ]);
  expect(
    run({ strings: { [folder().path(".claude/agents/a.md")]: subagent("tools: Task") }, frontMatter: null }),
  ).toEqual(["invalid-tool:4"]);
});
