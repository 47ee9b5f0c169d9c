import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("codex-context");

const ROOT = { "AGENTS.md": "Prices are in cents.\n" };
const CONFIG = ".codex/config.toml";
const SKILL = ".agents/skills/a/SKILL.md";
const GOOD_SKILL = withFrontMatter("description: Use when: releasing");

test.each([
  ["AGENTS.override.md:1:1-1", "is blank", { "AGENTS.override.md": " \n" }],
  ["AGENTS.override.md:1:1-1", "replaces it", { "AGENTS.override.md": "Ids are strings.\n" }],
  ["AGENTS.overide.md:1:1-1", "misspelt", { "AGENTS.overide.md": "Ids are strings.\n" }],
  [".agents/AGENTS.md:1:1-1", "does not load this file", { ".agents/AGENTS.md": "Ids are strings.\n" }],
  [".codex/AGENTS.md:1:1-1", "does not load this file", { ".codex/AGENTS.md": "Ids are strings.\n" }],
  ["AGENTS.md:1:8-18", "expands no imports", { "AGENTS.md": "Style: @docs/a.md\n", "docs/a.md": "A.\n" }],
  ["AGENTS.md:1:1-11", "no such file", { "AGENTS.md": "@docs/a.md\n", [CONFIG]: "" }],
  ["a/AGENTS.md:1:1-1", "twice", { "a/AGENTS.md": { link: "../AGENTS.md" } }],
  [`${CONFIG}:3:1-22`, "header [tui]", { [CONFIG]: "[tui]\r\na = 1\r\nproject_doc_max_bytes = 9\r\n" }],
  [`${CONFIG}:1:1-31`, "is a path", { [CONFIG]: 'project_doc_fallback_filenames = ["docs/a.md"]\n' }],
  [`${CONFIG}:1:34-45`, "does not start", { [CONFIG]: 'project_doc_fallback_filenames = "CLAUDE.md"\n' }],
  [`${CONFIG}:2:1-4`, "not valid TOML", { [CONFIG]: "a = 1\nb =\n" }],
  [`${SKILL}:1:1-1`, "no `description`", { [SKILL]: withFrontMatter("name: a") }],
  [`${SKILL}:1:1-1`, "byte order mark", { [SKILL]: `\uFEFF${GOOD_SKILL}` }],
  [`${SKILL}:2:1-5`, "over 64", { [SKILL]: withFrontMatter(`name: ${"n".repeat(65)}\ndescription: d`) }],
  [`${SKILL}:1:1-1`, "is a link", { [SKILL]: { link: "../../../s.md" }, "s.md": GOOD_SKILL }],
  [".agents/skills/a/skill.md:1:1-1", "exactly SKILL.md", { ".agents/skills/a/skill.md": GOOD_SKILL }],
  [".agents/skills/a.md:1:1-1", "a skill must be a folder", { ".agents/skills/a.md": GOOD_SKILL }],
])("reports %s: %s", (place, words, files) => {
  expect(places({ ...ROOT, ...files })).toEqual([place]);
  expect(findings({ ...ROOT, ...files })[0].message).toContain(words);
});

test.each([
  ["an override that repeats its sibling", { "AGENTS.override.md": `${ROOT["AGENTS.md"]}More.\n` }],
  ["an override alone", { "a/AGENTS.override.md": "A.\n" }],
  ["a fallback that yields", { [CONFIG]: 'project_doc_fallback_filenames = ["CLAUDE.md"]', "CLAUDE.md": "C.\n" }],
  ["an order to read", { "AGENTS.md": "Antes, leé @docs/a.md\n", "docs/a.md": "A.\n" }],
  ["an import of what loads anyway", { "a/AGENTS.md": "@../AGENTS.md\n" }],
  ["notes on a folder of plans", { ".agents/AGENTS.md": "A.\n", ".agents/plans/a.md": "" }],
  ["a package's name", { "AGENTS.md": "Use @types/node.\n" }],
  ["a file that the instructions name", { "AGENTS.md": "See .agents/AGENTS.md.\n", ".agents/AGENTS.md": "A.\n" }],
  [
    "skills and their material",
    { [SKILL]: GOOD_SKILL, ".agents/skills/a/b/skill.md": "", ".agents/skills/n.md": "N.\n" },
  ],
  [
    "a disable comment",
    { [CONFIG]: "[tui]\n# agents-lint-disable-next-line codex-context\nproject_doc_max_bytes = 9\n" },
  ],
])("accepts %s", (_, files) => expect(places({ ...ROOT, ...files })).toEqual([]));

test("reports a project that is set up for Codex and gives it nothing", () => {
  const claude = { "CLAUDE.md": "Prices are in cents.\n" };
  expect(places(claude)).toEqual([]);
  expect(places({ ...claude, [CONFIG]: 'model = "a"\n' })).toEqual([`${CONFIG}:1:1-1`]);
  expect(places(claude, { agents: ["claude", "codex"] })).toEqual(["CLAUDE.md:1:1-1"]);
});

test("takes over misspelt names where the project is not for Claude Code", () => {
  expect(places({ "agents.md": "A.\n" })).toEqual([]);
  expect(places({ "agents.md": "A.\n" }, { agents: ["codex"] })).toEqual(["agents.md:1:1-1"]);
});

test("leaves a skill that Claude Code shares to skill-schema, if that finds the same fault", () => {
  const shared = (text) => ({ [SKILL]: text, ".claude/skills": { link: "../.agents/skills" } });
  const skill = withFrontMatter("name: a\ndescription: Releases the shop");
  expect(rulesOf(shared(`\n${skill}`))).toEqual(["skill-schema"]);
  expect(rulesOf(shared(`\uFEFF${skill}`))).toEqual(["codex-context"]);
});
