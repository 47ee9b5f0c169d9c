// Each quick way to an answer is held against the slow and plain one.
import fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { gitignoreOf } from "../../src/repo/gitignore.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { searchIn, searchNear } from "../../src/repo/path-search.ts";
import { resolve } from "../../src/repo/resolve.ts";

const runs = { seed: 13, numRuns: 5 * Number(process.env.PROPERTY_RUNS ?? 100) };
const joined = (parts, separator, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(separator));
const path = joined(["a", "ab", "b.log", "a b", "#a", "ñ"], "/", 3);

test("trying only the rules that share some text with a path ignores the same paths as trying all", () => {
  const rule = joined(["a", "b", "ñ", ".log", "/", "*", "**", "?", "!", "[ab]", " ", "\\ ", "\\#", "#"], "", 4);
  const property = fc.property(
    fc.oneof(fc.array(rule, { maxLength: 5 }), fc.array(rule, { minLength: 50, maxLength: 80 })),
    path,
    fc.constantFrom("", "/"),
    (rules, file, end) => {
      const isIgnored = gitignoreOf(memorySnapshot({ ".gitignore": rules.join("\n") }));
      expect(isIgnored(file + end)).toBe(
        ignore({ ignorecase: false })
          .add(rules)
          .ignores(file + end),
      );
    },
  );
  fc.assert(property, runs);
});

test("a plain path resolves as it does with a needless ./ before it, whatever was resolved earlier", () => {
  const snapshot = memorySnapshot({ "a/ab/b.log": "", "a/a": { link: "ab" }, ab: { link: "a" }, ñ: { link: "../x" } });
  const property = fc.property(path, (file) => {
    expect(resolve(snapshot, file)).toEqual(resolve(snapshot, `./${file}`));
  });
  fc.assert(property, runs);
});

test("a search that reuses another state's results finds what a search from scratch does", () => {
  const files = fc.uniqueArray(path.map((folder) => `${folder}/x.ts`));
  const property = fc.property(files, files, path, (theirs, ours, tail) => {
    const near = searchNear(
      searchIn(() => theirs),
      {
        gained: () => ours.filter((file) => !theirs.includes(file)),
        hasFile: (file) => ours.includes(file),
        has: (each) => ours.some((file) => `${file}/`.startsWith(`${each}/`)),
      },
    );
    const answersOf = ({ files, find, some, named }) => [
      ...[files(), find(/ab/), named(tail), named(`${tail}/x`)].map((paths) => paths.toSorted()),
      some(/^a\//, (file) => file.includes("ñ")),
    ];
    expect(answersOf(near)).toEqual(answersOf(searchIn(() => ours)));
  });
  fc.assert(property, runs);
});
