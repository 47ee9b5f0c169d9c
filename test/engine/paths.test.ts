// The path helpers take shortcuts for speed, which must not change their answers.
import fc from "fast-check";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { matcherOf } from "../../src/agents/common/globs.ts";
import { ScopeIndex } from "../../src/agents/common/scope-index.ts";
import { searchIn } from "../../src/repo/path-search.ts";
import { joinPath, relativePath } from "../../src/support/paths.ts";

const pathOf = (...names) =>
  fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));
const plain = pathOf("a", "ab", "b.ts", "spec");
const written = pathOf("a", "ab", "b.ts", ".", "..", "");
const options = { seed: 1, numRuns: 2000 };

test("paths are joined and made relative as Node does it", () => {
  const holds = (folder, path) => {
    const joined = posix.join(folder || ".", path).replace(/\/$/, "");
    expect(joinPath(folder, path)).toBe(joined === "." ? "" : joined);
    expect(relativePath(folder, path)).toBe(posix.relative(`/${folder}`, `/${path}`));
  };
  fc.assert(fc.property(fc.oneof(fc.constant(""), plain), written, holds), options);
});

test("the index of scopes finds every file that a pattern matches", () => {
  const holds = (glob, files) => {
    const matcher = matcherOf([glob]);
    expect([...new ScopeIndex(searchIn(() => files)).filesOf(matcher, "")]).toEqual(files.filter(matcher.matches));
  };
  const glob = pathOf("a", "spec", "**", "*", "*.ts", "a*", "*b", "?", "");
  fc.assert(fc.property(glob, fc.uniqueArray(plain, { minLength: 5 }), holds), options);
});
