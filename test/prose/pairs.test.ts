import fs from "node:fs";
import { expect, test } from "vitest";
import { findingsOf } from "../support/memory.ts";

/** Advice counts too. */
const reportingRules = (files) => findingsOf(files).map(({ rule }) => rule);
const pairs = fs
  .readFileSync(new URL("pairs.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^[!=]/.test(line))
  .map((line) => ({ isConflict: line[0] === "!", texts: line.slice(2).replaceAll("\\n", "\n").split(" || ") }));

const verdictOn = ([first, second]: string[], save = (text) => text) =>
  reportingRules({ "CLAUDE.md": save(`${first}\n\n@b.md\n`), "b.md": save(`${second}\n`) }).filter((rule) =>
    rule.endsWith("contradiction"),
  );

const verdicts = new Map(pairs.map(({ texts }) => [texts, verdictOn(texts)]));

test("reports none of the pairs that agree", () => {
  expect(pairs.filter(({ isConflict, texts }) => !isConflict && verdicts.get(texts).length)).toEqual([]);
});

test("finds nineteen in twenty of the conflicts", () => {
  const conflicts = pairs.filter(({ isConflict }) => isConflict);
  const missed = conflicts.filter(({ texts }) => !verdicts.get(texts).length);
  expect(missed.length / conflicts.length, JSON.stringify(missed)).toBeLessThanOrEqual(0.05);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\uFEFF${text}`],
  ["decomposed accents", (text) => text.normalize("NFD")],
  ["no accents", (text) => text.normalize("NFD").replaceAll("\u0301", "")],
  ["curly apostrophes", (text) => text.replace(/(?<=n)'(?=t)/g, "’")],
  ["double spaces", (text) => text.replace(/(?<=[a-z]) (?=[a-z])/g, "  ")],
])("gives the same verdicts with %s", (_, save) => {
  expect(pairs.filter(({ texts }) => verdictOn(texts, save).join() !== verdicts.get(texts).join())).toEqual([]);
});
