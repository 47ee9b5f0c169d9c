import fc from "fast-check";
import { expect, test } from "vitest";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { completionsAt } from "../../src/hosts/lsp/completion.ts";
import { hoverAt } from "../../src/hosts/lsp/hover.ts";
import { offsetOf } from "../../src/hosts/lsp/places.ts";
import { projectOf } from "../../src/context/project.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { configOf } from "../support/memory.ts";

const FILES = [
  "CLAUDE.md",
  ".claude/agents/a.md",
  ".claude/rules/a.md",
  ".claude/settings.json",
  ".cursor/rules/a.mdc",
];
const PIECES = '---\n¦\n¦\n¦ ¦  - ¦tools: ¦hooks:¦Re¦(¦# A¦@¦@docs/a.md¦../¦😀¦`¦{¦}¦[¦"¦"hooks":¦<!--¦-->'.split("¦");

test("at any cursor in any text, a mark and CRLF change no hover or completion, and an edit ends at the cursor", () => {
  const config = configOf();
  const answers = (file, text, position) => {
    const project = projectOf(sourcesOf(memorySnapshot({ [file]: text, "docs/a.md": "A.\n" })), config);
    const offset = offsetOf(project.open(file), position);
    return { hover: hoverAt(project, file, offset)?.range, items: completionsAt(project, file, offset) };
  };
  const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((chosen) => chosen.join(""));
  const property = fc.property(
    fc.constantFrom(...FILES),
    fc.constantFrom("", "---\n", "{"),
    pieces,
    pieces,
    (file, opening, before, after) => {
      const lines = (opening + before).split("\n");
      const position = { line: lines.length - 1, character: lines.at(-1).length };
      const text = opening + before + after;
      const clean = answers(file, text, position);
      expect(answers(file, `\uFEFF${text.replaceAll("\n", "\r\n")}`, position)).toEqual(clean);
      const { start, end } = clean.items[0]?.textEdit.range ?? { start: position, end: position };
      expect([start.line, end]).toEqual([position.line, position]);
    },
  );
  fc.assert(property, { seed: 11, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) });
});
