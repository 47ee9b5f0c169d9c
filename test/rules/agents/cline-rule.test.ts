import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places, messages, severities } = testerOf("cline-rule");

const RULE = ".clinerules/a.md";
const CODE = { "src/a.ts": "" };

test.each([
  ["globs: *.ts", "2:8-12", "drops this file: its front matter is not valid YAML"],
  ["a: 1\na: 2", "3:1-2", "it has `a` twice"],
  ['disabled: "false"', "2:1-9", "is not true or false"],
  ['paths: ["lib/**"]', "2:10-16", "no file matches `lib/**`"],
  ['paths: ["*.ts"]', "2:10-14", "top folder only"],
  ["paths: []", "2:1-6", "with every request"],
  ['globs: ["src/**"]', "2:1-6", "the key is `paths`"],
])("reports %j, however it is saved", (yaml, place, words) => {
  const text = withFrontMatter(yaml);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    expect(places({ ...CODE, [RULE]: saved })).toEqual([`${RULE}:${place}`]);
    expect(messages({ ...CODE, [RULE]: saved })[0]).toContain(words);
  }
});

test.each(['paths:\n  - "src/**"', "disabled: true", "paths: []\ndisabled: true", 'globs: ["**/*"]', "author: Ana"])(
  "accepts %j",
  (yaml) => {
    expect(messages({ ...CODE, [RULE]: withFrontMatter(yaml) })).toEqual([]);
  },
);

test("AGENTS.md is held to Cline's front matter only in a project that uses Cline", () => {
  const files = { "AGENTS.md": withFrontMatter("description: Use when: asked") };
  expect(messages(files)).toEqual([]);
  expect(findings({ ...files, [RULE]: "Text.\n" })).toMatchObject([{ file: "AGENTS.md" }]);
});

test("a skill that was written for another agent is only advice", () => {
  const skill = withFrontMatter("description: Use when: asked");
  expect(severities({ [RULE]: "Text.\n", ".claude/skills/a/SKILL.md": skill })).toEqual(["advice"]);
});

test("a subfolder is one piece of advice, and workflows, hooks and skills are no rules", () => {
  expect(severities({ ".clinerules/api/a.md": "A.\n", ".clinerules/api/b.md": "B.\n" })).toEqual(["advice"]);
  const skill = withFrontMatter("name: a\ndescription: d");
  const others = {
    ".clinerules/workflows/a.md": "A.\n",
    ".clinerules/hooks/README.md": "B.\n",
    ".clinerules/skills/a/SKILL.md": skill,
  };
  expect(messages(others)).toEqual([]);
});

test.each([
  [".clinerules.md", "Ids are strings.\n", "does not look for this name"],
  [".clinerules/a.mdc", "Ids are strings.\n", "must end in .md"],
  [".cline/skills/a/SKILL.md", withFrontMatter("description: Use when: asked"), "drops this skill"],
])("warns about %s", (file, text, words) => {
  expect(findings({ [file]: text })).toMatchObject([{ severity: "warning", message: expect.stringContaining(words) }]);
});
