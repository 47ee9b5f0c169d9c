import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings } = testerOf("possible-contradiction");
const said = (files) =>
  findings(files).map(({ severity, file, line, message }) => `${severity} ${file}:${line} ${message}`);
const reviewer = (body = "Review.\n") => ({
  ".claude/agents/reviewer.md": withFrontMatter("name: reviewer\ndescription: Reviews\nmodel: sonnet", body),
});
const skills = (amount) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, index) => [
      `.claude/skills/s${index}/SKILL.md`,
      withFrontMatter(`name: s${index}\ndescription: d`),
    ]),
  );

test.each([
  "| Agent | Model |\n|---|---|\n| `reviewer` | Opus | Finds faults |",
  "Agents:\n\n- **reviewer** (opus): finds faults",
  "| Agente | Rol | Modelo |\n|---|---|---|\n| reviewer | Revisa | claude-opus-4-1 |",
])("holds a subagent's model against its definition: %j", (text) => {
  expect(said({ "CLAUDE.md": text, ...reviewer() })).toEqual([
    "warning CLAUDE.md:3 This line says that `reviewer` runs on opus, but .claude/agents/reviewer.md says sonnet, and the client follows the definition",
  ]);
  expect(said({ "CLAUDE.md": text.replace(/opus/i, "sonnet"), ...reviewer() })).toEqual([]);
});

test("says which of two totals the repository confirms, in one finding", () => {
  const files = {
    "CLAUDE.md": "Skills (6)\n\n@a.md\n\nPick among the 5 skills.\n",
    "a.md": "Hay 5 skills.\n",
    ...skills(6),
  };
  expect(said(files)).toEqual([
    "warning CLAUDE.md:5 This line says 5 skills, but another line says 6 Skills, and .claude/skills has 6",
  ]);
  expect(findings(files)[0].related.map(({ file }) => file)).toEqual(["CLAUDE.md", "a.md"]);
});

test("two totals of anything are a warning in like lines, and advice in others", () => {
  const severities = (text) =>
    findings({ "CLAUDE.md": "The schema has 41 tables.\n", ...reviewer(text) }).map(({ severity }) => severity);
  expect(severities("Check the schema (44 tables).\n")).toEqual(["warning"]);
  expect(severities("Check all 44 tables.\n")).toEqual(["advice"]);
});

test.each([
  ["a part", "Billing owns 7 tables of the schema."],
  ["a limit", "Join at most 38 tables of the schema."],
  ["a quotation", 'Never write "the schema has 44 tables".'],
  ["a log", "## Changelog\n\n- The schema had 39 tables."],
  ["a breakdown", "- Old schema: 40 tables\n- Test schema: 43 tables"],
])("takes %s for no second total", (_, text) => {
  expect(said({ "CLAUDE.md": "The schema has 41 tables.\n", ...reviewer(`${text}\n`) })).toEqual([]);
});

test("a nested file counts its own things", () => {
  expect(
    said({
      "CLAUDE.md": "The schema has 41 tables.\n",
      "api/CLAUDE.md": "Orders, carts and refunds fill the 36 tables of this schema.\n",
    }),
  ).toEqual([]);
});

test("holds a subagent's version against the instructions, and names the manifest", () => {
  const files = { "CLAUDE.md": "The shop is built with React 19.\n", ...reviewer("You know React 18.\n") };
  const start = ".claude/agents/reviewer.md:6 This line says React 18, but CLAUDE.md says React 19";
  expect(said(files)).toEqual([`advice ${start}`]);
  expect(said({ ...files, "package.json": '{ "dependencies": { "react": "^19.1.0" } }' })).toEqual([
    `warning ${start}, and package.json has ^19.1.0`,
  ]);
});

test.each([
  ["Minimum coverage: 80%", "Coverage must be at least 90%.", "Critical code must have 90% coverage."],
  ["Funciones de máximo 40 líneas.", "Flag functions over 60 lines.", "Flag files over 60 lines."],
  ["Never run `git add -A`.", "```sh\ngit add -A\n```", "Never run `git add -A` here."],
  [
    "Never use `console.log`.",
    "```ts\n// ✅ Good\nconsole.log(total);\n```",
    "```ts\n// ❌ Bad\nconsole.log(total);\n// ✅ Good\nlog(total);\n```",
  ],
])("%j against a subagent is advice, and a warning when it is new", (rule, against, agreeing) => {
  const before = { "CLAUDE.md": `${rule}\n`, ...reviewer(`${agreeing}\n`) };
  const after = { ...before, ...reviewer(`${against}\n`) };
  expect(said(before)).toEqual([]);
  expect(findings(after)).toMatchObject([{ severity: "advice", related: [{ file: "CLAUDE.md" }] }]);
  expect(testerOf("possible-contradiction", { before }).severities(after)).toEqual(["warning"]);
});

test("a likely conflict is a warning only in the change that adds one side, and a faint one never", () => {
  const severitiesOf = (old, added) => {
    const [before, after] = [{ "CLAUDE.md": `${old}\n` }, { "CLAUDE.md": `${old}\n\n${added}\n` }];
    return [findings(after), testerOf("possible-contradiction", { before }).findings(after)]
      .flat()
      .map(({ severity }) => severity);
  };
  expect(severitiesOf("Keep lines under 80 characters.", "The maximum line length is 120 characters.")).toEqual([
    "advice",
    "warning",
  ]);
  expect(severitiesOf("All jobs run on Celery.", "Use Dramatiq for every job.")).toEqual(["advice", "advice"]);
});
