import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const { fixed, places } = testerOf("import-ignored");

const targets = {
  "a.md": "A.",
  "b.json": "{}",
  "índice.md": "I.",
  "c d.md": "C.",
  "docs/e.md": "E.",
  "f.mdc": "F.",
  "pkg/__init__.py": "x",
};

test.each([
  ["(@a.md)", "1:2-7", "( @a.md)"],
  ["ver:@a.md", "1:5-10", "ver: @a.md"],
  ["@a.md's rules", "1:1-6", "@a.md 's rules"],
  ["See @b.json, then", "1:5-12", "See @b.json , then"],
  ["@índice.md", "1:1-11", "@./índice.md"],
  ["@c d.md", "1:1-8", "@c\\ d.md"],
  ["@docs\\e.md", "1:1-11", "@docs/e.md"],
  ["@pkg/__init__.py", "1:1-17", undefined],
  ["<rules>\n@a.md\n</rules>", "2:1-6", undefined],
  ["@f.mdc", "1:1-7", undefined],
  ["See @docs/ too", "1:5-11", undefined],
  ["@docs/*.md", "1:1-11", undefined],
])("reports %j", async (text, place, mended) => {
  const files = { "CLAUDE.md": text, ...targets };
  expect(places(files)).toEqual([`CLAUDE.md:${place}`]);
  expect(rulesOf(files)).toEqual(["import-ignored"]);
  expect((await fixed(files))["CLAUDE.md"]).toBe(mended ?? text);
});

test.each(["`@a.md`", "\\@a.md", "me@a.md", "<!-- @a.md -->", "Ask @docs about it", "@a.md and (@a.md)"])(
  "accepts %j",
  (text) => {
    expect(rulesOf({ "CLAUDE.md": text, ...targets })).toEqual([]);
  },
);

test.each(["x".repeat(10_001), "// @generated\n{}"])("does not import a large or generated file (%#)", (text) => {
  expect(testerOf("import-ignored").findings({ "CLAUDE.md": "The routes (@a.json).", "a.json": text })).toMatchObject([
    { fix: undefined, help: expect.stringContaining("remove the `@`") },
  ]);
});

test.each(["Read it only when needed (@a.md).\n", "Léelo cuando haga falta (@a.md).\n"])(
  "does not import for %j",
  async (text) => {
    const files = { "CLAUDE.md": text, "a.md": "A.\n" };
    expect([places(files).length, await fixed(files)]).toEqual([1, files]);
  },
);
