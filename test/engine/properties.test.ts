import fc from "fast-check";
import { expect, test } from "vitest";
import { markdownOf } from "../../src/agents/claude/memory-file.ts";
import { introduced } from "../../src/engine/compare.ts";
import { documentOf, findingsOf, fixedFiles } from "../support/memory.ts";

const RUNS = { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

const textOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((chosen) => chosen.join(""));
const markdown = textOf([
  ...[
    "\n",
    "\n",
    "\n\n",
    " ",
    " ",
    "  ",
    "\t",
    "- ",
    "1. ",
    "> ",
    "# ",
    "---",
    "```",
    "`",
    "**",
    "_",
    "[",
    "](x)",
    "(",
    ")",
    "\\",
    "<b>",
    "<!--",
    "-->",
    "é🙂",
  ],
  ...[
    "@",
    "@a.md",
    "@A.md",
    "@gone.md",
    "@docs/b.md",
    "@c.json",
    "Use tabs.",
    "Never use tabs.",
    "<!-- agents-lint-disable-next-line import-missing -->",
  ],
]);
const yaml = textOf([
  ...[
    "\n",
    "\n",
    " ",
    "\n  - ",
    "\t",
    ",",
    ", ",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    '"',
    "'",
    "*",
    "&",
    "!",
    "#",
    ":",
    "|",
    "\\",
    "---",
    "é",
  ],
  ...[
    "\npaths: ",
    "\nglobs: ",
    "\ntools: ",
    "\nname: a",
    "\ndescription: ",
    "Task",
    "bash",
    "./src/**",
    "**/*.ts",
    "src/[a]",
  ],
]);
const definition = fc
  .tuple(fc.constantFrom("", "", "", "\n", "# T\n"), yaml, markdown)
  .map(([lead, front, body]) => `${lead}---\n${front}\n---\n${body}`);
const project = fc.record({
  "CLAUDE.md": markdown,
  "a.md": markdown,
  ".claude/rules/r.md": definition,
  ".claude/agents/s.md": definition,
});
const complete = (files) => ({ "docs/b.md": "B.\n", "c.json": "{}", "src/a.ts": "", ...files });

test("every finding lies inside its file", () => {
  fc.assert(
    fc.property(project, (files) => {
      for (const { file, line, column, endLine, endColumn } of findingsOf(complete(files))) {
        const lines = files[file].split("\n");
        expect(column).toBeLessThanOrEqual(lines[line - 1].length + 1);
        expect(endColumn).toBeLessThanOrEqual(lines[endLine - 1].length + 1);
        expect(endLine > line || (endLine === line && endColumn >= column)).toBe(true);
      }
    }),
    RUNS,
  );
});

test("CRLF and a byte order mark change no finding", () => {
  const summary = (files) =>
    findingsOf(complete(files)).map(({ rule, file, line, column, fix }) => [rule, file, line, column, fix?.safety]);
  fc.assert(
    fc.property(project, (files) => {
      const saved = Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
      expect(summary(Object.fromEntries(saved))).toEqual(summary(files));
    }),
    RUNS,
  );
});

test("fixes settle in one run", async () => {
  await fc.assert(
    fc.asyncProperty(project, fc.boolean(), async (files, unsafe) => {
      const once = await fixedFiles(complete(files), { unsafe });
      expect(await fixedFiles(once, { unsafe })).toEqual(once);
    }),
    RUNS,
  );
});

test("moving lines introduces nothing", () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const findings = (lead) => findingsOf(complete({ "CLAUDE.md": `${lead}Text.\n\n${text}`, "a.md": "A." }));
      expect(introduced(findings(""), findings("More.\n\n"))).toEqual([]);
    }),
    RUNS,
  );
});

test("a paragraph's span holds its words", () => {
  const visible = (text) => text.replace(/[\s>]/g, "");
  fc.assert(
    fc.property(markdown, (text) => {
      const document = documentOf(text);
      for (const block of markdownOf(document).blocks.filter(({ kind }) => kind === "paragraph")) {
        expect(visible(document.slice(block.span))).toBe(visible(block.text));
      }
    }),
    RUNS,
  );
});
