import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markdownOf } from "../../src/syntax/body.ts";
import { applyEdits } from "../../src/syntax/span.ts";
import { complete, markdown, PROJECTS, runs } from "../support/arbitraries.ts";
import { documentOf, findingsOf, fixedFiles } from "../support/memory.ts";

const RUNS = runs(120);

describe.each(Object.entries(PROJECTS))("%s", (_, project) => {
  test("no input crashes a parser, and every finding and edit lies inside its file", () => {
    fc.assert(
      fc.property(project, (files) => {
        for (const { file, line, column, endLine, endColumn, related, fix } of findingsOf(complete(files))) {
          const lengthOf = (path, number) => complete(files)[path].split("\n")[number - 1].length;
          expect(column).toBeLessThanOrEqual(lengthOf(file, line) + 1);
          expect(endColumn).toBeLessThanOrEqual(lengthOf(file, endLine) + 1);
          expect(endLine > line || (endLine === line && endColumn >= column)).toBe(true);
          for (const place of related) expect(place.column).toBeLessThanOrEqual(lengthOf(place.file, place.line) + 1);
          for (const edit of fix?.edits ?? [])
            expect(edit.start <= edit.end && edit.end <= (files[edit.file] ?? "").length).toBe(true);
        }
      }),
      RUNS,
    );
  });

  test("CRLF and a byte order mark change no finding", () => {
    // Codex counts bytes. Gemini CLI takes no import right after the mark, and its finding says so.
    const summary = (files) =>
      findingsOf(complete(files), { rules: { "codex-budget": "off" } }).map(({ rule, file, line, column, fix }) => [
        rule,
        file,
        line,
        column,
        fix?.safety,
      ]);
    fc.assert(
      fc.property(project, (files) => {
        const saved = Object.entries(files).map(([file, text]) => [file, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
        fc.pre(!files["GEMINI.md"]?.startsWith("@"));
        expect(summary(Object.fromEntries(saved))).toEqual(summary(files));
      }),
      RUNS,
    );
  });

  test("fixes settle in one run, and change only files that a fix names", async () => {
    await fc.assert(
      fc.asyncProperty(project, fc.boolean(), async (files, unsafe) => {
        const once = await fixedFiles(complete(files), { unsafe });
        expect(await fixedFiles(once, { unsafe })).toEqual(once);
        const fixes = findingsOf(complete(files)).flatMap(({ fix }) =>
          fix && (unsafe || fix.safety === "safe") ? [fix] : [],
        );
        if (!fixes.length) expect(once).toEqual(complete(files));
      }),
      RUNS,
    );
  });

  test("a lone fix changes nothing outside its spans", async () => {
    await fc.assert(
      fc.asyncProperty(project, async (files) => {
        const fixable = (project) => findingsOf(project).filter(({ fix }) => fix);
        const findings = fixable(complete(files));
        for (const { rule, file, fix } of findings) {
          if (
            findings.some((other) => other.rule === rule && other.fix !== fix) ||
            fix.edits.some((edit) => edit.file !== file)
          )
            continue;
          const expected = complete({ ...files, [file]: applyEdits(files[file], fix.edits) });
          // Unless it uncovers the next.
          if (fixable(expected).every((next) => next.rule !== rule))
            expect(await fixedFiles(complete(files), { unsafe: true, only: rule })).toEqual(expected);
        }
      }),
      runs(60),
    );
  });
});

test("moving lines introduces nothing", () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const files = (lead) => complete({ "CLAUDE.md": `${lead}Text.\n\n${text}`, "a.md": "A." });
      expect(findingsOf(files("More.\n\n"), {}, { before: files("") })).toEqual([]);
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
