import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, places } = testerOf("prohibition-needs-hook");

const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value) });
const BAN = { "CLAUDE.md": "- Never run `git push --force`.\n" };

test("stands on the ban", () => expect(places(BAN)).toEqual(["CLAUDE.md:1:3-32"]));

test.each([
  ["Nunca ejecutes `git branch -D`.", '"Bash(git branch -D *)" to permissions.deny'],
  ["Never edit `dist/`.", '"Edit(dist/**)" to permissions.deny'],
  ["`api.gen.ts`: never edit.", '"Edit(api.gen.ts)" to permissions.deny'],
  ["No leas `.env`.", '"Read(.env)" to permissions.deny'],
  ["Never run `git push` unless the user asks.", '"Bash(git push *)" to permissions.ask'],
])("gives the rule for %j", (text, rule) => {
  expect(findings({ "CLAUDE.md": text })).toMatchObject([{ help: expect.stringContaining(rule) }]);
});

test.each([
  ["a wider deny rule", settings({ permissions: { deny: ["Bash(git push *)"] } })],
  ["an ask rule", settings({ permissions: { ask: ["Bash(git push:*)"] } })],
  [
    "a hook's script",
    {
      ...settings({ hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "$CLAUDE_PROJECT_DIR/g.sh" }] }] } }),
      "g.sh": "grep -q 'push.*--force' && exit 2\n",
    },
  ],
])("accepts a ban with %s", (_, files) => expect(places({ ...BAN, ...files })).toEqual([]));

test.each([
  "Never use `any`.",
  "NEVER update all dependencies and ALWAYS use `cargo update --precise`.",
  "`docs/`: do not edit the translated pages.",
  "| Command | Notes |\n| - | - |\n| `npm run lint` | no file mutation |",
])("finds no ban on a command or path in %j", (text) => expect(places({ "CLAUDE.md": text })).toEqual([]));

test.each([
  "Never read `sys.argv` in library code.",
  "No leas `process.env`.",
  "Never edit `.length`.",
  "Skip `npm run site` unless a link changed.",
  "- **Typos**: Do not run `npm run site`.\n- **New pages**: Run `npm run site`.",
])("has nothing to enforce in %j", (text) => {
  expect(findings({ "CLAUDE.md": text })).toEqual([]);
});

test("a name is a file if the project has one", () => {
  expect(findings({ "CLAUDE.md": "Never edit `schema.prisma`.", "db/schema.prisma": "" })).toHaveLength(1);
});

test.each([
  ["holds only in one folder", { "web/CLAUDE.md": "Never run `pnpm`.\n" }],
  [
    "is wider than a prescribed command",
    { "CLAUDE.md": "Never run `git push`.\n\n## Release\n\nRun `git push --tags`.\n" },
  ],
])("suggests no deny rule for a ban that %s", (_, files) => expect(findings(files)).toEqual([]));
