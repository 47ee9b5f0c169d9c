import { expect, test } from "vitest";
import { parseConfig, documentOf, findingsOf, notes } from "../support/memory.ts";

const files = { "CLAUDE.md": notes(250), "legacy/a/CLAUDE.md": notes(450), "web/CLAUDE.md": notes(250) };
const found = (config) => findingsOf(files, config).map(({ file, severity, line }) => `${severity} ${file}:${line}`);

test("overrides change the severity and keep the options", () => {
  const config = {
    rules: { "max-lines": ["error", { max: 400 }] },
    overrides: [{ files: ["./legacy/"], rules: { "max-lines": ["warning", {}] } }],
  };
  expect(found(config)).toEqual(["warning legacy/a/CLAUDE.md:401"]);
});

test("an override turns on a rule that is off", () => {
  expect(
    found({ rules: { "max-lines": "off" }, overrides: [{ files: ["web/**"], rules: { "max-lines": "advice" } }] }),
  ).toEqual(["advice web/CLAUDE.md:201"]);
});

test("the last matching ignore decides", () => {
  expect(found({ ignore: ["**/CLAUDE.md", "!web"] })).toEqual(["warning web/CLAUDE.md:201"]);
});

test("a mark, CRLF, comments and trailing commas are fine", () => {
  expect(parseConfig(documentOf('\uFEFF{\r\n// Spanish\r\n"bytesPerToken": 2.8,\r\n}')).bytesPerToken).toBe(2.8);
});

test.each([
  ['{\n"rule": {}}', 'c.json:2: unknown option "rule"; did you mean "rules"?'],
  ['{"rules": {\n"max-line": "off"}}', 'c.json:2: unknown rule "max-line"; did you mean "max-lines"?'],
  ['{"rules": {"max-lines": "warn"}}', 'c.json:1: unknown severity "warn"; did you mean "warning"?'],
  ['{"rules": {"max-lines": ["error", {"maximum": 1}]}}', 'c.json:1: unknown option "maximum"; did you mean "max"?'],
  [
    '{"rules": {"max-lines": ["error", {"max": "1"}]}}',
    'c.json:1: rules.max-lines.1.max: expected number but received "1"',
  ],
  ['{"rules": {"encoding": ["error", {"max": 1}]}}', 'c.json:1: unknown option "max"; this rule has none'],
  ['{"rules": ["max-lines"]}', "c.json:1: rules.0: expected an object"],
  ['{"overrides": [{"rules": {}}]}', 'c.json:1: overrides.0.files: "files" is missing'],
  ['{"version": 2}', "c.json:1: version: this file is for a newer agents-lint: only version 1 is known"],
  ['{\n\n"ignore" []}', "c.json:3: not valid JSON: colon expected"],
  ["[]", "c.json:1: expected an object"],
  ["", "c.json:1: not valid JSON: value expected"],
])("refuses %j", (text, message) => expect(() => parseConfig(documentOf(text, "c.json"))).toThrow(message));
