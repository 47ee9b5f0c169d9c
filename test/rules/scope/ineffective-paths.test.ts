import { expect, test } from "vitest";
import { rulesOf, testerOf, withFrontMatter } from "../../support/memory.ts";

const { fixed, places } = testerOf("ineffective-paths");

const RULE = ".claude/rules/a.md";
const code = { "src/a.ts": "", "lib/b.ts": "", "c.ts": "", "app/[id]/page.tsx": "" };

test.each([
  ["applyTo: src/**", "2:1-8", "paths: src/**"],
  ["globs:\n  - ./src/**", "2:1-6", "paths:\n  - src/**"],
  ['paths: "./*.ts"', "2:9-15", 'paths: "/*.ts"'],
  ["paths: ./src/**, ./lib/**, c.ts", "2:8-16", "paths: src/**, lib/**, c.ts"],
  ["paths:\n  - **/*.ts # all\n  - {src,lib}/**", "3:5-12", 'paths:\n  - "**/*.ts" # all\n  - "{src,lib}/**"'],
  ["globs:\n  - **/*.ts", "3:5-12", 'paths:\n  - "**/*.ts"'],
  ["paths: [**/*.{ts,tsx}, lib/**]", "2:8-31", 'paths: ["**/*.{ts,tsx}", "lib/**"]'],
  ['paths: "src/**", "lib/**"', "2:8-26", 'paths: ["src/**", "lib/**"]'],
  ["paths:src/**", "2:6-7", "paths: src/**"],
  ["paths: src/** lib/**", "2:8-21", 'paths: "src/**, lib/**"'],
  ['paths: "src/*.+(ts|js)"', "2:9-23", 'paths: "src/*.{ts,js}"'],
  ["paths: src\\*.ts", "2:8-16", "paths: src/*.ts"],
  ['paths: "app/[id]/**"', "2:9-20", 'paths: "app/\\\\[id\\\\]/**"'],
  ["paths:\n  include: src/**", "2:1-6", undefined],
  ['paths: "!lib/**"', "2:1-6", undefined],
  ['paths: "../src/**"', "2:9-18", undefined],
  ["description: a --- b\npaths: src/**", "2:16-19", undefined],
])("reports %j", async (yaml, place, mended) => {
  const files = { [RULE]: withFrontMatter(yaml), ...code };
  expect(places(files)[0]).toBe(`${RULE}:${place}`);
  expect(new Set(rulesOf(files))).toEqual(new Set(["ineffective-paths"]));
  const after = await fixed(files);
  expect(after[RULE]).toBe(withFrontMatter(mended ?? yaml));
  if (mended) expect(rulesOf(after)).toEqual([]);
});

test.each([
  ["\n---\npaths: src/**\n---\nText.\n", "---\npaths: src/**\n---\nText.\n"],
  ["# API\r\n\r\n---\r\npaths: src/**\r\n---\r\nText.\r\n", "---\r\npaths: src/**\r\n---\r\n# API\r\nText.\r\n"],
  ["---yaml\npaths: src/**\n---\nText.\n", "---\npaths: src/**\n---\nText.\n"],
  ["---\npaths: src/**\nText.\n", "---\npaths: src/**\nText.\n"],
])("reports the misplaced %j", async (text, mended) => {
  expect(rulesOf({ [RULE]: text, ...code })).toEqual(["ineffective-paths"]);
  expect((await fixed({ [RULE]: text, ...code }))[RULE]).toBe(mended);
});

test.each(["paths: **/*.ts", 'paths: "src/[a-c].ts"', 'paths: "src/*.{js, ts}"', "paths: src/**\nglobs: src/**"])(
  "accepts %j",
  (yaml) => {
    expect(rulesOf({ [RULE]: withFrontMatter(yaml), ...code })).toEqual([]);
  },
);

test("keeps the key of a file that another agent reads too", async () => {
  const files = {
    [RULE]: { link: "../../.github/instructions/a.md" },
    ".github/instructions/a.md": withFrontMatter('applyTo: "src/**"'),
    ...code,
  };
  expect((await fixed(files))[".github/instructions/a.md"]).toBe(withFrontMatter('paths: "src/**"\napplyTo: "src/**"'));
});

test("reports paths on a CLAUDE file", () => {
  expect(places({ "CLAUDE.md": withFrontMatter("paths: src/**") })).toEqual(["CLAUDE.md:2:1-6"]);
});
