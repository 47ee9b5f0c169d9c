import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("import-external");

test("reports relative and absolute ways out, and links", () => {
  const files = { "CLAUDE.md": "@../a.md\n@/home/me/b.md\n@c.md\n", "c.md": { link: "../c.md" } };
  expect(places(files)).toEqual(["CLAUDE.md:1:1-9", "CLAUDE.md:2:1-15", "CLAUDE.md:3:1-6"]);
});

test("accepts personal imports and aliases", () => {
  expect(places({ "CLAUDE.md": "@~/a.md and @/components/ui\n", "CLAUDE.local.md": "@../a.md\n" })).toEqual([]);
});
