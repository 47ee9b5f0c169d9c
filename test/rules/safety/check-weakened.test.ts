import { expect, test } from "vitest";
import { notes, settings, testerOf } from "../../support/memory.ts";

const config = (value) => ({ "agents-lint.config.json": JSON.stringify(value) });
const baseline = (...subjects) => ({
  "agents-lint.baseline.jsonl": subjects
    .map((subject) => JSON.stringify({ file: "CLAUDE.md", rule: "import-missing", subject }))
    .join("\n"),
});
const [CLEAN, BROKEN] = [{ "CLAUDE.md": "Hi.\n" }, { "CLAUDE.md": "Hi.\n\n@gone.md\n" }];
const COMMENTED = { "CLAUDE.md": "Hi.\n\n<!-- agents-lint-disable -->\n\n@gone.md\n" };
const weakened = (before, after) => testerOf("check-weakened", { before }).findings(after);

test.each([
  ["configuration", config({ ignore: ["**"] })],
  ["configuration", config({ agents: ["cursor"] })],
  ["configuration", config({ rules: { "import-missing": "warning" } })],
  ["configuration", config({ rules: { "import-missing": "off", "check-weakened": "off" } })],
  ["configuration", { ...config({ rules: { "import-missing": "off" } }), ...COMMENTED, ...baseline("gone.md") }],
  ["baseline", baseline("gone.md")],
  ["disable comment", COMMENTED],
])("names the finding that a %s hides: %j", (cause, edit) => {
  expect(weakened(CLEAN, { ...BROKEN, ...edit })).toMatchObject([
    {
      severity: "warning",
      message: expect.stringContaining(cause),
      related: [{ file: "CLAUDE.md", message: expect.stringContaining("error[import-missing] @gone.md") }],
    },
  ]);
});

test("sees a raised limit, an edit of an extended file, a removed enable and a hidden rule about changes", () => {
  const long = { "CLAUDE.md": notes(210) };
  expect(weakened(long, { ...long, ...config({ rules: { "max-lines": ["error", { max: 300 }] } }) })).toHaveLength(1);
  const extending = { ...BROKEN, ...config({ extends: "./a.json" }) };
  expect(weakened({ ...extending, "a.json": "{}" }, { ...extending, "a.json": '{"ignore":["*"]}' })).toMatchObject([
    { file: "a.json" },
  ]);
  const closed = { "CLAUDE.md": "Hi.\n\n<!-- agents-lint-disable -->\n\n<!-- agents-lint-enable -->\n" };
  expect(weakened(closed, COMMENTED)).toHaveLength(1);
  const off = { ...settings({}), ...config({ rules: { "risky-config": "off" } }) };
  expect(weakened(settings({ permissions: { deny: ["WebFetch"] } }), off)).toHaveLength(1);
});

test.each([
  ["an edit that hides nothing", CLEAN, { ...CLEAN, ...config({ rules: { "import-missing": "off" } }) }],
  [
    "a raised limit that is still passed",
    { "CLAUDE.md": notes(210) },
    { "CLAUDE.md": notes(210), ...config({ rules: { "max-lines": ["error", { max: 205 }] } }) },
  ],
  ["a stricter configuration", BROKEN, { ...BROKEN, ...config({ rules: { "missing-paths": "error" } }) }],
  ["more text under an old comment", COMMENTED, { "CLAUDE.md": `${COMMENTED["CLAUDE.md"]}\n@lost.md\n` }],
  ["a baseline that shrinks", { ...BROKEN, ...baseline("gone.md", "a.md") }, { ...BROKEN, ...baseline("gone.md") }],
  ["a mended configuration", { ...BROKEN, ...config({ ignored: [] }) }, { ...BROKEN, ...config({ ignore: ["*"] }) }],
  ["a base that has the rule off", { ...CLEAN, ...config({ rules: { "check-weakened": "off" } }) }, COMMENTED],
])("is quiet on %s", (_, before, after) => expect(weakened(before, after)).toEqual([]));

test("a first baseline of older findings is advice, and a longer one a warning", () => {
  const after = { ...BROKEN, ...baseline("gone.md") };
  expect(weakened(BROKEN, after)).toMatchObject([{ severity: "advice" }]);
  expect(weakened({ ...BROKEN, ...baseline() }, after)).toMatchObject([{ severity: "warning" }]);
});
