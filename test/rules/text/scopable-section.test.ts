import { expect, test } from "vitest";
import { notes, testerOf } from "../../support/memory.ts";

const { findings, places } = testerOf("scopable-section");

const CODE = { "api/a.py": "", "api/b.py": "", "api/c.py": "", "web/a.ts": "", "web/b.ts": "" };
const section = (heading, body = notes(5)) => `# Shop\n\n## ${heading}\n\n${body}`;

test.each([
  [section("Handlers en `api/`"), '["api/**"]'],
  [section("Web"), '["web/**"]'],
  [section("Python"), "*.py"],
  [section("Orders", `${notes(2)}- \`api/a.py\`\n- \`api/b.py\`\n- \`api/c.py\`\n`), '["api/**"]'],
])("gives the paths for %j", (text, paths) => {
  expect(findings({ "CLAUDE.md": text, ...CODE })).toMatchObject([{ line: 3, help: expect.stringContaining(paths) }]);
});

test.each([
  ["a short section", { "CLAUDE.md": section("Web", notes(2)) }],
  ["a language that the project lacks", { "CLAUDE.md": section("Rust") }],
  ["a file that loads on demand", { "web/CLAUDE.md": section("Web") }],
  ["a file that AGENTS.md links to", { "CLAUDE.md": section("Web"), "AGENTS.md": { link: "CLAUDE.md" } }],
  ["AGENTS.md", { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": section("Web") }],
])("accepts %s", (_, files) => expect(places({ ...files, ...CODE })).toEqual([]));

test.each([
  [{ "CLAUDE.md": section("Web") }, "CLAUDE.md --section Web --rule web --paths 'web/**'"],
  [
    { "CLAUDE.md": section("Web"), ".claude/rules/web.md": "" },
    "CLAUDE.md --section Web --rule web-2 --paths 'web/**'",
  ],
  [{ "CLAUDE.md": section("Web", notes(200)) }, "CLAUDE.md --section Web --doc docs/agents/"],
  [{ "CLAUDE.local.md": section("Web") }, "CLAUDE.local.md --section Web --doc docs/agents/"],
])("ends with the command that suits (%#)", (files, command) => {
  expect(findings({ ...files, ...CODE })[0].help.split(": agents-lint extract ")[1]).toBe(command);
});

test.each([
  ["Test layout", notes(8), 1],
  ["Build & Test", notes(8), 0],
  ["Comandos de test", notes(8), 0],
  ["Test", `\`\`\`sh\n${"make verify-everything\n".repeat(8)}\`\`\`\n`, 0],
])("a folder's name in the heading %j", (title, text, expected) => {
  expect(findings({ "CLAUDE.md": `# Atlas\n\n## ${title}\n\n${text}`, "test/a.c": "", "lib/a.c": "" })).toHaveLength(
    expected,
  );
});

test.each([
  ["a ban on running something", "CLAUDE.md", "- Never deploy from your machine.\n", "line 10"],
  ["a subsection that insists", "CLAUDE.md", "\n### Critical\n\n- The cache is shared.\n", "line 11"],
  ["any ban, if the text goes to a detail file", "CLAUDE.local.md", "- Never use inline styles.\n", "line 10"],
])("gives no command for a section with %s", (_, file, ban, line) => {
  const [{ help }] = findings({ [file]: section("Web", notes(5) + ban), ...CODE });
  expect(help).toContain(`keep the bans and duties on ${line} in this file`);
  expect(help).not.toContain("agents-lint extract");
});

test("a ban on how to edit the files moves with them to a rule", () => {
  const text = section("Web", `${notes(5)}- Never use inline styles.\n`);
  expect(findings({ "CLAUDE.md": text, ...CODE })[0].help).toContain(": agents-lint extract ");
});

test("a section of rules is not sent to a detail file", () => {
  expect(places({ "CLAUDE.md": section("Rules for `web/`"), ...CODE })).toHaveLength(1);
  expect(places({ "CLAUDE.local.md": section("Rules for `web/`"), ...CODE })).toEqual([]);
});
