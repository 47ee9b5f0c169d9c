import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("import-cycle");

test("stands on the import that closes the cycle", () => {
  expect(places({ "CLAUDE.md": "@a.md\n", "a.md": "@b.md\n", "b.md": "See @a.md\n" })).toEqual(["b.md:1:5-10"]);
});

test("reports a cycle once, from whichever side it is entered", () => {
  expect(
    places({ "x/CLAUDE.md": "@../a.md\n", "y/CLAUDE.md": "@../b.md\n", "a.md": "@b.md\n", "b.md": "@a.md\n" }),
  ).toHaveLength(1);
});

test("accepts two ways to one file", () => {
  expect(places({ "CLAUDE.md": "@a.md @b.md\n", "a.md": "@c.md\n", "b.md": "@c.md\n", "c.md": "C.\n" })).toEqual([]);
});
