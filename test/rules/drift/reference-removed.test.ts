import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const code = { "src/tax/rate.ts": "", "src/tax/round.ts": "", "src/main.ts": "", "specs/a.md": "", Dockerfile: "" };

/** `moves` maps old paths to new ones, or to null. */
function changed(files, moves, edits = {}) {
  const before = { ...code, ...files };
  const kept = Object.entries(before).flatMap(([path, text]) =>
    moves[path] === null ? [] : [[moves[path] ?? path, text]],
  );
  const change = { before, renames: Object.fromEntries(Object.entries(moves).filter(([, to]) => to)) };
  const after = { ...Object.fromEntries(kept), ...edits };
  const { places, fixed, findings } = testerOf("reference-removed", change);
  return {
    places: places(after),
    findings: findings(after),
    rules: rulesOf(after, {}, change),
    fixed: () => fixed(after),
  };
}

const folderMove = { "src/tax/rate.ts": "src/vat/rate.ts", "src/tax/round.ts": "src/vat/round.ts" };

test.each([
  ["See `src/tax/rate.ts:12`.", "1:6-21", "See `src/vat/rate.ts:12`."],
  ["See ./src/tax/, then go.", "1:5-15", "See ./src/vat/, then go."],
  ["See [rates](/src/tax/rate.ts#L3).", "1:13-29", "See [rates](/src/vat/rate.ts#L3)."],
  ["Never edit `tax/rate.ts`.", "1:13-24", "Never edit `vat/rate.ts`."],
  ["All of `src/tax/**/*.ts`.", "1:9-17", "All of `src/vat/**/*.ts`."],
  ["```sh\nnode src/tax/round.ts --all\n```", "2:6-22", "```sh\nnode src/vat/round.ts --all\n```"],
])("follows a rename in %j", async (text, place, mended) => {
  const { places, rules, fixed } = changed({ "CLAUDE.md": text }, folderMove);
  expect([places, rules]).toEqual([[`CLAUDE.md:${place}`], ["reference-removed"]]);
  expect((await fixed())["CLAUDE.md"]).toBe(mended);
});

test("reports a deletion without a fix, also in a skill", () => {
  const { findings } = changed({ ".claude/skills/a/SKILL.md": "Edit `Dockerfile`." }, { Dockerfile: null });
  expect(findings).toMatchObject([
    { message: "This change deletes Dockerfile, but this line still relies on it", fix: undefined },
  ]);
});

test("mends the links of a file that moves", async () => {
  const { fixed } = changed(
    { "CLAUDE.md": "@docs/a.md", "docs/a.md": "[main](../src/main.ts)" },
    { "docs/a.md": "docs/agents/a.md" },
    { "CLAUDE.md": "@docs/agents/a.md" },
  );
  expect((await fixed())["docs/agents/a.md"]).toBe("[main](../../src/main.ts)");
});

test("writes no name that would break out of its place", async () => {
  const { fixed } = changed(
    { "CLAUDE.md": "`src/main.ts` src/main.ts [a](src/main.ts)" },
    { "src/main.ts": "src/a (b);.ts" },
  );
  expect((await fixed())["CLAUDE.md"]).toBe("`src/a (b);.ts` src/main.ts [a](src/a%20%28b%29;.ts)");
});

test.each([
  ["a path that is said to be gone", "`src/main.ts` was removed.", { "src/main.ts": null }, {}],
  ["a path that git now ignores", "`src/main.ts`", { "src/main.ts": null }, { ".gitignore": "main.ts\n" }],
  ["a bare name whose file only moves", "Each package has a `main.ts`.", { "src/main.ts": "lib/main.ts" }, {}],
  ["a folder that files pass through", "Specs live in `specs/`, as `specs/<slug>.md`.", { "specs/a.md": null }, {}],
  ["a path that was stale before", "`src/gone.ts`", { "src/main.ts": null }, {}],
])("accepts %s", (_, text, moves, edits) => expect(changed({ "CLAUDE.md": text }, moves, edits).rules).toEqual([]));

test("reports a script that leaves its package, even if another has one", () => {
  const scripts = (name) => JSON.stringify({ scripts: { [name]: "vitest" } });
  const files = {
    "CLAUDE.md": "Run `pnpm unit` and `make lint`.",
    "package.json": scripts("unit"),
    "web/package.json": scripts("unit"),
    Makefile: "lint:\n",
  };
  const { findings } = changed(files, {}, { "package.json": scripts("test"), Makefile: "check:\n" });
  expect(findings).toMatchObject([
    {
      column: 11,
      message: "This change renames the script `unit` of package.json to `test`, but this line still relies on it",
      help: "Write `test`.",
    },
    { column: 27, message: "This change removes the target `lint` from Makefile, but this line still relies on it" },
  ]);
});

