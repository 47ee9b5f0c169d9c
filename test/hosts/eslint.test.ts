// The built plugin in the real ESLint.
import fs from "node:fs";
import path from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import plugin from "../../dist/eslint.js";
import { projectPath } from "../../src/repo/resolve.ts";
import { subagent } from "../support/memory.ts";
import { PROJECT, repository } from "../support/repository.ts";
import { badExamples, findingsOn, shop, spanOf } from "../support/sample.ts";

const OURS = "agentsLint.configs.recommended";
const JSON_FILES = '{ files: ["**/*.json"], language: "json/json", ...json.configs.recommended }';

function eslint(project, configs, ...args) {
  const imports = {
    agentsLint: "agents-lint/eslint",
    js: "@eslint/js",
    json: "@eslint/json",
    markdown: "@eslint/markdown",
  };
  const lines = Object.entries(imports)
    .filter(([name]) => configs.includes(`${name}.`))
    .map(([name, from]) => `import ${name} from "${from}";`);
  if (!fs.existsSync(project.path("node_modules/@eslint")))
    project.write({ "node_modules/@eslint": { link: path.join(PROJECT, "node_modules/@eslint") } });
  project.write({ "eslint.config.mjs": `${lines.join("\n")}\nexport default [${configs}];\n` });
  const bin = path.join(PROJECT, "node_modules/eslint/bin/eslint.js");
  project.write({ "../report.json": "[]" });
  const { stderr, status } = project.run(process.execPath, [bin, "-f", "json", "-o", "../report.json", ...args]);
  const messages = JSON.parse(project.read("../report.json")).flatMap(({ filePath, messages }) =>
    messages.map((message) => ({ ...message, file: projectPath(project.root, filePath) })),
  );
  const isOurs = ({ ruleId }) => ruleId?.startsWith("agents-lint/");
  return {
    ...{ stderr, status },
    ours: messages
      .filter(isOurs)
      .map((message) => spanOf({ ...message, rule: message.ruleId.split("/")[1] }))
      .sort(),
    others: messages.filter((message) => !isOurs(message)).map(({ ruleId, file }) => `${ruleId} ${file}`),
  };
}

test("every rule's example gets the command line's findings", async () => {
  const examples = badExamples();
  const isRead = ({ file }) =>
    fs.statSync(examples.parent.path(file), { throwIfNoEntry: false })?.isFile() && !/\.[cm]?[jt]s$/.test(file);
  const expected = (await findingsOn(examples)).filter(isRead).map(spanOf).sort();
  expect(expected.length).toBeGreaterThan(20);
  expect(eslint(examples.parent, OURS)).toMatchObject({ ours: expected, others: [], status: 1 });
});

test.each([
  `...markdown.configs.recommended, ${JSON_FILES}, ${OURS}`,
  `${OURS}, ...markdown.configs.recommended, ${JSON_FILES}`,
])("works beside @eslint/markdown and @eslint/json: %s", (configs) => {
  const project = shop().write({
    "web/CLAUDE.md": "\uFEFF😀 @gone.md\r\n\r\n```\r\ncode\r\n```\r\n",
    ".claude/settings.json": '{ "env": {}, "env": {} }\n',
  });
  const { ours, others } = eslint(project, configs);
  expect(ours).toEqual(project.json().findings.map(spanOf).sort());
  expect(others).toContain("markdown/fenced-code-language web/CLAUDE.md");
  expect(others).toContain("json/no-duplicate-keys .claude/settings.json");
});

test("leaves code to the rules for code, even if it is imported", () => {
  const project = repository({ "CLAUDE.md": "No\u00a0break. @a.js\n", "a.js": "debugger;\n" }).install();
  expect(eslint(project, `js.configs.recommended, ${OURS}`)).toMatchObject({ ours: [], others: ["no-debugger a.js"] });
});

test.each([OURS, `...markdown.configs.recommended, ${OURS}`])("--fix writes what ours does: %s", (configs) => {
  const files = {
    ".claude/agents/a.md": `\uFEFF${subagent("tools: Task, grep")}`.replaceAll("\n", "\r\n"),
    ".claude/rules/a.md": "---\nglobs: ./src/**\n---\nUse tabs.\n",
    "src/a.ts": "",
  };
  const [theirs, ours] = [repository(files).install(), repository(files)];
  eslint(theirs, configs, "--fix");
  ours.lint("--fix");
  expect(ours.sh("git diff")).toContain("Agent, Grep");
  expect(theirs.sh("git diff")).toBe(ours.sh("git diff"));
});

test("lints unsaved text, and offers an unsafe fix as a suggestion", async () => {
  const project = repository({ "CLAUDE.md": "Use tabs.\n", "AGENTS.md": "Ids are strings.\n" });
  const lint = async (file, text) => {
    const options = { cwd: project.root, overrideConfigFile: true, overrideConfig: plugin.configs.recommended };
    return (await new ESLint(options).lintText(text, { filePath: file }))[0].messages;
  };
  expect(await lint("api/CLAUDE.md", "Never use tabs.\n")).toMatchObject([
    { ruleId: "agents-lint/contradiction", severity: 2 },
  ]);
  const [shadowed] = await lint("CLAUDE.md", "Use spaces.\n");
  expect([shadowed.fix, shadowed.suggestions[0].fix.text]).toEqual([undefined, expect.stringContaining("@AGENTS.md")]);
});

test("names a fault in our configuration without a stack", () => {
  const project = repository({ "CLAUDE.md": "A.\n", "agents-lint.config.json": '{ "rule": {} }' }).install();
  const { status, stderr } = eslint(project, OURS);
  expect(status).toBe(2);
  expect(stderr.trim()).toMatch(
    /agents-lint: agents-lint.config.json:1: unknown option "rule"; did you mean "rules"\?$/,
  );
});
