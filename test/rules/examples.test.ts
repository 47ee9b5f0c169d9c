import { describe, expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { rulesOf, testerOf } from "../support/memory.ts";

/** An example has no commits, so drift/history.test.ts tests these fixes. */
const FIXED_FROM_HISTORY = ["stale-command", "stale-link", "stale-path", "unmatched-paths"];

describe.each(RULES)("$id", (rule) => {
  const { bad, good, ...change } = rule.examples();
  const { findings, fixed } = testerOf(rule.id, change);

  // The findings of a review come from a model's answer.
  if (rule.check || rule.checkChange) test("reports its bad example", () => expect(findings(bad)).not.toEqual([]));

  test("has a good example that no rule reports", () => {
    expect(findings(good)).toEqual([]);
    expect(rulesOf(good, {}, change)).toEqual([]);
  });

  if (rule.fix && !FIXED_FROM_HISTORY.includes(rule.id))
    test("mends its bad example", async () => expect(findings(await fixed(bad))).toEqual([]));
});
