import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { findings, places } = testerOf("procedure-in-memory");

const steps = (heading, step, length = 9) =>
  `## ${heading}\n\n${Array.from({ length }, (_, index) => `${index + 1}. ${step} ${index}.\n`).join("")}`;

test.each(["Run the script", "Ejecutá el script"])("names the skill for steps like %j", (step) => {
  expect(findings({ "CLAUDE.md": steps("Release", step) })).toMatchObject([
    { line: 1, help: expect.stringMatching(/\.claude\/skills\/release\/SKILL\.md.* \d+ estimated tokens/) },
  ]);
});

test.each([
  ["a short list", { "CLAUDE.md": steps("Release", "Run the script", 3) }],
  ["numbered rules", { "CLAUDE.md": steps("Release", "Never run the script") }],
  ["a description", { "CLAUDE.md": steps("Startup", "The server reads file") }],
  ["a scoped rule", { "a.ts": "", ".claude/rules/a.md": withFrontMatter('paths: "*.ts"', steps("Release", "Run it")) }],
])("accepts %s", (_, files) => expect(places(files)).toEqual([]));
