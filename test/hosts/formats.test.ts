import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import draft4 from "ajv/lib/refs/json-schema-draft-04.json";
import { marked } from "marked";
import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { folder } from "../support/repository.ts";

const ODD = "a,b: 50%\n::x::|<img>`/CLAUDE.md";
const files = {
  "CLAUDE.md": `@gone.md and @gone.md\n# A\n${notes(200)}`,
  [ODD]: "Use <b>[x](y)|z @me ##[w].\n\nNever use <b>[x](y)|z @me ##[w].\n",
};
const output = (format, project = files) => folder(project).lint("--format", format).stdout;

test("sarif is valid 2.1.0, with what code scanning needs", () => {
  const log = JSON.parse(output("sarif"));
  const ajv = new Ajv({ schemaId: "auto", format: "full", logger: false }).addMetaSchema(draft4);
  expect([ajv.validate(sarifSchema, log), ajv.errors]).toEqual([true, null]);
  expect(ajv.validate(sarifSchema, { ...log, runs: [{}] })).toBe(false);

  const [{ tool, results }] = log.runs;
  expect(
    tool.driver.rules.every((rule) => rule.shortDescription.text && rule.fullDescription.text && rule.help.text),
  ).toBe(true);
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(results.map(({ ruleId }) => ruleId));
  expect(results[0].locations[0].physicalLocation.region).toEqual({
    startLine: 1,
    startColumn: 1,
    endLine: 1,
    endColumn: 9,
  });
  expect(decodeURIComponent(results.at(-1).locations[0].physicalLocation.artifactLocation.uri)).toBe(ODD);
});

test("sarif doubles braces, and has the fingerprint that GitHub reads", () => {
  const resultsOf = (text) => JSON.parse(output("sarif", { "CLAUDE.md": text })).runs[0].results;
  const text = "Use `{0}` in logs.\n\nNever use `{0}` in logs.\n\n@gone.md and @gone.md\n";
  const [results, moved] = [resultsOf(text), resultsOf(`# Title\n\n${text}`)];
  expect(JSON.stringify(results)).toContain("{{0}}");
  expect(JSON.stringify(results)).not.toMatch(/[^{]\{0\}/);
  const hashesOf = (list) => list.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);
  expect(new Set(hashesOf(results)).size).toBe(3);
  expect(hashesOf(moved)).toEqual(hashesOf(results));
});

test("gitlab's fingerprints are unique and survive moved lines", () => {
  const issues = JSON.parse(output("gitlab"));
  const moved = JSON.parse(output("gitlab", { ...files, "CLAUDE.md": `Text.\n${files["CLAUDE.md"]}` }));
  expect(issues[0]).toMatchObject({
    check_name: "import-missing",
    severity: "major",
    location: { path: "CLAUDE.md", lines: { begin: 1 } },
  });
  expect(new Set([...issues, ...moved].map(({ fingerprint }) => fingerprint)).size).toBe(4);
});

test("github escapes names and text", () => {
  const lines = output("github").trimEnd().split("\n");
  expect(lines.map((line) => line.split(" ")[0])).toEqual(["::error", "::error", "::error", "::error", "Checked"]);
  expect(lines.join()).toContain("file=a%2Cb%3A 50%25%0A%3A%3Ax%3A%3A|<img>`/CLAUDE.md,line=3,");
  expect(lines.join()).not.toContain("##[");
});

test("markdown renders names and text as text", () => {
  const html = marked.parse(output("markdown"));
  expect(html.match(/<td>/g)).toHaveLength(16);
  expect(html).not.toMatch(/<(img|b|a)\b/);
  expect(html).toContain("<code>@me</code>");
});
