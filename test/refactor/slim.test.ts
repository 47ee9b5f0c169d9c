import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claudeCode } from "../../src/agents/claude/agent.ts";
import { projectOf } from "../../src/context/project.ts";
import { changesOf } from "../../src/refactor/slim/changes.ts";
import { amountOf, planSlim } from "../../src/refactor/slim/plan.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { configOf, findingsOf, notes } from "../support/memory.ts";

const CODE = { "api/a.py": "", "web/a.ts": "" };
const BUDGET = { unit: "tokens", agent: claudeCode, max: 1000 };
const linesIn = (file, max = 40) => ({ unit: "lines", file, max });
const open = (files) => projectOf(sourcesOf(memorySnapshot(files)), configOf());
const list = (count, text) => Array.from({ length: count }, (_, index) => `${text.replace(/\bN\b/, index)}\n`).join("");
const facts = (count) => list(count, "- Column N holds a total.");
const STEPS = list(20, "1. Run the script N.");

function slim(files, limits = [linesIn(Object.keys(files)[0])], pick = (steps) => steps) {
  const project = open({ ...CODE, ...files });
  const { steps, left } = planSlim(project, limits);
  const changed = Object.fromEntries(changesOf(project, pick(steps)).map(({ file, after }) => [file, after]));
  return { steps, left, changed, files: { ...CODE, ...files, ...changed } };
}

