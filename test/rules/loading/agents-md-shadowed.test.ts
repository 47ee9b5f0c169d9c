import { expect, test } from "vitest";
import { notes, rulesOf, testerOf } from "../../support/memory.ts";

const { fixed, places, severities } = testerOf("agents-md-shadowed");

const agents = "# Shop\n\nPrices are in cents.\n";

test("reports each folder's CLAUDE file", () => {
  expect(places({ "api/CLAUDE.md": "Lee AGENTS.md.\n", "api/AGENTS.md": agents })).toEqual(["api/CLAUDE.md:1:1-1"]);
});

test.each([
  ["an indirect import", { "CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../AGENTS.md\n", "AGENTS.md": agents }],
  ["a link the other way", { "CLAUDE.md": agents, "AGENTS.md": { link: "CLAUDE.md" } }],
  [
    "a copy under another heading",
    { "CLAUDE.md": agents.replace("Shop", "CLAUDE.md").replaceAll("\n", "\r\n"), "AGENTS.md": agents },
  ],
  ["a pointer", { "CLAUDE.md": agents, "AGENTS.md": "# Agentes\n\nLee [CLAUDE.md](CLAUDE.md) antes de empezar.\n" }],
])("accepts %s", (_, files) => expect(places(files)).toEqual([]));

test("does not take a file that names CLAUDE.md in passing for a pointer", () => {
  expect(places({ "CLAUDE.md": agents, "AGENTS.md": `See also CLAUDE.md.\n\n${notes(30)}` })).toHaveLength(1);
});

test("leaves a broken import of it to import-missing", () => {
  expect(rulesOf({ ".claude/CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": agents })).toEqual(["import-missing"]);
});

test("adds the import after the mark and the front matter, with the file's line ends", async () => {
  const files = { ".claude/CLAUDE.md": "\uFEFF---\r\na: b\r\n---\r\nText.\r\n", "AGENTS.md": agents };
  expect((await fixed(files))[".claude/CLAUDE.md"]).toBe("\uFEFF---\r\na: b\r\n---\r\n@../AGENTS.md\r\n\r\nText.\r\n");
});

test.each([
  ["Answer briefly.\n", "error"],
  ["The client has its own api/AGENTS.md.\n", "error"],
  ["<!-- See AGENTS.md -->\nAnswer briefly.\n", "error"],
  ["See [the guide](./AGENTS.md).\n", "warning"],
  ["Lee AGENTS.md.\n", "warning"],
  [`Before a release, read \`AGENTS.md\`.\n\n${notes(80)}`, "advice"],
])("the severity depends on whether the file is named (%#)", (text, severity) => {
  expect(severities({ "CLAUDE.md": text, "AGENTS.md": "Prices are in cents.\n" })).toEqual([severity]);
});

test.each([
  ["kept out on purpose", "Do not read AGENTS.md up front.\n", agents, "advice"],
  ["kept out in Spanish", "Consulta AGENTS.md solo cuando lo necesites.\n", agents, "advice"],
  ["a generated registry", "Be brief.\n", `> Auto-generated.\n\n${"| a | b |\n".repeat(9)}`, "error"],
  ["too long", "Be brief.\n", notes(201), "error"],
])("does not import an AGENTS.md that is %s", async (_, claude, text, severity) => {
  const files = { "CLAUDE.md": claude, "AGENTS.md": text };
  expect([await fixed(files), severities(files)]).toEqual([files, [severity]]);
});