test("reports a rule's emptied paths once, and follows the folder", async () => {
  const rule = (folder) => withFrontMatter(`paths:\n  - "src/${folder}/**/*.ts"`);
  const { places, rules, fixed } = changed({ ".claude/rules/a.md": rule("tax") }, folderMove);
  expect([places, rules]).toEqual([[".claude/rules/a.md:3:6-21"], ["reference-removed"]]);
  expect((await fixed())[".claude/rules/a.md"]).toBe(rule("vat"));
});

test("reports one cause once, with the places of every file and kind", async () => {
  const files = {
    "CLAUDE.md": "Rates are in `src/tax/rate.ts`. Before you round, read docs/agents/money.md.",
    "docs/agents/money.md": "See `src/tax/round.ts`.",
    ".claude/rules/a.md": withFrontMatter('paths: ["specs/**", "src/tax/**"]'),
  };
  const { findings, rules, fixed } = changed(files, folderMove);
  expect(rules).toEqual(["reference-removed"]);
  expect(findings).toMatchObject([
    { severity: "error", message: expect.stringContaining("renames src/tax to src/vat"), related: [{}, {}] },
  ]);
  expect(Object.values(await fixed()).join()).not.toContain("src/tax");
});

test.each([
  ["error", { "CLAUDE.md": "Legacy code is in `src/main.ts`." }, {}],
  ["warning", { "CLAUDE.md": "It starts in `main.ts`." }, {}],
  ["warning", { "CLAUDE.md": "Start: `src/main.ts`." }, { "CLAUDE.md": "Es gibt `src/main.ts` nicht mehr." }],
  ["warning", { ".claude/skills/a/SKILL.md": "```\nsrc/\n├── main.ts\n└── tax/\n```" }, {}],
  [undefined, { "CLAUDE.md": "Write the result to `src/main.ts`." }, {}],
])("a deletion is %s for %j", (severity, files, edits) => {
  expect(changed(files, { "src/main.ts": null }, edits).findings[0]?.severity).toBe(severity);
});

test("a file whose title is its old name does not block its own rename, and the fix mends the title", async () => {
  const { findings, fixed } = changed({ "CLAUDE.md": "# CLAUDE.md\n\nBe brief.\n" }, { "CLAUDE.md": "AGENTS.md" });
  expect(findings).toMatchObject([{ severity: "warning" }]);
  expect((await fixed())["AGENTS.md"]).toBe("# AGENTS.md\n\nBe brief.\n");
});

test.each([
  ["advice", { "CLAUDE.md": "Drafts are in `./tmp/`." }, "tmp/a.txt"],
  [undefined, { "CLAUDE.md": "Open `/tmp/a.txt`." }, "tmp/a.txt"],
  ["advice", { "CLAUDE.md": "Look in `./logs/`." }, "logs/a.txt"],
  ["error", { "CLAUDE.md": "Look in `src/logs/`." }, "src/logs/a.ts"],
  ["error", { "CLAUDE.md": "Open `/web/a.txt`." }, "web/a.txt"],
  ["warning", { ".claude/skills/a/SKILL.md": "Notes go to `.codex/docs`." }, ".codex/docs/a.md"],
  [undefined, { ".claude/skills/a/SKILL.md": "Open `notes/more.md`." }, ".claude/skills/b/notes/more.md"],
  ["error", { ".claude/skills/a/SKILL.md": "Open `.claude/skills/b/more.md`." }, ".claude/skills/b/more.md"],
  [undefined, { "CLAUDE.md": "@progress.md", "progress.md": "- `notes/diary.md` was split." }, "notes/diary.md"],
  [undefined, { "tpl/app/AGENTS.md": "The diary is `./notes/diary.md`." }, "notes/diary.md"],
  [undefined, { "CLAUDE.md": "@decisions.md", "decisions.md": "We chose `notes/diary.md`." }, "notes/diary.md"],
])("it is %s for %j when %s is deleted", (severity, files, path) => {
  expect(changed({ ...files, [path]: "" }, { [path]: null }).findings[0]?.severity).toBe(severity);
});

test.each([
  ["advice", "Validate with Zod.", "demos/bot/package.json"],
  ["warning", "In the bot, validate with Zod.", "demos/bot/package.json"],
  ["warning", "Validate with Zod.", "package.json"],
])("it is %s for a skill that says %j when %s loses the dependency", (severity, text, manifest) => {
  const files = { ".claude/skills/a/SKILL.md": text, [manifest]: '{ "dependencies": { "zod": "4" } }' };
  expect(changed(files, {}, { [manifest]: "{}" }).findings).toMatchObject([{ severity }]);
});
