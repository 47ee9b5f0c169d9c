import { expect, test } from "vitest";
import { notes, testerOf, withFrontMatter } from "../../support/memory.ts";

const { places } = testerOf("skill-length");

test("counts the lines after the front matter", () => {
  const files = (lines) => ({ ".claude/skills/s/SKILL.md": withFrontMatter("description: d", notes(lines)) });
  expect(places(files(500))).toEqual([]);
  expect(places(files(501))).toEqual([".claude/skills/s/SKILL.md:504:1-12"]);
});
