import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { places } = testerOf("import-defeats-scope");

const scoped = (body) => withFrontMatter('paths: "*.ts"', body);

test("reports the import in a scoped rule, not those further down", () => {
  expect(places({ ".claude/rules/a.md": scoped("See @../../b.md"), "b.md": "@c.md", "c.md": "C." })).toEqual([
    ".claude/rules/a.md:4:5-16",
  ]);
});

test("reports the import of a scoped rule", () => {
  expect(places({ "CLAUDE.md": "@.claude/rules/a.md", ".claude/rules/a.md": scoped("A.") })).toEqual([
    "CLAUDE.md:1:1-20",
  ]);
});

test("accepts a target that is scoped itself, or loads at start anyway", () => {
  expect(places({ ".claude/rules/a.md": scoped("@../../b.md"), "b.md": scoped("B.") })).toEqual([]);
  expect(places({ ".claude/rules/a.md": scoped("@../../b.md"), "b.md": "B.", "CLAUDE.local.md": "@b.md" })).toEqual([]);
  expect(places({ ".claude/rules/a.md": scoped("@b.md"), ".claude/rules/b.md": "B." })).toEqual([]);
  expect(places({ ".claude/rules/a.md": scoped("@../../AGENTS.md"), "AGENTS.md": "B." })).toEqual([]);
});