describe("a section", () => {
  const text = `# Shop\n\n## API rules\n\n${list(20, "- Never return field N.")}\n## Release\n\n${STEPS}\n## Codes\n\n${facts(20)}`;

  test("becomes a scoped rule, a skill or a detail file", () => {
    const { changed } = slim({ "CLAUDE.md": text });
    expect(Object.keys(changed).slice(1)).toEqual([
      ".claude/rules/api-rules.md",
      ".claude/skills/release/SKILL.md",
      "docs/agents/codes.md",
    ]);
    expect(changed["CLAUDE.md"]).toBe(
      '# Shop\n\n## Codes\n\nWhen your task involves "Codes", read [`docs/agents/codes.md`](docs/agents/codes.md).\n',
    );
  });

  test.each([
    [{ "AGENTS.md": text, "CLAUDE.md": "@AGENTS.md\n" }],
    [{ "CLAUDE.md": text, "GEMINI.md": { link: "CLAUDE.md" } }],
    [{ "CLAUDE.local.md": text }],
  ])("that is not for Claude Code and the team alone does not go to .claude (%#)", (files) => {
    const { steps } = slim(files);
    expect(steps.map(({ kind, title }) => `${kind} ${title}`)).toEqual(["detail Release", "detail Codes"]);
  });

  test.each(["AGENTS.md", ".cursorrules", ".github/copilot-instructions.md"])(
    "leaves the copy %s too, for one detail file",
    (copy) => {
      const { changed } = slim({ "CLAUDE.md": text, [copy]: text });
      expect([changed[copy].replaceAll("../", ""), Object.keys(changed).length]).toEqual([changed["CLAUDE.md"], 4]);
    },
  );

  test("stays in a file that only has its heading in common", () => {
    const { changed } = slim({ "CLAUDE.md": text, "GEMINI.md": `# Shop\n\n## Codes\n\n${notes(20)}` });
    expect(Object.keys(changed)).not.toContain("GEMINI.md");
  });

  test("is no skill if the client would run or fill in a part of it", () => {
    expect(slim({ "CLAUDE.md": `## Release\n\n${STEPS}${STEPS}\nSee !\`date\`.\n` }).steps).toMatchObject([
      { kind: "detail" },
    ]);
  });

  test("leaves its bans behind, under their headings", () => {
    const source = `# Shop\n\n## Reports\n\n${facts(30)}- Never drop a column.\n- Last one.\n\n### Export\n\nDo not run:\n\n\`\`\`\nx\n\`\`\`\n\n${facts(20)}`;
    const { changed } = slim({ "CLAUDE.md": source });
    expect(changed["CLAUDE.md"].replace(/When.*/, "…").trimEnd()).toBe(
      "# Shop\n\n## Reports\n\n…\n\n- Never drop a column.\n\n### Export\n\nDo not run:\n\n```\nx\n```",
    );
    expect(changed["docs/agents/reports.md"]).toBe(
      `## Reports\n\n${facts(30)}- Last one.\n\n### Export\n\n${facts(20)}`,
    );
  });

  test("that becomes a rule leaves a ban that is needed before any file is read", () => {
    const { changed } = slim({ "CLAUDE.md": `## API\n\n- Never run it against production.\n${facts(50)}` });
    expect(changed["CLAUDE.md"].trimEnd()).toBe("## API\n\n- Never run it against production.");
  });

  test.each([
    ["an insistent heading", `## Critical patterns\n\n${facts(50)}`],
    ["a Spanish one", `## Antes de empezar\n\n${facts(50)}`],
    ["a list of banned things", `## Banned words\n\n${facts(50)}`],
    ["a duty in a heading", `## Scan before pushing\n\n${facts(50)}`],
    ["the rules for a changelog", `## Changelog\n\n${list(50, "- Entry N must name its issue.")}`],
    ["bans under a plain heading", `## Billing\n\n${list(50, "- No borres la tabla N.")}`],
    ["orders without a topic", `## Workflow\n\n${list(50, "- Check the file N.")}`],
    ["an index of documents", `## More\n\n${list(50, "- docs/N.md: part N")}`],
    ["a tool's region", `<!-- tool:start -->\n\n## Codes\n\n${facts(50)}\n<!-- tool:end -->\n`],
    ["a file that Ruler writes", `<!-- Source: .ruler/AGENTS.md -->\n\n## Codes\n\n${facts(50)}`],
    ["a generated file", `<!-- Generated by a script. -->\n\n## Codes\n\n${facts(50)}`],
    ["all that is under the title", `# Shop\n\n${facts(50)}`],
  ])("stays: %s", (_, source) => expect(slim({ "CLAUDE.md": source }).steps).toEqual([]));

  test("that most tasks need only moves if that meets the limit", () => {
    const source = (bans) => ({ "CLAUDE.md": `## Commands\n\n${facts(30)}\n## Rules\n\n${notes(bans)}` });
    expect([20, 50].map((bans) => slim(source(bans)).steps.length)).toEqual([1, 0]);
  });

  test("with the orders of a scoped rule only moves if that meets the limit", () => {
    const orders = `---\npaths: api/**\n---\n## Queues\n\n${list(30, "- Check the file N.")}`;
    const source = (bans) => ({ ".claude/rules/api.md": `${orders}\n## Rules\n\n${notes(bans)}` });
    expect([20, 50].map((bans) => slim(source(bans)).steps.length)).toEqual([1, 0]);
  });

  test("of a few lines only moves if that meets the limit", () => {
    const source = (bans) => ({ "CLAUDE.md": `## Codes\n\n${facts(6)}\n## Rules\n\n${notes(bans)}` });
    expect([32, 50].map((bans) => slim(source(bans)).steps.length)).toEqual([1, 0]);
  });

  test("that is a log goes to one file, however long it is", () => {
    const entries = list(9, `### Day N\n\n- The import must run twice now.\n${facts(20)}`);
    const { changed } = slim({ "CLAUDE.md": `# Shop\n\n## Session log\n\n${entries}` });
    expect(Object.keys(changed)).toEqual(["CLAUDE.md", "docs/agents/session-log.md"]);
    expect(changed["CLAUDE.md"].trimEnd()).toMatch(
      /\n\nWhen you need to know what has been done or is planned, read .*$/,
    );
  });

  test.each([
    ["- `GET /keys` - never returns the values.", false],
    ["- `name`: a text, which must start with a letter.", false],
    ["- `dist/` - never edit it.", true],
    ["- `.env`: a file that must not be committed.", true],
    ["- A balance is never negative.", true],
  ])("that has the line %j leaves it behind: %s", (line, stays) => {
    expect(slim({ "CLAUDE.md": `## Codes\n\n${facts(50)}${line}\n` }).changed["CLAUDE.md"].includes(line)).toBe(stays);
  });

  test.each([
    ["CLAUDE.md", true],
    ["api/CLAUDE.md", false],
  ])('of %s leaves a long explanation with an "always" behind: %s', (file, stays) => {
    const explanation = `${"The cache holds one entry for each carrier. ".repeat(5)}It is always warm.`;
    const { changed } = slim({ [file]: `## Codes\n\n${explanation}\n\n${facts(50)}- Never reuse a code.\n` });
    expect([explanation, "Never reuse"].map((text) => changed[file].includes(text))).toEqual([stays, true]);
  });

  test.each([
    [{ "mkdocs.yml": "", "docs/index.md": "" }, ".agents/notes/codes.md"],
    [{ "docs/.vitepress/config.ts": "" }, ".agents/notes/codes.md"],
    [{ docs: "" }, ".agents/notes/codes.md"],
    [{ "mkdocs.yml": "", "docs/agents/a.md": "" }, "docs/agents/codes.md"],
  ])("beside %j goes to %s", (files, target) => {
    const { changed } = slim({ "CLAUDE.md": `## Codes\n\n${facts(50)}`, ...files });
    expect(Object.keys(changed)).toEqual(["CLAUDE.md", target]);
  });
});

