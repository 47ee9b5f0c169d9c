import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { messages, places } = testerOf("startup-budget");

test("adds up imports and unscoped rules, on the first file", () => {
  const text = "x".repeat(17_100);
  const files = { "CLAUDE.md": "@a.md", "a.md": text, ".claude/rules/b.md": text };
  expect(places(files)).toEqual(["CLAUDE.md:1:1-1"]);
  expect(messages(files)[0]).toMatch(/^10,062 estimated tokens in 3 files/);
  expect(places({ ...files, ".claude/rules/b.md": withFrontMatter("paths: a.md", text) })).toEqual([]);
});

test("follows the configured budget and bytes per token", () => {
  const files = { "CLAUDE.md": "ñ".repeat(150) };
  const rules = { "startup-budget": ["warning", { maxTokens: 100 }] };
  expect(places(files, { rules })).toEqual([]);
  expect(places(files, { rules, bytesPerToken: 2.8 })).toHaveLength(1);
});

test("says what slim would do", () => {
  const [{ help }] = testerOf("startup-budget").findings({ "CLAUDE.md": "@db.sql", "db.sql": "x".repeat(40_000) });
  expect(help).toMatch(/^Run `agents-lint slim` to point to db.sql instead of importing it. That leaves about \d\d /);
});
