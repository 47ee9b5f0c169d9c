import { expect, test } from "vitest";
import { findingsOf, skill, testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const { severities, fixed } = testerOf("stale-count");
const skills = (names) => Object.assign({}, ...[...names].map((name) => skill("description: Does a job", name)));
const packages = Object.fromEntries([..."abcd"].map((name) => [`packages/${name}/package.json`, "{}"]));

test.each([
  ["`.claude/skills` has 3 skills.", ["warning"]],
  ["A monorepo with 3 packages.", ["warning"]],
  ["Tenemos 3 habilidades.", ["advice"]],
  ["| Kind | Total |\n|---|---|\n| Skills | 5 |", ["advice"]],
  ["We have 4 skills and 4 packages.", []],
  ["Load up to 3 skills.", []],
  ["There are ~5 skills.", []],
  ["The survey covered 900 skills.", []],
  ["## Services (2)\n\n- a\n- b\n- c", ["warning"]],
  ["## Services (2)\n\n| Name |\n|---|\n| a |\n| b |\n| c |", ["warning"]],
  ["## Services (3)\n\n- a, b\n- c", []],
  ["## Services (2)\n\n- a\n  - b\n- c", []],
  ["## Set-up (2 minutes)\n\n- a\n- b\n- c", []],
])("%s", (text, expected) =>
  expect(severities({ "CLAUDE.md": text, ...skills("abcd"), ...packages })).toEqual(expected),
);

test("the fix writes the real number", async () => {
  const files = await fixed({
    "CLAUDE.md": "A monorepo with 3 packages.\r\n\r\n## Apps (3)\r\n\r\n- a\r\n- b\r\n",
    ...packages,
  });
  expect(files["CLAUDE.md"]).toBe("A monorepo with 4 packages.\r\n\r\n## Apps (2)\r\n\r\n- a\r\n- b\r\n");
});

test("a count that was right is a warning, at the change and afterwards", () => {
  const before = { "CLAUDE.md": "We have 2 skills.\n", ...skills("ab") };
  expect(findingsOf({ ...before, ...skills("c") }, {}, { before })).toMatchObject([
    { rule: "reference-removed", severity: "warning" },
  ]);
  expect(repository(before).commit(skills("cdef")).found()).toEqual(["stale-count CLAUDE.md:1"]);
});
