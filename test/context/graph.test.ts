// What an agent is told to read, the scripts that hooks run, and the one figure for what loads at start.
import { expect, test } from "vitest";
import { projectOf } from "../../src/context/project.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { configOf, hook, notes, plugin, rulesOf, settings, testerOf, withFrontMatter } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const graphOf = (files) => projectOf(sourcesOf(memorySnapshot(files)), configOf()).graph;
const rolesOf = (files) =>
  Object.fromEntries(
    graphOf(files)
      .texts()
      .map(({ document, role }) => [document.path, role]),
  );
const skill = (body) => withFrontMatter("name: s\ndescription: Ships", body);
const HIDDEN = "A\u202Eb.\n";

test.each([
  ["Tax: `docs/agents/tax.md`.", "docs/agents/tax.md"],
  ["The details are in docs/agents/.", "docs/agents/tax.md"],
  ["The details are in `docs/agents/*.md`.", "docs/agents/tax.md"],
  ["See [the map](.agents/references/README.md#top).", ".agents/references/README.md"],
  ["Before you change tax, read [this](./docs/tax%20rules.md).", "docs/tax rules.md"],
  ["\uFEFFAntes de empezar, leé docs/guía.md.\r\n", "docs/guía.md"],
  ["Read these first:\n\n- docs/a.md\n- docs/tax.md", "docs/tax.md"],
  ["Before you change tax, read\ndocs/tax.md.", "docs/tax.md"],
  ["Follow STYLE.md.", "STYLE.md"],
])("%j points to a detail file", (text, file) => {
  expect(rolesOf({ "CLAUDE.md": text, [file]: "A.\n" })).toEqual({ "CLAUDE.md": "instructions", [file]: "detail" });
});

test.each([
  ["See [tax](docs/tax.md).", "docs/tax.md"],
  ["Read the code. Then update docs/tax.md.", "docs/tax.md"],
  ["Do not read docs/tax.md.", "docs/tax.md"],
  ["Read these:\n\n- docs/a.md\n\nOther files:\n\n- docs/tax.md", "docs/tax.md"],
  ["Read README.md first.", "README.md"],
  ["Read CHANGELOG.md first.", "CHANGELOG.md"],
  ["Read docs/adr/1-tax.md first.", "docs/adr/1-tax.md"],
  ["Read test/fixtures/a.md.", "test/fixtures/a.md"],
  ["Read https://example.com/docs/agents/tax.md.", "docs/agents/tax.md"],
  ["Nothing names it.", "docs/agents/tax.md"],
])("%j does not", (text, file) => {
  expect(rolesOf({ "CLAUDE.md": text, [file]: "A.\n" })).toEqual({ "CLAUDE.md": "instructions" });
});

test("a manual that happens to lie in docs/agents is not taken for instructions", () => {
  const files = { "docs/CLAUDE.md": "Keep `agents/index.md` sorted.\n", "docs/agents/index.md": "A.\n" };
  expect(rolesOf(files)).toEqual({ "docs/CLAUDE.md": "instructions" });
});

test("pointers are followed from file to file, once, for each agent that gets the first", () => {
  const graph = graphOf({
    "AGENTS.md": "Read docs/agents/index.md.\n",
    "docs/agents/index.md": "- [Tax](tax.md)\n",
    "docs/agents/tax.md": "Back to [the index](index.md).\n",
  });
  expect(
    graph.loadsAt("docs/agents/tax.md").map(({ agent, when, parent }) => [agent.id, when, parent.document.path]),
  ).toEqual(["claude", "codex"].map((id) => [id, "told-to-read", "docs/agents/index.md"]));
});

