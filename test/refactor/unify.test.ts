import fc from "fast-check";
import { expect, test } from "vitest";
import { contextOf } from "../../src/context/listing.ts";
import { projectOf } from "../../src/context/project.ts";
import { groupsOf } from "../../src/refactor/unify/groups.ts";
import { planUnification } from "../../src/refactor/unify/plan.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { runs } from "../support/arbitraries.ts";
import { changedFiles, configOf, findingsOf, notes } from "../support/memory.ts";

const COPILOT = ".github/copilot-instructions.md";
const COMMON =
  "Prices are in cents Ids are strings Dates are in UTC Logs hold no names Tables have owners Queues retry twice"
    .split(/ (?=[A-Z][a-z])/)
    .map((sentence) => `- ${sentence}.\n`)
    .join("");
const load = (files) => projectOf(sourcesOf(memorySnapshot(files)), configOf());

function outcomesOf(files) {
  const project = load(files);
  const projectAfter = (changes) => load(changedFiles(files, changes));
  return groupsOf(project).map((group) =>
    planUnification({ project, projectAfter, objectionTo: () => undefined }, group),
  );
}

const unified = (files) =>
  changedFiles(
    files,
    outcomesOf(files).flatMap(({ plan }) => plan.changes),
  );
const pair = (ours, theirs) => ({ "AGENTS.md": `${COMMON}\n${ours}\n`, "CLAUDE.md": `${COMMON}\n${theirs}\n` });

test("each agent gets its thinnest bridge, and keeps its own text", () => {
  const files = {
    "api/CLAUDE.md": `# CLAUDE.md\n\n## Rules\n\n${COMMON}- Claude plans first.\n\n@notes.md\n`,
    "api/notes.md": "Notes.\n",
    "api/GEMINI.md": `\uFEFF## Rules\n\n${COMMON}`.replaceAll("\n", "\r\n"),
    "api/.cursor/rules/all.mdc": `---\nalwaysApply: true\n---\n## Rules\n\n${COMMON}`,
    [`api/${COPILOT}`]: `## Rules\n\n${COMMON}\n## Copilot reviews\n\nRead [the notes](../notes.md).\n`,
  };
  expect(unified(files)).toEqual({
    "api/AGENTS.md": `## Rules\n\n${COMMON}`,
    "api/notes.md": "Notes.\n",
    "api/CLAUDE.md": "@AGENTS.md\n\n# CLAUDE.md\n\n## Rules\n\n- Claude plans first.\n\n@notes.md\n",
    "api/GEMINI.md": "@AGENTS.md\r\n",
    [`api/${COPILOT}`]: { link: "../AGENTS.md" },
    "api/.github/instructions/copilot.instructions.md":
      '---\napplyTo: "**"\n---\n\n## Copilot reviews\n\nRead [the notes](../../notes.md).\n',
  });
});

test("an agent that gets the source already is not given it again", () => {
  const files = {
    "AGENTS.md": COMMON,
    "CLAUDE.md": `@AGENTS.md\n\n${COMMON}`,
    "GEMINI.md": COMMON,
    ".gemini/settings.json": '{"context":{"fileName":["AGENTS.md"]}}',
  };
  expect(unified(files)).toEqual({ ...files, "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": undefined });
});

test("the file that AGENTS.md links to is the source, and moved links follow", () => {
  const files = { "CLAUDE.md": COMMON, "AGENTS.md": { link: "CLAUDE.md" }, "a.md": "A.\n" };
  expect(unified({ ...files, [COPILOT]: `${COMMON}- See [a](../a.md).\n` })).toEqual({
    ...files,
    "CLAUDE.md": `${COMMON}- See [a](a.md).\n`,
    [COPILOT]: { link: "../CLAUDE.md" },
  });
});

test("a file that has fallen far behind is a copy, and one that shares a few lines is not", () => {
  expect(unified(pair("", notes(20)))["CLAUDE.md"]).toBe("@AGENTS.md\n");
  expect(outcomesOf(pair(notes(20).replaceAll("Note", "Fact"), notes(20)))).toEqual([]);
});

test("each file keeps its own comment about the copying", () => {
  const comment = (name) => `<!-- This is for ${name}. Keep both in step. Edit with care. -->`;
  expect(unified(pair(comment("all"), comment("Claude")))["CLAUDE.md"]).toBe(`@AGENTS.md\n\n${comment("Claude")}\n`);
});

