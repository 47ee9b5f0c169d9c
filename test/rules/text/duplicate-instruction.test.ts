import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, places, severities } = testerOf("duplicate-instruction");

const ORDER = "- Ejecutá los tests antes de cada commit.\n";

test("sees through case, accents, markup and wrapping", () => {
  const files = { "CLAUDE.md": ORDER, "api/CLAUDE.md": "# API\n\n- **ejecuta** los tests antes\n  de cada commit\n" };
  expect(findings(files)).toMatchObject([
    { file: "api/CLAUDE.md", line: 3, related: [{ file: "CLAUDE.md", line: 1, column: 3 }] },
  ]);
});

test("gives one finding for a pair of files", () => {
  const text = `${ORDER}- Never edit the generated client.\n`;
  expect(findings({ "CLAUDE.md": text, "api/CLAUDE.md": text })).toMatchObject([
    { column: 3, message: expect.stringContaining("and 1 more passage are already in CLAUDE.md") },
  ]);
});

test("reports a repetition in one file only under one heading", () => {
  expect(places({ "CLAUDE.md": ORDER + ORDER })).toEqual(["CLAUDE.md:2:3-42"]);
  expect(places({ "CLAUDE.md": `## Billing\n\n${ORDER}\n## Shipping\n\n${ORDER}` })).toEqual([]);
});

test("accepts copies in sibling folders", () => {
  expect(places({ "web/CLAUDE.md": ORDER, "api/CLAUDE.md": ORDER })).toEqual([]);
});

const STORY =
  "The billing service is the owner of all invoices, and the shipping service is a reader of them through the nightly export of the ledger.";

test.each([
  ["a paragraph", STORY, 1],
  ["a quoted credit", `> ${STORY}`, 0],
  ["a link", `- [The billing guide](https://example.com/${"billing/".repeat(15)})`, 0],
  ["a list of commands", `\`\`\`sh\n${"make billing-ledger-export\n".repeat(6)}\`\`\``, 1],
  ["the opening of a code example", `\`\`\`ts\n${'import { ledger } from "billing";\n'.repeat(6)}\`\`\``, 0],
])("tells whether a second copy of %s is worth a warning", (_, text, expected) => {
  expect(places({ "CLAUDE.md": `${text}\n`, "api/CLAUDE.md": `${text}\n` })).toHaveLength(expected);
});

test.each([
  ["Always compare values with `==`.", "Always compare values with `===`."],
  ["Write new modules in C++.", "Write new modules in C#."],
  ["Mark a finished task with ✅.", "Mark a finished task with 🏁."],
  [`\`\`\`\n${"├── plants.csv\n".repeat(12)}\`\`\``, `\`\`\`\n${"+-- plants.csv\n".repeat(12)}\`\`\``],
])("texts that differ in their symbols are different (%#)", (first, second) => {
  expect(findings({ "CLAUDE.md": first, "api/CLAUDE.md": first })).toHaveLength(1);
  expect(findings({ "CLAUDE.md": first, "api/CLAUDE.md": second })).toEqual([]);
});

test("a short repetition is advice, unless the change adds it", () => {
  const twice = (text) => ({ "CLAUDE.md": text, "api/CLAUDE.md": text });
  const short = twice("- Run the tests before every commit.\n");
  expect(severities(short)).toEqual(["advice"]);
  expect(testerOf("duplicate-instruction", { before: {} }).severities(short)).toEqual(["warning"]);
  expect(severities(twice("The ledger is the source of every price. ".repeat(20)))).toEqual(["warning"]);
});
