import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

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

test("two totals that the repository does not settle are advice", () => {
  const severities = (text) =>
    findings({ "CLAUDE.md": "The schema has 41 tables.\n", ...reviewer(text) }).map(({ severity }) => severity);
  expect(severities("Check the schema (44 tables).\n")).toEqual(["advice"]);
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

const placesOf = (rule, files) =>
  testerOf(rule)
    .findings(files)
    .map((finding) => [finding.severity, ...[finding, ...finding.related].map(({ file, line }) => `${file}:${line}`)]);
const REVIEWER = ".claude/agents/reviewer.md";

test("two versions get one finding, from stale-version if a manifest settles them", () => {
  const files = { "CLAUDE.md": "The shop is built with React 19.\n", ...reviewer("You know React 18.\n") };
  expect(said(files)).toEqual([`advice ${REVIEWER}:6 This line says React 18, but CLAUDE.md says React 19`]);
  const settled = { ...files, "package.json": '{ "dependencies": { "react": "^19.1.0" } }' };
  expect(said(settled)).toEqual([]);
  expect(placesOf("stale-version", settled)).toEqual([["warning", `${REVIEWER}:6`, "CLAUDE.md:1"]]);
});

test("a skill's version needs the manifest against it, and a server's is settled by its image", () => {
  const files = {
    "CLAUDE.md": "The shop is built with React 19.\n\n- **Database**: PostgreSQL 15\n",
    ".claude/skills/s/SKILL.md": withFrontMatter("name: s\ndescription: d", "The shop is built with React 18.\n"),
    ...reviewer("La base es Postgres 16.\n"),
  };
  expect(said(files)).toEqual([`advice ${REVIEWER}:6 This line says Postgres 16, but CLAUDE.md says PostgreSQL 15`]);
  const proofs = {
    "package.json": '{ "dependencies": { "react": "^19.1.0" } }',
    "compose.yaml": "services:\n  db:\n    image: postgres:16-alpine\n",
  };
  expect(said({ ...files, ...proofs }).sort()).toEqual([
    "advice .claude/skills/s/SKILL.md:5 This line says React 18, but CLAUDE.md says React 19, and package.json has ^19.1.0",
    `warning CLAUDE.md:3 This line says PostgreSQL 15, but ${REVIEWER} says Postgres 16, and compose.yaml has postgres:16`,
  ]);
});

test("a stale tool or path shows the instruction that has it right", () => {
  const tools = { "CLAUDE.md": "Tests run on Vitest.\n", "package.json": '{ "devDependencies": { "vitest": "4" } }' };
  expect(placesOf("stale-dependency", { ...tools, ...reviewer("Write the tests with Jest.\n") })).toEqual([
    ["advice", `${REVIEWER}:6`, "CLAUDE.md:1"],
  ]);
  expect(placesOf("stale-dependency", { ...tools, ...reviewer("You know Jest.\n\nYou know Vitest.\n") })).toEqual([]);
  const paths = { "CLAUDE.md": "Tax is in `src/tax.ts`.\n\nRead `src/shop/tax.ts` first.\n", "src/shop/tax.ts": "" };
  expect(placesOf("stale-path", paths)).toEqual([["warning", "CLAUDE.md:1", "CLAUDE.md:3"]]);
});

test.each([
  ["Minimum coverage: 80%", "Coverage must be at least 90%.", "Critical code must have 90% coverage."],
  ["Minimum coverage: 80%", "- Check test coverage (target: 70%+)", "Aim for 90% coverage."],
  ["- **Coverage**: >85%", "Target 80%+ line coverage", "Keep 100% type hint coverage."],
  ["Funciones de máximo 40 líneas.", "Flag functions over 60 lines.", "Flag files over 60 lines."],
  ["Functions under 50 lines, files under 400 lines.", "- [ ] Files < 800 lines", "- [ ] Functions < 50 lines"],
  ["| Commit subject | max 50 chars |", "Keep the subject under 72 characters.", "Keep the body under 72 characters."],
  ["## Backend\n\nCoverage ≥ 80%", "## Backend\n\nCoverage ≥ 70%", "## Frontend\n\nCoverage ≥ 70%"],
  ["Never run `git add -A`.", "```sh\ngit add -A\n```", "Never run `git add -A` here."],
  [
    "Agents must not run `prisma db push --force`.",
    "Run `npx prisma db push --force`.",
    "Run `npx prisma migrate dev`.",
  ],
  [
    "Never use `console.log`.",
    "```ts\n// ✅ Good\nconsole.log(total);\n```",
    "```ts\n// ❌ Bad\nconsole.log(total);\n// ✅ Good\nlog(total);\n```",
  ],
])("%j against a subagent's %j is a warning", (rule, against, agreeing) => {
  for (const end of ["\n", "\r\n"]) {
    const filesWith = (text) => ({
      "CLAUDE.md": `${rule}\n`.replaceAll("\n", end),
      [REVIEWER]: reviewer(`${text}\n`)[REVIEWER].replaceAll("\n", end),
    });
    expect(said(filesWith(agreeing))).toEqual([]);
    expect(findings(filesWith(against))).toMatchObject([{ severity: "warning", related: [{ file: "CLAUDE.md" }] }]);
  }
});

test("puts the limit that the configuration does not set first", () => {
  const files = { "CLAUDE.md": "Minimum coverage: 80%\n", ...reviewer("Coverage must be at least 90%.\n") };
  expect(said({ ...files, "pyproject.toml": "[tool.coverage.report]\nfail_under = 90\n" })).toEqual([
    `warning CLAUDE.md:1 This line says 80% for test coverage, but ${REVIEWER} says 90% for test coverage, and pyproject.toml sets 90`,
  ]);
});

test("a ban on a bare command is advice, and one finding for all texts", () => {
  const files = {
    "CLAUDE.md": "Never run `git branch`.\n",
    ".claude/commands/a.md": "```sh\ngit branch --list\n```\n",
  };
  expect(placesOf("possible-contradiction", { ...files, ...reviewer("```sh\ngit branch -v\n```\n") })).toMatchObject([
    ["advice", expect.anything(), "CLAUDE.md:1", expect.anything()],
  ]);
});

test("a name that is banned for one purpose may stand in a correct example", () => {
  const example = reviewer("```tsx\n// ✅ Good\nconst item_list = [];\n```\n");
  expect(said({ "CLAUDE.md": "- `orders` usa la columna `lines` — no `item_list`.\n", ...example })).toEqual([]);
});

test("one script with two package managers is settled by the lockfile", () => {
  const files = {
    "CLAUDE.md": "Run `pnpm check` first.\n",
    "package.json": '{ "scripts": { "check": "tsc" } }',
    ...reviewer("```sh\nnpm run check\n```\n"),
  };
  expect(said({ ...files, "pnpm-lock.yaml": "" })).toEqual([
    `warning ${REVIEWER}:7 This line says to run \`check\` with npm, but CLAUDE.md says to run \`check\` with pnpm, and the repository has pnpm-lock.yaml`,
  ]);
  expect(said({ ...files, "pnpm-lock.yaml": "", "package-lock.json": "" })).toEqual([]);
  expect(said({ ...files, "pnpm-lock.yaml": "", ...reviewer("Never run `npm run check`.\n") })).toEqual([]);
});

test.each([
  ["| reviewer | Read, Grep, Bash |", "that `reviewer` has Read, Grep and Bash, but % says that it lacks Bash"],
  ["- **reviewer** (read-only): finds faults", "that `reviewer` only reads, but % says that it has Edit"],
  ["### Reviewer\r\n\r\n- **Model**: Haiku\r\n", "that `reviewer` runs on haiku, but % says inherit"],
  ["- **Opus**: `planner`, `reviewer`", "that `reviewer` runs on opus, but % says inherit"],
  ["| reviewer | Read, Edit |", undefined],
  ["- reviewer: checks read-only views", undefined],
])("holds %j against the subagent's definition", (text, message) => {
  const definition = withFrontMatter("name: reviewer\ndescription: d\nmodel: inherit\ntools: Read, Grep, Edit");
  expect(findings({ "CLAUDE.md": text, [REVIEWER]: definition }).map((finding) => finding.message)).toEqual(
    message ? [`This line says ${message.replace("%", REVIEWER)}, and the client follows the definition`] : [],
  );
});

test("two totals are one fact if they agreed when the older line was written", () => {
  const foundAfter = (first) => {
    const repo = repository({ "CLAUDE.md": `There are ${first} modes.\n`, ...reviewer("Try all 7 modes.\n") });
    repo.commit({ "CLAUDE.md": "There are 19 modes.\n" });
    return repo.found().filter((line) => line.includes("contradiction"));
  };
  expect(foundAfter(7)).toEqual([`possible-contradiction ${REVIEWER}:6`]);
  expect(foundAfter(18)).toEqual([]);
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
  expect(severitiesOf("## Queries\n\nDo not publish events.", "## Orders\n\nPublish events after saving.")).toEqual([
    "advice",
    "advice",
  ]);
  expect(severitiesOf("All jobs run on Celery.", "Use Dramatiq for every job.")).toEqual(["advice", "advice"]);
});

test.each([
  ["— TypeScript, no emit", 0],
  [": no writes", 0],
  ["— checks types, no files", 0],
  [": do not use", 1],
  ["— never", 1],
  [": no usar", 1],
  [": no ejecutar", 1],
])("a command that is followed by %j gives %i findings where a subagent runs it", (remark, amount) => {
  const files = { "CLAUDE.md": `- \`npm run typecheck\` ${remark}\n`, ...reviewer("Run `npm run typecheck`.\n") };
  expect(findings(files)).toHaveLength(amount);
});
