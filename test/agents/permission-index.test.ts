import fc from "fast-check";
import { expect, test } from "vitest";
import { denyingRule, guardingRule } from "../../src/agents/claude/settings/permissions.ts";
import { LiteralIndex } from "../../src/support/literal-index.ts";

test("gives every pattern that can match, in order", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "ab", "A"), maxLength: 8 });
  const holds = (patterns, subject) => {
    const matching = (list) => list.filter((pattern) => subject.toLowerCase().includes(pattern.toLowerCase()));
    const candidates = new LiteralIndex(patterns, (pattern) => [pattern]).candidates(subject);
    expect(matching(candidates)).toEqual(matching(patterns));
  };
  fc.assert(fc.property(fc.array(text), text, holds), { seed: 1, numRuns: 500 });
});

test("gives few of many patterns that start alike", () => {
  const patterns = Array.from({ length: 5000 }, (_, i) => `deploy service${i}`);
  expect(new LiteralIndex(patterns, (pattern) => [pattern]).candidates("deploy service4242").length).toBeLessThan(100);
});

test.each([
  ["Bash", "git push:*", "git push"],
  ["Bash", "* --force *", "Git push --FORCE"],
  ["Bash", undefined, "ls"],
  ["Edit", "./secrets/**", "secrets"],
  ["Edit", "file[0123456].json", "a/file1.json"],
])("the permission rule %s(%s) is found for %s", (tool, specifier, target) => {
  const rules = [{ tool, specifier }];
  expect(tool === "Bash" ? denyingRule(rules, target) : guardingRule(rules, tool, target)).toBe(rules[0]);
});
