// The general rules on the other agents' files, and which agents a project is taken to be for.
import fc from "fast-check";
import { expect, test } from "vitest";
import { AGENTS } from "../../src/agents/registry.ts";
import { contextOf } from "../../src/context/listing.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { findingsOf, notes, rulesOf, testerOf, withFrontMatter } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const MAIN = ".github/copilot-instructions.md";
const cursor = (body, yaml = "alwaysApply: true") => withFrontMatter(yaml, body);
const copilot = (body, globs = "**") => withFrontMatter(`applyTo: "${globs}"`, body);

const KINDS = [
  ["GEMINI.md", (text) => text],
  ["a/AGENTS.override.md", (text) => text],
  [".cursorrules", (text) => text],
  [".cursor/rules/a.mdc", cursor],
  [MAIN, (text) => text],
  [".github/instructions/a.instructions.md", copilot],
] as const;

test.each(KINDS)("the general rules and disable comments work in %s", (file, wrap) => {
  const rulesIn = (text, save = (saved) => saved) => rulesOf({ [file]: save(wrap(text)), "src/b.ts": "" });
  expect(rulesIn(notes(501))).toEqual(["max-lines"]);
  expect(rulesIn("Usá pnpm.\n", (text) => Buffer.from(text, "latin1"))).toEqual(["encoding"]);
  expect(rulesIn("- Always use pnpm.\n- Nunca uses pnpm.\n")).toEqual(["contradiction"]);
  expect(rulesIn(`- Run the tests${" and the slow checks".repeat(30)}.\n`.repeat(2))).toEqual([
    "duplicate-instruction",
  ]);
  expect(rulesIn("Tax is in `src/tax.ts`.\n")).toEqual(["stale-path"]);
  expect(rulesIn("<!-- agents-lint-disable-next-line stale-path -->\nTax is in `src/tax.ts`.\n")).toEqual([]);
  expect(rulesOf({ [file]: { link: "gone.md" } })).toEqual(["broken-symlink"]);
});

test("each agent's files have their own limit on lines", () => {
  const { places } = testerOf("max-lines");
  expect(places({ ".cursor/rules/a.mdc": cursor(notes(500)), [MAIN]: notes(200) })).toEqual([]);
  expect(places({ ".cursor/rules/a.mdc": cursor(notes(501)) })).toEqual([".cursor/rules/a.mdc:504:1-12"]);
  expect(places({ "GEMINI.md": `<!-- Sent too. -->\n${notes(200)}` })).toEqual(["GEMINI.md:201:1-12"]);
});

test("each agent has its own budget at start", () => {
  const { messages } = testerOf("startup-budget");
  const text = `${"word ".repeat(4000)}\n`;
  expect(messages({ "CLAUDE.md": text, "GEMINI.md": text, [MAIN]: text, ".cursorrules": text })).toEqual([]);
  expect(messages({ ".cursorrules": text, ".cursor/rules/a.mdc": cursor(text) })).toEqual([
    expect.stringContaining("in 2 files load at every start of Cursor"),
  ]);
});

test.each([
  [true, "AGENTS.md", "a/AGENTS.md"],
  [true, "GEMINI.md", "a/GEMINI.md"],
  [true, "AGENTS.md", ".cursorrules"],
  [true, "CLAUDE.md", MAIN],
  [false, "CLAUDE.md", "GEMINI.md"],
  [false, "CLAUDE.md", ".cursorrules"],
  [false, "GEMINI.md", "AGENTS.md"],
  [false, ".cursorrules", MAIN],
  [false, "a/GEMINI.md", "b/GEMINI.md"],
])("it is %s that %s and %s can conflict", (conflicts, first, second) => {
  const files = { [first]: "Always use pnpm.\n", [second]: "Never use pnpm.\n" };
  expect(testerOf("contradiction").places(files)).toHaveLength(conflicts ? 1 : 0);
});

test("scoped rules meet only on a file that both match", () => {
  const files = (globs) => ({
    ".cursor/rules/a.mdc": cursor("Always use pnpm.\n", "globs: **/*.ts"),
    ".cursor/rules/b.mdc": cursor("Never use pnpm.\n", `globs: ${globs}`),
    "src/a.ts": "",
    "lib/a.py": "",
  });
  expect(rulesOf(files("lib/**"))).toEqual([]);
  expect(rulesOf(files("src/**"))).toEqual([expect.stringContaining("contradiction")]);
});

test("a copy for each agent is no duplicate, and its tables do not conflict with themselves", () => {
  const text = "- Run the tests before a commit.\n\n| Task | Team | Agent |\n|-|-|-|\n| Design | 2 days | 4 hours |\n";
  expect(rulesOf({ "CLAUDE.md": text, "GEMINI.md": text, [MAIN]: text, ".cursorrules": text })).toEqual([]);
});

