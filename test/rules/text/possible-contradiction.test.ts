import { expect, test } from "vitest";
import { configOf, rulesOf, testerOf } from "../../support/memory.ts";

const { findings, places, messages } = testerOf("possible-contradiction");

test("two limits for one thing give a finding that shows both", () => {
  const files = { "CLAUDE.md": "- Keep lines under 80 characters.\n- The maximum line length is 120 characters.\n" };
  expect(places(files)).toEqual(["CLAUDE.md:2:3-45"]);
  expect(findings(files)[0].related).toMatchObject([{ file: "CLAUDE.md", line: 1, column: 3 }]);
});

test.each(["Use npm.\n", "Usá npm.\n", "```sh\nnpm install\n```\n"])("holds %j against the lockfile", (text) => {
  expect(messages({ "CLAUDE.md": text, "pnpm-lock.yaml": "" })).toEqual([
    expect.stringContaining("names npm, but pnpm-lock.yaml belongs to pnpm"),
  ]);
});

test.each([
  ["Use npm.\n", { "pnpm-lock.yaml": "", "site/package-lock.json": "" }],
  ["Use npm.\n", { "uv.lock": "" }],
  ["Use npm.\n", { "site/pnpm-lock.yaml": "" }],
  ["Never use npm.\n", { "pnpm-lock.yaml": "" }],
  ["Run `npm install -g pnpm`.\n", { "pnpm-lock.yaml": "" }],
])("accepts %j beside %j", (text, files) => expect(places({ "CLAUDE.md": text, ...files })).toEqual([]));

test("holds a prescribed command against the deny rules", () => {
  const settings = { ".claude/settings.json": '{ "permissions": { "deny": ["Bash(git push *)"] } }' };
  expect(findings({ "CLAUDE.md": "Always run `git push origin main`.\n", ...settings })).toMatchObject([
    { line: 1, column: 1, related: [{ file: ".claude/settings.json" }] },
  ]);
  expect(places({ "CLAUDE.md": "Always run `git pull`.\nNever run `git push`.\n", ...settings })).toEqual([]);
});

test("the configuration adds choices", () => {
  const files = { "CLAUDE.md": "- Use zorp.\n- Usa blip.\n" };
  const choices = [{ name: "the job queue", values: ["zorp", "blipq|blip"] }];
  expect(rulesOf(files)).toEqual([]);
  expect(testerOf("contradiction").messages(files, { choices })).toEqual([
    expect.stringMatching(/disagree on the job queue$/),
  ]);
});

test.each([
  [["a"], "expected two or more values"],
  [["a", " "], "expected a name"],
  [["a", "b|"], "expected a name"],
])("refuses the choice %j", (values, message) => {
  expect(() => configOf({ choices: [{ name: "x", values }] })).toThrow(message);
});
