import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("conflict-marker");
const CONFLICT = ["<<<<<<< HEAD", "One.", "=======", "Two.", ">>>>>>> other", ""].join("\n");

test.each(["CLAUDE.md", ".claude/agents/a.md", ".claude/settings.json", ".cursor/rules/a.mdc"])("%s", (file) => {
  expect(places({ [file]: `\n${CONFLICT}` })).toEqual([`${file}:2:1-13`]);
});

test("a byte order mark and CRLF change nothing, and one marker is enough", () => {
  expect(places({ "CLAUDE.md": `\uFEFF${CONFLICT.replaceAll("\n", "\r\n")}` })).toEqual(["CLAUDE.md:1:1-13"]);
  expect(places({ "CLAUDE.md": "Two.\n>>>>>>> other\n" })).toEqual(["CLAUDE.md:2:1-14"]);
});

test("an example and an underlined heading are no conflict", () => {
  expect(places({ "CLAUDE.md": `Merges\n=======\n\n~~~\n${CONFLICT}~~~\n` })).toEqual([]);
});
