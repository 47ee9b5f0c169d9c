import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("cursor-rule");

const RULE = ".cursor/rules/a.mdc";
const CODE = {
  "src/a.ts": "",
  "src/b.ts": "",
  "app/(shop)/[id]/page.tsx": "",
  "README.md": "",
  ".gitignore": "dist\n",
};
const withRule = (yaml) => ({ ...CODE, [RULE]: withFrontMatter(yaml) });

test.each([
  ["globs: src/**\nalwaysApply: true", "2:1-6", "no effect"],
  ["globs: *.md, *.ts", "2:14-18", "top folder only"],
  ['globs: ["lib/**", "**/*.py"]', "2:10-16", "no file matches `lib/**` and `**/*.py`"],
  ["description: d\npaths:\n  - src/**", "3:1-6", "the key is `globs`"],
  ["always_apply: true", "2:1-13", "the key is `alwaysApply`"],
  ["alwaysApply: false", "1:1-1", "@-mentions"],
])("reports %j, however it is saved", (yaml, place, words) => {
  const text = withFrontMatter(yaml);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    expect(places({ ...CODE, [RULE]: saved })).toEqual([`${RULE}:${place}`]);
    expect(findings({ ...CODE, [RULE]: saved })[0].message).toContain(words);
  }
});

test.each([
  "globs: **/*.ts",
  "globs: *.ts,**/*.ts",
  "globs: *.md",
  'globs: "./src/**/*.{ts,tsx}" # the code',
  "globs:\n  - lib/**\n  - 'src/**'",
  "globs: app/(shop)/[id]/*.tsx",
  "globs: dist/**",
  "globs: **/*\nalwaysApply: true",
  "description: Use when: releasing",
  "description: >\n  How to release",
  "description:\nglobs:\nalwaysApply: false",
  "# agents-lint-disable-next-line cursor-rule\nglobs: *.ts",
])("accepts %j", (yaml) => expect(places(withRule(yaml))).toEqual([]));

test("reports files that Cursor does not read, unless they are in use", () => {
  expect(places({ ".cursor/rules/a.md": "A.\n", ".cursor/b.mdc": "B.\n" })).toHaveLength(2);
  expect(places({ ".cursor/rules/README.md": "A.\n", ".cursorrules": "B.\n" })).toEqual([]);
  expect(places({ ".cursor/rules/a.md": "A.\n", "AGENTS.md": "Read .cursor/rules/a.md.\n" })).toEqual([]);
  expect(places({ ".cursor/rules/a.md": "A.\n" }, { agents: ["claude"] })).toEqual([]);
});

test("takes a rule that an instruction names to be meant for mentions", () => {
  expect(places({ [RULE]: "A.\n" })).toEqual([`${RULE}:1:1-1`]);
  expect(places({ [RULE]: "A.\n", "AGENTS.md": "To release, use a.mdc.\n" })).toEqual([]);
});

test("tries a nested rule's patterns from its own folder too", () => {
  expect(places({ [`web/${RULE}`]: withFrontMatter("globs: src/**"), "web/src/a.ts": "" })).toEqual([]);
});
