import { expect, test } from "vitest";
import { plugin, rulesOf, skill, testerOf, withFrontMatter } from "../../support/memory.ts";

const { messages, places, severities } = testerOf("skill-schema");

test.each([
  ["description: a\nb c\n- d", "it is not valid YAML"],
  ["description: a --- b", "it ends early"],
  ["name:\u00a0s\ndescription: d", "non-breaking space"],
  ["description:\u00a0d", "non-breaking space"],
  ["name: s", "has no description"],
  ["description: [a, b]", "description is not text"],
  ["name: My Skill\ndescription: d", "only lower-case letters"],
  ["name: other\ndescription: d", "invoked as `/s`"],
  [`description: ${"a".repeat(1025)}`, "1,025 characters"],
])("%#: %2$s", (yaml, words) => expect(messages(skill(yaml))).toEqual([expect.stringContaining(words)]));

test("one cause is one finding", () => {
  expect(rulesOf(skill(`description: ${"a".repeat(1600)}`))).toEqual(["description-budget"]);
  expect(rulesOf(skill("Description: d"))).toEqual(["wrong-key"]);
  expect(places({ ".claude/skills/s/SKILL.md": `\n${withFrontMatter("description: d")}` })).toEqual([
    ".claude/skills/s/SKILL.md:2:1-4",
  ]);
});

test("a command that a skill hides", () => {
  expect(places({ ...skill("description: d"), ".claude/commands/s.md": "Go.\n" })).toEqual([
    ".claude/commands/s.md:1:1-4",
  ]);
});

test("what needs no description, a template, and another agent's skill", () => {
  const files = {
    ...skill("disable-model-invocation: true"),
    ...skill("name: TODO", "_template"),
    ...skill("name: revisión\ndescription: d\n# ---- mine ----\nphase: 1", "revisio\u0301n"),
    ...plugin(),
    "p/skills/a/SKILL.md": withFrontMatter("name: b\ndescription: d"),
    ".claude/commands/a.md": "Go.\n",
    ".cursor/skills/a/SKILL.md": "Text.\n",
  };
  expect(places(files)).toEqual([]);
});

test("the Agent Skills format matters as far as other agents read the skill", () => {
  const text = withFrontMatter(`name: s\ndescription: ${"Sorts rows. ".repeat(100)}`);
  const own = { ".claude/skills/s/SKILL.md": text };
  const shared = { ".agents/skills/s/SKILL.md": text, ".claude/skills": { link: "../.agents/skills" } };
  expect(severities(own, { agents: ["claude"] })).toEqual([]);
  expect(severities(own)).toEqual(["advice"]);
  expect(severities(shared)).toEqual(["warning"]);
});

test("what does no harm is advice", () => {
  expect(severities(skill("name: other\ndescription: d"))).toEqual(["advice"]);
  const beside = (text) => ({ ...skill("description: d", "ship"), ".claude/commands/ship.md": text });
  expect(severities(beside("Run the ship skill.\n"))).toEqual(["advice"]);
  expect(severities(beside("Tag the commit.\n"))).toEqual(["warning"]);
});

test.each(["SKILL.md", "pdf/SKILL.md", "skills/pdf/SKILL.md", "skills/office/pdf/SKILL.md"])(
  "a repository with only %s",
  (file) => {
    expect(testerOf("skill-schema").messages({ [file]: "Text.\n" })).toEqual([
      expect.stringContaining("no description"),
    ]);
  },
);