test("a title that names its file is no section for one agent, even above a second title", () => {
  const text = (name) => `# ${name}\n\n## Rules\n\n${COMMON}\n# Framework\n\nRead its manual.\n`;
  expect(unified({ "AGENTS.md": text("AGENTS.md"), "CLAUDE.md": text("CLAUDE.md") })).toEqual({
    "AGENTS.md": text("AGENTS.md"),
    "CLAUDE.md": "@AGENTS.md\n\n# CLAUDE.md\n",
  });
});

test("nothing is put into a region that a tool rewrites", () => {
  const region = "<!-- BEGIN tool -->\n## Tool\n\nRun it first.\n<!-- END tool -->";
  const after = unified(pair("## Deploy\n\nShip on Mondays.", region));
  expect(after["AGENTS.md"]).toBe(`${COMMON}\n${region}\n\n## Deploy\n\nShip on Mondays.\n`);
});

test("no plan is made that would cost an agent a line", () => {
  const files = {
    "CLAUDE.md": `${COMMON}- Claude plans first.\n`,
    "GEMINI.md": { link: "CLAUDE.md" },
    "AGENTS.md": COMMON,
  };
  const after = unified(files);
  const { startup } = contextOf(load(files).graph.agents[2], sourcesOf(memorySnapshot(after)), {
    launchFolder: "",
    read: [],
  });
  expect(startup.map(({ text }) => text).join()).toContain("Claude plans first");
});

test.each([
  ["wrapping and marks", "Keep **all** handlers\nsmall.", "Keep all handlers small", "Keep **all** handlers\nsmall."],
  ["an added sentence", "Keep it small.", "Keep it small. Name it well.", "Keep it small. Name it well."],
  [
    "a split paragraph",
    "Keep it small. Name it well.",
    "Keep it small.\n\nName it well.",
    "Keep it small. Name it well.",
  ],
  ["lines of code", "```\nmake a\nmake b\n```", "```\nmake b\nmake c\n```", "```\nmake a\nmake b\nmake c\n```"],
  ["rows", "|A|B|\n|-|-|\n|x|1|", "| A | B |\n|---|---|\n| y | 1 |", "|A|B|\n|-|-|\n|x|1|\n| y | 1 |"],
  [
    "sections",
    "## A\n\nOne.\n\n## C\n\nSix.",
    "## A\n\nOne.\n\nTwo.\n\n## B\n\nTen.",
    "## A\n\nOne.\n\nTwo.\n\n## C\n\nSix.\n\n## B\n\nTen.",
  ],
  ["moved sections", "## A\n\nOne.\n\n## B\n\nTwo.", "## B\n\nTwo.\n\n## A\n\nOne.", "## A\n\nOne.\n\n## B\n\nTwo."],
  ["a new heading", "One.\n\nTwo.", "## A\n\nOne.\n\nTwo.", "## A\n\nOne.\n\nTwo."],
  [
    "an introduced list",
    "Never:\n- sleep\n\nEnd.",
    "Never:\n- let Claude push\n- sleep\n\nEnd.",
    "Never:\n- let Claude push\n- sleep\n\nEnd.",
  ],
])("merges %s", (_, ours, theirs, merged) => {
  expect(unified(pair(ours, theirs))).toEqual({ "AGENTS.md": `${COMMON}\n${merged}\n`, "CLAUDE.md": "@AGENTS.md\n" });
});

test.each([
  ["Use npm.", "Use pnpm."],
  ["Use mocks.", "Never use mocks."],
  ["**Base de datos:** Postgres", "**Base de datos:** MySQL en la nube de pago"],
  ["Lint `*.ts`.", "Lint `**/*.ts`."],
  ["```\nnpm ci\nnpm test\n```", "```\nnpm ci\nnpm run check\n```"],
  ["1. Build.\n2. Tag.", "1. Build.\n2. Announce."],
  ["## Do\n\n- Mock the clock.", "## Avoid\n\n- Mock the clock."],
  ["## Do\n\n- Mock.\n\n## Avoid\n\n- Sleep.", "## Do\n\n## Avoid\n\n- Mock.\n- Sleep."],
])("%j against %j is a conflict", (ours, theirs) => {
  expect(outcomesOf(pair(ours, theirs))).toMatchObject([
    { conflicts: [{ sides: [{ file: "AGENTS.md" }, { file: "CLAUDE.md" }] }] },
  ]);
});

