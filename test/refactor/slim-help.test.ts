// The help of `max-lines` comes from the planner of `slim`, which is too slow to run for a finding that nobody sees.
import { beforeEach, expect, test, vi } from "vitest";
import { Judgement } from "../../src/engine/lint.ts";
import { planSlim } from "../../src/refactor/slim/plan.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { configOf, findingsOf, notes } from "../support/memory.ts";

vi.mock("../../src/refactor/slim/plan.ts", { spy: true });
beforeEach(() => void vi.mocked(planSlim).mockClear());

const withCodes = (count) => ({ "CLAUDE.md": `# Shop\n\n## Error codes\n\n${notes(count)}` });

test("a change that makes a long file longer is planned for once", () => {
  const [{ help }] = findingsOf(withCodes(240), undefined, { before: withCodes(230) });
  expect(help).toContain("agents-lint slim");
  expect(planSlim).toHaveBeenCalledTimes(1);
});

test("a change that shortens a long file is not planned for", () => {
  expect(findingsOf(withCodes(220), undefined, { before: withCodes(230) })).toEqual([]);
  expect(planSlim).not.toHaveBeenCalled();
});

test("the run that the record notes does not plan", async () => {
  await (await Judgement.open(memorySnapshot(withCodes(240)), configOf(), {})).inspectAlone();
  expect(planSlim).not.toHaveBeenCalled();
});
