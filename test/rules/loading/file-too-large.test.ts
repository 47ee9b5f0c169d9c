import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const { places } = testerOf("file-too-large");

test("reports one byte over 4 MiB, and nothing else about that file", () => {
  expect(places({ "CLAUDE.md": "x".repeat(4 * 2 ** 20) })).toEqual([]);
  expect(rulesOf({ "CLAUDE.md": "x".repeat(4 * 2 ** 20 + 1) })).toEqual(["file-too-large"]);
});
