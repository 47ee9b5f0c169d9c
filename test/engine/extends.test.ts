import { expect, test } from "vitest";
import { findingsOf, notes, rulesOf } from "../support/memory.ts";

const json = (files) => Object.fromEntries(Object.entries(files).map(([file, value]) => [file, JSON.stringify(value)]));
const CONFIG = "agents-lint.config.json";
const LONG = { "CLAUDE.md": notes(150) };
const LOCKED = { locked: ["max-lines"], rules: { "max-lines": ["error", { max: 100 }] } };
const locked = (own = {}) => ({
  ...LONG,
  ...json({ "p/base.json": LOCKED, [CONFIG]: { extends: "./p/base.json", ...own } }),
});
const verdicts = (files, change?) =>
  findingsOf(files, undefined, change).flatMap(({ rule, severity }) =>
    severity === "advice" ? [] : `${severity} ${rule}`,
  );

test("later files win, options that they omit stay, and a path starts at the file that names it", () => {
  const files = json({
    "p/a.json": { extends: "../q/limit.json" },
    "q/limit.json": { rules: { "max-lines": ["error", { max: 100 }] } },
    "node_modules/@acme/policy/agents-lint.json": { rules: { "max-lines": "warning" } },
    [CONFIG]: { extends: ["./p/a.json", "@acme/policy"] },
  });
  expect(verdicts({ ...LONG, ...files })).toEqual(["warning max-lines"]);
});

test.each([
  ["./gone.json", `${CONFIG}:1: extends: "./gone.json" does not exist`],
  ["gone/a.json", "is in no node_modules folder"],
  ["./a.js", "only JSON"],
  ["https://example.com/a.json", "is neither a path"],
  ["../a.json", "is outside the repository"],
  ["./a.json", "is circular: a.json extends b.json extends a.json"],
  ["./bad.json", 'bad.json:1: unknown rule "polcy"; did you mean "policy"?'],
])("refuses %s", (name, message) => {
  const others = {
    "a.json": { extends: "./b.json" },
    "b.json": { extends: "./a.json" },
    "bad.json": { locked: ["polcy"] },
  };
  expect(() => rulesOf(json({ ...others, [CONFIG]: { extends: [name] } }))).toThrow(message);
});

test.each([
  locked({ rules: { "max-lines": "off" } }),
  locked({ rules: { "max-lines": ["warning", { max: 120 }] } }),
  locked({ overrides: [{ files: ["*"], rules: { "max-lines": "advice" } }] }),
  locked({ ignore: ["**"], locked: [] }),
  locked({ agents: ["cursor"] }),
  { ...locked(), "CLAUDE.md": `<!-- agents-lint-disable -->\n\n${notes(150)}` },
  { ...locked(), "agents-lint.baseline.jsonl": '{"file":"CLAUDE.md","rule":"max-lines","amount":150}' },
])("a locked rule cannot be softened, case %#", (files) => expect(verdicts(files)).toEqual(["error max-lines"]));

test("a locked rule can be made stricter", () => {
  const files = { ...locked({ rules: { "max-lines": ["error", { max: 10 }] } }), "CLAUDE.md": notes(20) };
  expect(verdicts(files)).toEqual(["error max-lines"]);
});

test.each([json({ [CONFIG]: {} }), json({ "p/base.json": { locked: ["max-lines"] } })])(
  "a change that drops or edits the policy is judged by the base's: %j",
  (edit) => {
    const before = { ...locked(), "CLAUDE.md": "Hi.\n" };
    expect(verdicts({ ...locked(), ...edit }, { before })).toEqual(["error max-lines", "warning check-weakened"]);
    expect(verdicts({ ...before, ...edit }, { before })).toEqual(["warning check-weakened"]);
  },
);

test("an error quotes no secret", () => {
  const key = "API_KEY=Zq81mVx0pLr7TnB4kWc9YhD2sFg6";
  for (const config of [{ rules: { secret: key } }, { extends: `./${key}.json` }, { [key]: 1 }])
    expect(() => rulesOf({}, config)).toThrow(/API_(KEY=)?\*{24}/);
});

test("a finding names the file that locks its rule, also after the past has revised it", () => {
  const files = {
    "CLAUDE.md": "See [the guide](docs/gone.md).\n",
    "docs/a.md": "",
    ...json({ "p/base.json": { locked: ["stale-path"] }, [CONFIG]: { extends: "./p/base.json" } }),
  };
  expect(findingsOf(files)).toMatchObject([
    { rule: "stale-path", help: expect.stringMatching(/[^.]\. p\/base.json locks this rule\.$/) },
  ]);
});
