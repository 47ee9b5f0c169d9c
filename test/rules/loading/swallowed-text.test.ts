import { expect, test } from "vitest";
import { rulesOf, testerOf } from "../../support/memory.ts";

const { places } = testerOf("swallowed-text");

test.each([
  ["prose between two rules", "---\nAlways run the tests.\n---\n", "CLAUDE.md:1:1-4"],
  ["prose that parses as YAML", "---\n\n# Shop\n\nNote: run the tests.\n\n---\nRest.\n", "CLAUDE.md:1:1-4"],
  ["prose up to a table", "---\n# Shop\nText.\n\n| a |\n|---|\n", "CLAUDE.md:1:1-4"],
  ["an unclosed fence", "Text.\n\n~~~sh\nls\n\n@a.md\n", "CLAUDE.md:3:1-4"],
  ["a fence closed with too few marks", "````\nls\n```\n@a.md\n", "CLAUDE.md:1:1-5"],
  ["an unclosed comment", "Text.\n\n<!-- old\n\n@a.md\n", "CLAUDE.md:3:1-5"],
])("reports %s", (_, text, place) => {
  expect(places({ "CLAUDE.md": text, "a.md": "A." })).toEqual([place]);
  expect(rulesOf({ "CLAUDE.md": text, "a.md": "A." })).toEqual(["swallowed-text"]);
});

test.each(["---\n# why\ntítulo: Tienda\n---\nText.\n", "---\nText.\n", "```\n@a.md\n```\n", "```py\n@app.route\n"])(
  "accepts %j",
  (text) => {
    expect(places({ "CLAUDE.md": text, "a.md": "A." })).toEqual([]);
  },
);
