import { stemmer } from "@orama/stemmers/english";
import fc from "fast-check";
import { expect, test } from "vitest";
import { english } from "../../src/prose/data/english.ts";
import lexiconIndex from "../../src/prose/index.precomputed.ts";
import { wordsOf } from "../../src/prose/lexicon.ts";
import { findingsOf } from "../support/memory.ts";

const RUNS = { seed: 11, numRuns: 300 };

test("has an index that survives the build's trip through JSON", () => {
  const index = lexiconIndex();
  expect(JSON.parse(JSON.stringify(index))).toStrictEqual(index);
});

test("skips the English stemmer only where it would change nothing", () => {
  const endings =
    "s ies ed eed ing y ational enci izer ation ator alism ful ness ic ance ant ement ent ou ion e ll d g t r n m";
  const word = fc.tuple(fc.stringMatching(/^[a-z]{1,8}$/), fc.constantFrom("", ...endings.split(" ")));
  fc.assert(
    fc.property(word, (parts) => english.stem(parts.join("")) === stemmer(parts.join(""))),
    { ...RUNS, numRuns: 3000 },
  );
});

test.each([
  ["Node v20.x, not 4xx", ["node", "20", ",", "not", "4xx"]],
  ["_Bold_ non-empty C# `a  b` <br>", ["bold", "non-empty", "c#", "a b", "<br>"]],
  ["Añadí größe и 日本語", ["anadi", "große", "и", "日本語"]],
  ["Use Go instead of it. Go to bed", ["use", "golang", "instead+of", "it", "go", "to", "bed"]],
])("cuts %s into words", (text, expected) => {
  expect(wordsOf(text).map((word) => word.text)).toEqual(expected);
});

test("reads a word in the language of its sentence", () => {
  const meaningsIn = (text) => wordsOf(text).map(({ meaning }) => meaning);
  expect(meaningsIn("Usa la red")).toContain("network");
  expect(meaningsIn("Use the red")).not.toContain("network");
});

test("reads any run of words, and reports only places inside the file", () => {
  const pieces = `never|no|don't|use|usa|sin|skip|prefer|over|instead of|and|or|if|it|the|not|tabs|npm|pnpm|Node|20|max|lines|\`a b\`|"a long quotation"|,|:|;|(|)|—|.|\n-|\n\n#|❌|constructor|__proto__`;
  const text = fc
    .array(fc.constantFrom(...pieces.split("|")), { maxLength: 30 })
    .map((words) => `${words.join(" ")}\n`);
  fc.assert(
    fc.property(text, (content) => {
      const lines = content.split("\n").length + 2;
      const conflicts = findingsOf({ "CLAUDE.md": `Use npm.\n\n${content}` }).filter(({ rule }) =>
        /contradiction/.test(rule),
      );
      for (const { line, related } of conflicts) expect(Math.max(line, related[0].line)).toBeLessThanOrEqual(lines);
    }),
    RUNS,
  );
});