test("no line is lost or repeated, no error appears, and a second run changes nothing", () => {
  const shapes = [
    (word) => `- ${word}`,
    (word) => `- ${word}a\n  - ${word}b`,
    (word) => `\n${word}a\n${word}b.\n`,
    (word) => `\n## H${word}\n\n${word}\n`,
    (word) => `\n\`\`\`\n${word}\n\`\`\`\n`,
    (word) => `\n> ${word}\n`,
    (word) => `\n${word}a:\n- ${word}b`,
    (word) => `\nAGENT ${word}.\n`,
  ];
  const NAMES = {
    "CLAUDE.md": "Claude",
    "AGENTS.md": "Codex",
    "GEMINI.md": "Gemini",
    ".cursorrules": "Cursor",
    [COPILOT]: "Copilot",
  };
  const blocks = fc.array(
    fc.record({ shape: fc.constantFrom(...shapes), lackedBy: fc.subarray(Object.keys(NAMES), { maxLength: 2 }) }),
    { maxLength: 7 },
  );
  const wordsFor = (files, agent) =>
    load(files)
      .graph.startupOf(agent)
      .startup.flatMap(({ text }) => text.match(/(\w+ )?\bw\d+\w*/g) ?? []);
  const errorsOf = (files) => findingsOf(files).flatMap(({ rule, severity }) => (severity === "error" ? rule : []));
  let plans = 0;
  fc.assert(
    fc.property(
      fc.subarray(Object.keys(NAMES), { minLength: 2 }),
      blocks,
      fc.constantFrom("\n", "\r\n"),
      (names, all, end) => {
        const textOf = (name) => {
          const own = all.flatMap(({ shape, lackedBy }, index) => (lackedBy.includes(name) ? [] : shape(`w${index}`)));
          return `${COMMON}${own.join("\n")}\n`.replaceAll("AGENT", NAMES[name]).replaceAll("\n", end);
        };
        const files = Object.fromEntries(names.map((name) => [name, textOf(name)]));
        const outcomes = outcomesOf(files);
        expect(outcomes.filter(({ refusal }) => refusal)).toEqual([]);
        if (!outcomes.length || outcomes.some(({ conflicts }) => conflicts)) return;
        plans++;
        const after = unified(files);
        for (const agent of load(files).graph.agents) {
          const got = wordsFor(after, agent);
          for (const word of wordsFor(files, agent)) {
            // Under each of two headings, the same words may say something else.
            const places = Object.values(files).filter((text) => text.includes(word));
            const headings = new Set(
              places.map((text) =>
                text
                  .split(word)[0]
                  .match(/^## H\w+/gm)
                  ?.at(-1),
              ),
            );
            const times = got.filter((each) => each === word).length;
            expect([times > 0, times <= headings.size]).toEqual([true, true]);
          }
        }
        expect(errorsOf(after).filter((rule) => !errorsOf(files).includes(rule))).toEqual([]);
        expect(outcomesOf(after)).toEqual([]);
        const ends = Object.values(after).flatMap((text) => (typeof text === "string" && text.match(/\r?\n/g)) || []);
        expect([...new Set(ends)]).toEqual([end]);
      },
    ),
    runs(150),
  );
  expect(plans).toBeGreaterThan(75);
});

test("Kiro, Cline and Windsurf read AGENTS.md, so their copies keep only their own text", () => {
  const files = {
    "CLAUDE.md": COMMON,
    ".kiro/steering/all.md": `---\ninclusion: always\n---\n${COMMON}\nKiro writes a spec first.\n`,
    ".clinerules": COMMON,
    ".windsurfrules": COMMON,
  };
  expect(unified(files)).toEqual({
    "AGENTS.md": COMMON,
    "CLAUDE.md": "@AGENTS.md\n",
    ".kiro/steering/all.md": "---\ninclusion: always\n---\nKiro writes a spec first.\n",
  });
});

test("OpenCode loses nothing when a new AGENTS.md would hide its CLAUDE.md", () => {
  const files = { "opencode.json": "{}", "CLAUDE.md": `${COMMON}\nClaude plans first.\n`, "GEMINI.md": COMMON };
  expect(unified(files)).toEqual({ ...files, "GEMINI.md": "@CLAUDE.md\n" });
});

test("a deleted copy is taken out of OpenCode's instructions", () => {
  const config = (entries) => `{\n  // Shared.\n  "instructions": [${entries}]\n}\n`;
  const files = {
    "AGENTS.md": COMMON,
    ".cursorrules": COMMON,
    "docs/all.md": COMMON,
    "docs/api.md": "Ids are short.\n",
  };
  expect(unified({ ...files, "opencode.json": config('".cursorrules", "docs/all.md", "docs/a*.md"') })).toEqual({
    "AGENTS.md": COMMON,
    "docs/api.md": "Ids are short.\n",
    "opencode.json": config('"docs/a*.md"'),
  });
});
