import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, fixed, places } = testerOf("unused-suppression");

const fix = async (text) => (await fixed({ "CLAUDE.md": text }))["CLAUDE.md"];

test("removes only the rule that is of no use", async () => {
  const text = "<!-- agents-lint-disable-next-line import-cycle, import-missing -- why -->\n@gone.md\n";
  expect(places({ "CLAUDE.md": text })).toEqual(["CLAUDE.md:1:36-48"]);
  expect(await fix(text)).toBe(text.replace("import-cycle, ", ""));
});

test("removes the whole comment, and its line if it has one to itself", async () => {
  expect(await fix("\uFEFF<!-- agents-lint-disable max-lines, encoding -->\r\nText.\r\n")).toBe("\uFEFFText.\r\n");
  expect(await fix("Text.<!-- agents-lint-disable -->\n")).toBe("Text.\n");
  expect(await fix("---\r\n# agents-lint-disable encoding\r\na: b\r\n---\r\nText.")).toBe(
    "---\r\na: b\r\n---\r\nText.",
  );
});

test("names the nearest rule and keeps the comment", () => {
  expect(findings({ "CLAUDE.md": "<!-- agents-lint-disable max-line -->\nText.\n" })).toMatchObject([
    { help: "Did you mean max-lines?", fix: undefined },
  ]);
});

test("leaves a comment for a rule that is off", () => {
  expect(
    places({ "CLAUDE.md": "<!-- agents-lint-disable max-lines -->\nText.\n" }, { rules: { "max-lines": "off" } }),
  ).toEqual([]);
});
