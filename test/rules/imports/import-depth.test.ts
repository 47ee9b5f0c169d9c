import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, places } = testerOf("import-depth");

const chain = {
  "1.md": "@2.md\n",
  "2.md": "@3.md\n",
  "3.md": "@4.md\n",
  "4.md": "# Four\n\nSee @5.md now.\n",
  "5.md": "@6.md\n",
  "6.md": "Six.\n",
};

test("stands on hop 5 alone and shows the chain", () => {
  const files = { "CLAUDE.md": "Text.\n@1.md\n", ...chain };
  expect(places(files)).toEqual(["4.md:3:5-10"]);
  expect(findings(files)[0].related.map(({ file, line }) => `${file}:${line}`)).toEqual([
    "CLAUDE.md:2",
    "1.md:1",
    "2.md:1",
    "3.md:1",
  ]);
});

test("reports once however many files lead there", () => {
  expect(places({ "a/CLAUDE.md": "@../1.md\n", ".claude/rules/b.md": "@../../1.md\n", ...chain })).toHaveLength(1);
});

test("accepts a target that a later import loads", () => {
  expect(places({ "CLAUDE.md": "@1.md\n@5.md\n", ...chain })).toEqual([]);
});