describe("a whole file", () => {
  const long = `# Error codes\n\n${facts(200)}`;

  test.each([
    ["@docs/a.md", 'When your task involves "Error codes", read [`docs/a.md`](docs/a.md).'],
    ["See @docs/a.md.", 'See [`docs/a.md`](docs/a.md) (read it when your task involves "Error codes").'],
    ["- @api/NOTES.md", "- Before you work in `api/`, read [`api/NOTES.md`](api/NOTES.md)."],
  ])("is pointed to in place of %j", (line, pointer) => {
    const { changed } = slim({ "CLAUDE.md": `${line}\n`, "docs/a.md": long, "api/NOTES.md": long }, [BUDGET]);
    expect(changed).toEqual({ "CLAUDE.md": `${pointer}\n` });
  });

  test.each([
    [{ "CLAUDE.md": "@docs/a.md\n", "docs/a.md": `${long}\nNever push to main.\n` }],
    [{ "CLAUDE.md": "Always read @docs/a.md\n", "docs/a.md": long }],
    [{ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": long }],
    [{ ".claude/rules/core.md": long, "core/a.py": "" }],
  ])("keeps loading if it is needed every time (%#)", (files) => expect(slim(files, [BUDGET]).steps).toEqual([]));

  test("gets paths if it is a rule about some files", () => {
    const { changed } = slim({ "CLAUDE.md": "@.claude/rules/python.md\n", ".claude/rules/python.md": long }, [BUDGET]);
    expect(changed).toEqual({
      ".claude/rules/python.md": `---\npaths:\n  - "**/*.py"\n---\n${long}`,
      "CLAUDE.md": "[`.claude/rules/python.md`](.claude/rules/python.md)\n",
    });
  });
});

test("links between two files that both lose sections follow", () => {
  const text = (other) => `# T\n\n## Codes\n\n[x](${other}#rates)\n\n### Rates\n\n${facts(50)}`;
  const files = { "CLAUDE.md": text("api/CLAUDE.md"), "api/CLAUDE.md": text("../CLAUDE.md") };
  const { changed } = slim(files, [linesIn("CLAUDE.md"), linesIn("api/CLAUDE.md")]);
  expect(changed["docs/agents/codes.md"]).toContain("[x](../../api/docs/agents/codes.md#rates)");
  expect(changed["api/docs/agents/codes.md"]).toContain("[x](../../../docs/agents/codes.md#rates)");
});

describe("for any project", () => {
  const RUNS = { seed: 11, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) };
  const title = fc.constantFrom(
    ..."API,Python,Release,Codes,Codes,Rules,Critical,Commands,Notes,Año 🚀,Overview,History,Code style".split(","),
  );
  const passage = fc.oneof(
    fc.nat(25).map(facts),
    fc.nat(70).map(facts),
    fc.nat(12).map((count) => list(count, "- Check the file N.")),
    fc.constantFrom(
      ...[STEPS, "- Never push to main.\n", "Nunca borres datos.\n", "Like this:\n", "---\n", "<!-- note -->\n"],
      ...["```\n## x\n```\n", "| a |\n|---|\n| b |\n", "> quote\n", "<details>\n", "</details>\n", "-\n", "    code\n"],
      ...["@docs/a.md\n", "[a](web/a.ts)\n", "[r]\n", "[r]: web/a.ts\n"],
    ),
  );
  const section = fc
    .tuple(
      fc.constantFrom("##", "##", "###", "###", "####"),
      title,
      fc.array(passage, { maxLength: 5 }),
      fc.constantFrom("\n", "\n", ""),
    )
    .map(([level, name, passages, gap]) => [`${level} ${name}\n`, ...passages].join(gap) + gap);
  const projects = fc
    .tuple(fc.constantFrom("CLAUDE.md", "AGENTS.md"), fc.array(section, { minLength: 3, maxLength: 8 }))
    .map(([file, sections]) => ({ [file]: `# Shop\n\n${sections.join("")}`, "docs/a.md": `# Tax\n\n${facts(30)}` }));
  const forAll = (check) =>
    fc.assert(
      fc.property(projects, fc.nat(), (files, mask) => {
        const [file] = Object.keys(files);
        check({ files, file, mask, limits: [linesIn(file), BUDGET] });
      }),
      RUNS,
    );
  const wordings = (text) => text.replace(/(\.\.\/)+/g, "").match(/^.*[^\s].*$/gm) ?? [];

  test("any subset of the steps loses no line, keeps the bans and causes no error", () =>
    forAll(({ files, file, mask, limits }) => {
      const after = slim(files, limits, (steps) => steps.filter((_, index) => (mask >> index) & 1)).files;
      const left = Object.values(after).flatMap(wordings);
      for (const line of Object.values(files)
        .flatMap(wordings)
        .filter((each) => each !== "@docs/a.md")) {
        expect(left).toContain(line);
        left.splice(left.indexOf(line), 1);
      }
      const bansIn = (text) => text.match(/Never push|Nunca borres/g);
      expect(bansIn(after[file])).toEqual(bansIn(files[file]));
      const errors = findingsOf(after, undefined, { before: { ...CODE, ...files } });
      expect(errors.filter(({ severity }) => severity === "error")).toEqual([]);
    }));

  test("the plan's count of lines holds, and a second run changes nothing", () =>
    forAll(({ files, limits }) => {
      const first = slim(files, limits);
      expect(amountOf(open(first.files), limits[0])).toBeLessThanOrEqual(first.left[0]);
      expect(slim(first.files, limits).changed).toEqual({});
    }));

  test("CRLF and a byte order mark stay, and change nothing else", () =>
    forAll(({ files, file }) => {
      const odd = (name, text) => (name === file ? "\uFEFF" : "") + text.replaceAll("\n", "\r\n");
      const oddly = (all) => Object.fromEntries(Object.entries(all).map(([name, text]) => [name, odd(name, text)]));
      expect(slim(oddly(files)).changed).toEqual(oddly(slim(files).changed));
    }));
});
