import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("contradiction");

const bullets = (...lines) => ({ "CLAUDE.md": lines.map((line) => `- ${line}\n`).join("") });

test("stands on the later sentence and shows the earlier", () => {
  const files = {
    "CLAUDE.md": "Be brief. Always use `pnpm`.\n",
    "api/CLAUDE.md": "# API\n\n- Run fast. Never use pnpm.\n",
  };
  expect(places(files)).toEqual(["api/CLAUDE.md:3:13-28"]);
  expect(findings(files)[0].related).toMatchObject([{ file: "CLAUDE.md", line: 1, column: 11 }]);
});

test.each([
  ["Use <img>.", "Never use `<img>`."],
  ["Use semicolons.", "Don’t use semicolons."],
  ["You must squash commits.", "**NEVER** squash commits"],
  ["Use default exports.", "Avoid default exports because they hide names."],
  ["Handlers must log requests.", "Handlers must not log requests."],
  ["Edita siempre las migraciones.", "No edites migraciones."],
  ["Usá tabuladores.", "Nunca utilice tabuladores."],
  ["Hacé push a main.", "Jamas hagas push a main."],
  ["Always use yarn.", "No usar yarn."],
  ["Use tabs for indentation.", "Indent with 4 spaces."],
  ["Indenta con 2 espacios.", "Use 4-space indentation."],
  ["Usa comillas simples.", "Use double quotes."],
  ["Use pnpm.", "Use npm as the package manager."],
  ["Use Node 20.", "Usa Node.js 22."],
  ["Set the timeout to 30 seconds.", "Set the timeout to 60 seconds."],
])("reports %j against %j", (a, b) => expect(places(bullets(a, b))).toHaveLength(1));

test.each([
  ["Use pnpm.", "Never use npm."],
  ["Use pnpm.", "Never edit the lockfile and always use pnpm."],
  ["Use pnpm, never npm.", "Do not use npm."],
  ["Use mocks in unit tests.", "Never use mocks in integration tests."],
  ["Never use `any`, except in tests.", "Use `any`."],
  ["If the hook fails, use `--no-verify`.", "Never use `--no-verify`."],
  ["Use tabs over spaces.", "Never use spaces over tabs."],
  ["Use spaces.", "Indent with 2 spaces."],
  ["Use Python 3.", "Use Python 3.12."],
  ["**Go:** use tabs.", "**Python:** use 4 spaces."],
  ["Never use var.", "❌ Use var."],
  ["Never use var.", "~~Use var.~~"],
  ["Never use var.", '"Use var."'],
  ["Never use var.", "Exception: use var."],
  ["Always run it.", "Never run it."],
  ["Do not always use classes.", "Use classes."],
  ["Magic numbers", "No magic numbers"],
])("accepts %j beside %j", (a, b) => expect(places(bullets(a, b))).toEqual([]));

test.each([
  "## Server components\n\nNever use hooks.\n\n## Client components\n\nUse hooks.\n",
  "Never use var.\n\n## Qué no hacer\n\n- Usar var.\n",
  "Never use var.\n\nWhen you patch old scripts:\n\n- Use var.\n",
  "Never use var.\n\n> Use var.\n\n```\nUse var.\n```\n\n<!-- Use var. -->\n",
])("accepts %j", (text) => expect(places({ "CLAUDE.md": text })).toEqual([]));

test("compares only what loads together", () => {
  const rule = (paths, text) => withFrontMatter(`paths: "${paths}"`, text);
  const base = { "api/a.py": "", "web/a.ts": "", ".claude/rules/a.md": rule("*.py", "Use tabs.") };
  expect(places({ ...base, ".claude/rules/b.md": rule("web/**", "Never use tabs.") })).toEqual([]);
  expect(places({ ...base, ".claude/rules/b.md": rule("api/**", "Never use tabs.") })).toHaveLength(1);
  expect(places({ ...base, "web/CLAUDE.md": "Never use tabs." })).toEqual([]);
  expect(places({ ...base, "api/CLAUDE.md": "Never use tabs." })).toHaveLength(1);
  expect(places({ "CLAUDE.md": "Use tabs.", "docs/a.md": "Never use tabs.", "AGENTS.md": "Never use tabs." })).toEqual(
    [],
  );
});

test("refuses a file with more sentences than it can compare", () => {
  const text = Array.from({ length: 10_001 }, (_, index) => `Use tool${index}.\n\n`).join("");
  expect(testerOf("unreadable").messages({ "CLAUDE.md": text })).toEqual([
    expect.stringContaining("more than 10,000 different sentences"),
  ]);
});
