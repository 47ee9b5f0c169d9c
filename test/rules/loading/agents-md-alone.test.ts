import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("agents-md-alone");

test("speaks once, of the root's file", () => {
  expect(places({ "AGENTS.md": "A.\n", "api/AGENTS.md": "B.\n" })).toEqual(["AGENTS.md:1:1-1"]);
  expect(places({ "AGENTS.md": "A.\n", "CLAUDE.md": { link: "AGENTS.md" } })).toEqual([]);
});
