import { expect, test } from "vitest";
import { hook, rulesOf, testerOf, settings } from "../../support/memory.ts";

const { fixed, messages, places } = testerOf("settings-dropped");
const FILE = ".claude/settings.json";

test("names the value, and counts what is lost", () => {
  const files = settings({ verbose: "yes", permissions: { deny: ["Read(a)", "Read(b)"] }, ...hook({}) });
  expect(places(files)).toEqual([`${FILE}:1:12-17`]);
  expect(messages(files)).toEqual([
    'Claude Code discards this whole file, with 2 deny rules and 1 hook: `verbose` must be true or false, not "yes"',
  ]);
});

test("counts the losses of a file that does not parse at all", () => {
  expect(messages({ [FILE]: '{"permissions": {"deny": ["Read(a)"]} "model": }' })[0]).toContain("with 1 deny rule:");
});

test("removes trailing commas and nothing else", async () => {
  const text = (comma) => `\uFEFF{\r\n  "permissions": { "deny": ["Read(ñ,)"${comma} ]${comma} }${comma}\r\n}`;
  expect(places({ [FILE]: text(",") })).toEqual([`${FILE}:2:39-40`]);
  expect(await fixed({ [FILE]: text(",") })).toEqual({ [FILE]: text("") });
  const commented = { [FILE]: '{ "verbose": true, // why\n}' };
  expect(await fixed(commented)).toEqual(commented);
});

test("a malformed guard is one finding", () => {
  expect(rulesOf(settings(hook({ timeout: "5" })))).toEqual(["settings-dropped"]);
});

test("covers local and nested settings, but no template or empty file", () => {
  const bad = '{"verbose":1}';
  const files = {
    ".claude/settings.local.json": bad,
    "web/.claude/settings.json": bad,
    "templates/a/.claude/settings.json": bad,
    [FILE]: "\n",
  };
  expect(places(files)).toEqual([".claude/settings.local.json:1:12-13", "web/.claude/settings.json:1:12-13"]);
});

test("a key that the configuration vouches for is not judged", () => {
  const files = settings({ permissions: { defaultMode: "newer" } });
  expect(places(files)).toHaveLength(1);
  expect(places(files, { claude: { keys: ["defaultMode"] } })).toEqual([]);
});
