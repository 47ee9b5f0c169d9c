import { expect, test } from "vitest";
import { notes, rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, fixed, places, severities } = testerOf("missing-paths");

const code = { "src/api/a.ts": "", "docs/a.txt": "", "tools/a.py": "" };
const fix = async (name, text) => (await fixed({ [`.claude/rules/${name}`]: text, ...code }))[`.claude/rules/${name}`];

test("gives the cost on the first line", () => {
  expect(findings({ ".claude/rules/a.md": "# API\n\nValidate input.\n" })).toMatchObject([
    { line: 1, column: 1, endColumn: 6, message: expect.stringContaining("7 estimated tokens"), fix: undefined },
  ]);
});

test.each(["alwaysApply: true", 'paths: "**"', 'applyTo: "**"', "alwaysApply: true\nglobs: src/**"])(
  "accepts %j",
  (yaml) => {
    expect(rulesOf({ ".claude/rules/a.md": withFrontMatter(yaml) })).toEqual([]);
  },
);

test("accepts a rule that CLAUDE.md imports", () => {
  expect(places({ "CLAUDE.md": "@.claude/rules/a.md", ".claude/rules/a.md": "A." })).toEqual([]);
});

test("adds the patterns that the name or the text suggests", async () => {
  expect(await fix("python.md", "\uFEFFText.\r\n")).toBe('\uFEFF---\r\npaths:\r\n  - "**/*.py"\r\n---\r\nText.\r\n');
  const body = "See `src/api/a.ts` and docs/a.txt.\n";
  expect(await fix("api.md", withFrontMatter("a: b", body))).toBe(
    withFrontMatter('a: b\npaths:\n  - "src/api/**"', body),
  );
  expect(await fix("api.md", withFrontMatter("paths: []\na: b", body))).toBe(
    withFrontMatter('paths:\n  - "src/api/**"\na: b', body),
  );
  expect(await fix("git-workflow.md", body)).toBe(body);
});

test.each([
  ["handlers", "Handlers in `api/` validate their input.\n", "warning"],
  ["components", "Keep each one small.\n", "warning"],
  ["frontend", "Keep views small.\n", "warning"],
  ["typescript/style", "Prefer unions.\n", "warning"],
  ["git", "Write titles in the imperative.\n", "advice"],
  ["plan-first", "Save each plan in `plans/`.\n", "advice"],
  ["manners", `Examples are in \`api/\`.\n\n${notes(80)}`, "advice"],
])("the rule %s.md is judged by what it is about", (name, text, severity) => {
  const files = { [`.claude/rules/${name}.md`]: text, "api/a.ts": "", "src/components/a.ts": "", "plans/a.txt": "" };
  expect(severities(files)).toEqual([severity]);
  expect(testerOf("missing-paths", { before: {} }).severities(files)).toEqual(["warning"]);
});

const PROJECT =
  "core/a.py src/logging/a.ts src/api/a.ts src/api/a.test.ts src/mail/templates/a.html test/fixtures/a.json";

test.each([
  ["core", "Keep functions small. See `core/a.py`.", undefined],
  ["logging", "Logging helpers live in `src/logging/`.", undefined],
  ["go-live", "Announce it first.", undefined],
  ["api", "This applies to all work.", undefined],
  ["api", "Call it from `src/logging/a.ts` and `core/a.py`.", undefined],
  ["orders", "See `src/api/a.ts` for an example.", undefined],
  ["testing", "Every change needs a test.", undefined],
  ["testing", "Keep fixtures in `test/fixtures/`.", ["**/*.test.*", "**/test/**"]],
  ["email-templates", "All templates live in `src/mail/templates/`.", ["src/mail/templates/**"]],
])("the scope of %s.md covers its subject, or there is no fix: %s", async (name, text, globs) => {
  const file = `.claude/rules/${name}.md`;
  const files = { [file]: text, "main.go": "", ...Object.fromEntries(PROJECT.split(" ").map((path) => [path, ""])) };
  expect((await fixed(files))[file].match(/(?<=- ").*(?=")/g) ?? undefined).toEqual(globs);
});