test("a skill's references are details, and a plugin's texts are told apart", () => {
  expect(
    rolesOf({
      ".claude/skills/s/SKILL.md": skill("See ${CLAUDE_SKILL_DIR}/forms.md.\n"),
      ".claude/skills/s/forms.md": "More in references/a.md.\n",
      ".claude/skills/s/references/a.md": "A.\n",
      ".claude/skills/s/unnamed.md": "A.\n",
      ...plugin(),
      "p/skills/s/SKILL.md": skill("See references/. Read docs/guide.md.\n"),
      "p/skills/s/references/a.md": "A.\n",
      "docs/guide.md": "A.\n",
    }),
  ).toEqual({
    ".claude/skills/s/SKILL.md": "definition",
    ".claude/skills/s/forms.md": "detail",
    ".claude/skills/s/references/a.md": "detail",
    "p/skills/s/SKILL.md": "plugin",
    "p/skills/s/references/a.md": "plugin",
  });
});

test("a detail file is checked for hidden text, and not for its size or for contradictions", () => {
  const rulesIn = (text) => rulesOf({ "CLAUDE.md": "Always use pnpm.\n\nRead docs/a.md.\n", "docs/a.md": text });
  expect(rulesIn(HIDDEN)).toEqual(["hidden-text"]);
  expect(rulesIn(`<!-- agents-lint-disable-next-line hidden-text -->\n${HIDDEN}`)).toEqual([]);
  expect(rulesIn(`Never use pnpm.\n\n${notes(4000)}`)).toEqual([]);
});

test("a hook's script is checked for hidden text, whatever its encoding, unless it is compiled", () => {
  const rulesIn = (script) =>
    rulesOf({ ...settings(hook({ command: 'sh "$CLAUDE_PROJECT_DIR/a.sh"' })), "a.sh": script });
  expect(rulesIn(`# ${HIDDEN}`)).toEqual(["hidden-text"]);
  expect(rulesIn(`# agents-lint-disable-next-line hidden-text\n# ${HIDDEN}`)).toEqual([]);
  expect(rulesIn(Buffer.from("# Usá pnpm.\n", "latin1"))).toEqual([]);
  expect(rulesIn(`\0${HIDDEN}`)).toEqual([]);
});

test.each([
  ["claude", { "CLAUDE.md": "Hi.\n", ".claude/commands/c.md": withFrontMatter("description: Prints the report") }],
  ["gemini", { "GEMINI.md": "<!-- Sent. -->\n@a.md\n", "a.md": "Ids are strings.\n" }],
  ["cursor", { ".cursorrules": "Hi.\n", ".cursor/rules/a.mdc": withFrontMatter("alwaysApply: true") }],
  ["copilot", { ".github/copilot-instructions.md": "Ids are strings.\n" }],
])("`context`, the summary and the budget give one figure for %s", (agent, files) => {
  const repo = repository(files);
  const { startup } = JSON.parse(repo.lint("context", "--agent", agent, "--format", "json").stdout).totals;
  expect(repo.lint("--format", "markdown").stdout).toContain(`\n${startup} estimated tokens load at every start`);
  expect(
    testerOf("startup-budget").messages(files, { rules: { "startup-budget": ["warning", { maxTokens: 1 }] } }),
  ).toEqual([expect.stringMatching(`^${startup} estimated tokens`)]);
});

test("`context` says when each of Cursor's rules loads", () => {
  const repo = repository({
    ".cursor/rules/api.mdc": withFrontMatter("globs: api/**"),
    ".cursor/rules/tax.mdc": withFrontMatter("description: Tax"),
    "web/AGENTS.md": "A.\n",
  });
  const { stdout } = repo.lint("context", "--agent", "cursor", "--read", "api/a.ts");
  expect(stdout).toMatch(/Added on reading api\/a\.ts\n.*api\.mdc +on reading a file matching api\/\*\*/);
  expect(stdout).toMatch(/tax\.mdc +when the agent or the user picks it/);
  expect(stdout).toMatch(/web\/AGENTS\.md +on reading a file in web\//);
});

test("a detail file that is not UTF-8 does not block", () => {
  const files = { "CLAUDE.md": "Read docs/a.md.\n", "docs/a.md": Buffer.from("Usá pnpm.\n", "latin1") };
  expect(testerOf("encoding").findings(files)).toMatchObject([{ file: "docs/a.md", severity: "warning" }]);
});
