import { expect, test } from "vitest";
import { rulesOf, subagent, testerOf } from "../../support/memory.ts";

const { places } = testerOf("encoding");

test("points to the first character that is not UTF-8", () => {
  expect(places({ "CLAUDE.md": Buffer.from("Hola.\nUsá pnpm.\n", "latin1") })).toEqual(["CLAUDE.md:2:3-4"]);
});

test("reports UTF-16, with or without its mark, as the only fault", () => {
  for (const mark of ["", "\uFEFF"]) {
    expect(rulesOf({ ".claude/agents/a.md": Buffer.from(mark + subagent(""), "utf16le") })).toEqual(["encoding"]);
  }
});

test("accepts a byte order mark and a real replacement character", () => {
  expect(places({ "CLAUDE.md": "\uFEFFNever write \uFFFD.\r\n" })).toEqual([]);
});
