// The first pass over an edit of prose reads few sentences. It must not miss what a whole pass finds.
import fs from "node:fs";
import { expect, test } from "vitest";
import { changeLinter } from "../../src/engine/compare.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { configOf } from "../support/memory.ts";

const pairs = fs
  .readFileSync(new URL("../prose/pairs.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line.startsWith("!"))
  .map((line) => line.slice(2).replaceAll("\\n", "\n").split(" || "));

async function introducedBy(before, after, isKnownEdit) {
  const onlyEdits = isKnownEdit ? Object.keys(after).filter((file) => after[file] !== before[file]) : undefined;
  const bases = [{ snapshot: memorySnapshot(before), renames: new Map(), onlyEdits }];
  const { findings } = await changeLinter(configOf(), bases)(memorySnapshot(after));
  return findings.map(({ rule, file, line, message }) => `${rule} ${file}:${line} ${message}`);
}

async function expectSame(before, after) {
  const whole = await introducedBy(before, after, false);
  expect(await introducedBy(before, after, true)).toEqual(whole);
  return whole;
}

const project = (first, second) => ({ "CLAUDE.md": `Notes.\n\n@b.md\n\n${first}\n`, "b.md": `Notes.\n\n${second}\n` });

test("each conflict is found whichever side is added", async () => {
  let found = 0;
  for (const [first, second] of pairs) {
    found += (await expectSame(project("", second), project(first, second))).length;
    found += (await expectSame(project(first, ""), project(first, second))).length;
  }
  expect(found).toBeGreaterThan(pairs.length);
});

const STORY =
  "The billing service owns all invoices, and the shipping service reads them through the nightly export of the whole ledger.";
const SILENCED = "<!-- agents-lint-disable-next-line contradiction -->\nNever use tabs.";

test.each([
  [
    "a repeated order",
    ["", "Wrap errors with their cause."],
    ["**Wrap errors** with their cause", "Wrap errors with their cause."],
    "duplicate-instruction",
  ],
  ["a repeated paragraph", ["", STORY], [STORY, STORY], "duplicate-instruction"],
  [
    "a heading that turns a list into bans",
    ["## Do\n\n- Use mocks.", "Always use mocks."],
    ["## Never\n\n- Use mocks.", "Always use mocks."],
    "contradiction",
  ],
  [
    "an exception that goes",
    ["Never use mocks. Exception: the clock.", "Always use mocks."],
    ["Never use mocks.", "Always use mocks."],
    "contradiction",
  ],
  [
    "a comment in another file that loses its use",
    ["Always use tabs.", SILENCED],
    ["", SILENCED],
    "unused-suppression",
  ],
  ["a new reference", ["", ""], ["See [the guide](docs/gone.md).", ""], "stale-path"],
])("%s", async (_, before, after, rule) => {
  expect((await expectSame(project(...before), project(...after))).join()).toContain(rule);
});