test("Claude Code's limits are not held against a project that is set up for others only", () => {
  const hops = Object.fromEntries([1, 2, 3, 4].map((hop) => [`h${hop}.md`, `@h${hop + 1}.md\n`]));
  const files = { "AGENTS.md": "@h1.md\n", ...hops, "h5.md": "Ids are strings.\n" };
  const gemini = { ...files, ".gemini/settings.json": '{ "context": { "fileName": "AGENTS.md" } }' };
  expect(rulesOf(files)).toContain("import-depth");
  expect(rulesOf(gemini)).not.toContain("import-depth");
  expect(rulesOf({ ...gemini, ".claude/settings.json": "{}" })).toContain("import-depth");
  expect(rulesOf(gemini, { agents: ["gemini"] })).toEqual([]);
});

test.each([
  ["claude", ["AGENTS.md", "CLAUDE.md"]],
  ["codex", ["AGENTS.md"]],
  ["gemini", ["GEMINI.md"]],
  ["cursor", [".cursorrules", "AGENTS.md"]],
  ["copilot", [MAIN, "AGENTS.md"]],
])("a project that is only for %s has only its files linted", (agent, linted) => {
  const files = Object.fromEntries(
    [".cursorrules", MAIN, "AGENTS.md", "CLAUDE.md", "GEMINI.md"].map((file) => [file, notes(501)]),
  );
  expect(findingsOf(files, { agents: [agent] }).map(({ file }) => file)).toEqual(linted);
});

test("a commit is judged by what it does to their files", () => {
  const repo = repository({
    ".cursor/rules/a.mdc": cursor("Tax is in [tax.ts](mdc:src/tax.ts).\n", "globs: src/**"),
    ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]\n',
    "TEAM.md": "Ids are strings.\n",
    "GEMINI.md": "@docs/a.md\n",
    "docs/a.md": "Ask @alice.\n",
    "src/tax.ts": "tax\n",
  });
  expect(repo.stage({ "src/tax.ts": "vat\n" }).found("--staged")).toEqual([]);
  expect(repo.stage({ "docs/a.md": "Ask @alice.\nOr @bob.\n" }).found("--staged")).toEqual([
    "gemini-context docs/a.md:2",
  ]);
  expect(
    repo
      .commit()
      .stage({ "TEAM.md": notes(201) })
      .found("--staged"),
  ).toEqual(["max-lines TEAM.md:201"]);

  repo.commit().sh("git mv src lib");
  expect(repo.json("--staged").findings).toMatchObject([
    { rule: "reference-removed", file: ".cursor/rules/a.mdc", line: 4, related: [{ line: 2 }] },
  ]);
  repo.lint("--staged", "--fix");
  expect(repo.read(".cursor/rules/a.mdc")).toBe(cursor("Tax is in [tax.ts](mdc:lib/tax.ts).\n", "globs: lib/**"));
});

const NAMES = [...KINDS.map(([file]) => file), "AGENTS.md", "a/GEMINI.md", "a.md", ".codex/config.toml"];
const PIECES = [
  ...[
    "---\n",
    "\n",
    "\r\n",
    "\uFEFF",
    " ",
    "`",
    "```\n",
    "<!--",
    "-->",
    '"',
    "[",
    "]",
    "{",
    "}",
    ",",
    "\\",
    "!",
    "#",
    "ñ",
  ],
  ...["@a.md", "@../GEMINI.md", "@AGENTS.md", "@/", "@..", "globs: ", "applyTo: ", "*.ts", "**/", "/", "description: "],
  ...["project_doc_max_bytes = 7\n", '{"context":{"fileName":["../a.md","/","a.md"]}}', "alwaysApply: true\n"],
];
const projects = fc.dictionary(
  fc.constantFrom(...NAMES, ".gemini/settings.json", ".geminiignore", ".agents/skills/a/SKILL.md"),
  fc.oneof(
    { weight: 6, arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((parts) => parts.join("")) },
    {
      weight: 3,
      arbitrary: fc.array(fc.constantFrom(...PIECES)).map((parts) => cursor("A.\n", `globs: ${parts.join("")}`)),
    },
    { weight: 1, arbitrary: fc.constantFrom(...NAMES, "..", "a", "../x").map((link) => ({ link })) },
  ),
  { size: "max", maxKeys: 10 },
);

test("any project can be linted and listed, and each finding lies in one of its files", () => {
  fc.assert(
    fc.property(projects, (files) => {
      for (const { file, line, endLine } of findingsOf(files)) {
        expect(Object.keys(files)).toContain(file);
        expect(line).toBeLessThanOrEqual(endLine);
      }
      const request = { launchFolder: "", read: ["a/x.ts"] };
      for (const agent of AGENTS) {
        const { startup, skipped } = contextOf(agent, sourcesOf(memorySnapshot(files)), request);
        expect(
          skipped.filter(({ file }) => startup.some((entry) => entry.file === file && !file.endsWith("SKILL.md"))),
        ).toEqual([]);
      }
    }),
    { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 100) },
  );
});
