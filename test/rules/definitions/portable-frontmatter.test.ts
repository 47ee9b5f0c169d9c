import { expect, test } from "vitest";
import { skill, testerOf, withFrontMatter } from "../../support/memory.ts";

const { fixed, places, severities } = testerOf("portable-frontmatter");

test("quotes what must be, so that every parser reads what the client did", async () => {
  const before = skill('description: Use when: asked "ñ"\r\nallowed-tools: Bash(git *)\r\nwhen_to_use: For issue #1\r');
  expect(places(before)).toEqual([".claude/skills/s/SKILL.md:2:14-33"]);
  expect(await fixed(before)).toEqual(
    skill('description: "Use when: asked \\"ñ\\""\r\nallowed-tools: Bash(git *)\r\nwhen_to_use: "For issue #1"\r'),
  );
});

test("a key that is given twice", () =>
  expect(places(skill("name: a\nname: s"))).toEqual([".claude/skills/s/SKILL.md:3:1-5"]));

test("a command's argument-hint, and front matter that is lost anyway", () => {
  expect(
    places({ ".claude/commands/a.md": "---\nargument-hint: [a] [b]\n---\n", ...skill("description: a: b\n- c") }),
  ).toEqual([]);
});

test("is a warning only where another agent reads the file", () => {
  const text = withFrontMatter("name: s\ndescription: Use when: asked");
  expect(severities({ ".claude/agents/s.md": text })).toEqual(["advice"]);
  expect(severities({ ".agents/skills/s/SKILL.md": text, ".claude/skills": { link: "../.agents/skills" } })).toEqual([
    "warning",
  ]);
});
