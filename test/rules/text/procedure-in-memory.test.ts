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

const RELEASE = steps("2. Publicación", "Run the script");

test.each([
  [{ "CLAUDE.md": RELEASE }, "CLAUDE.md --section '2. Publicación' --skill publicacion"],
  [
    { "CLAUDE.md": RELEASE, ".claude/commands/publicacion.md": "" },
    "CLAUDE.md --section '2. Publicación' --skill publicacion-2",
  ],
  [{ "AGENTS.md": RELEASE }, "AGENTS.md --section '2. Publicación' --doc docs/agents/"],
  [{ "CLAUDE.md": `${RELEASE}\n### Other\n\n${"Prices are in cents.\n".repeat(50)}` }, undefined],
])("ends with the command that suits (%#)", (files, command) => {
  expect(findings(files)[0].help.split(": agents-lint extract ")[1]).toBe(command);
});

test.each([
  ["## Release", 1],
  ["## Publicar todo el sitio\n\nSigue los siguientes pasos:", 1],
  ["## Next steps", 0],
  ["## Próximos pasos", 0],
  ["## TODO", 0],
  ["## Status\n\nRemaining work:", 0],
])("open work is no procedure: %j", (title, expected) => {
  const list = [1, 2, 3, 4, 5, 6].map((step) => `${step}. Update part ${step}.\n`).join("");
  expect(findings({ "CLAUDE.md": `${title}\n\n${list}` })).toHaveLength(expected);
});

test.each([
  ["after the steps", `${steps("Release", "Run the script")}\nNever force-push to main.\n`, "line 13"],
  ["among the steps", `${steps("Release", "Run the script")}10. Never push the tag twice.\n`, "line 12"],
  ["among steps without a heading", `${steps("", "Run the script").slice(5)}10. Never push it.\n`, "line 10"],
])("keeps a ban %s in context", (_, text, line) => {
  const [{ help }] = findings({ "CLAUDE.md": text });
  expect(help).toContain(`keep the bans and duties on ${line} in this file`);
  expect(help).not.toContain("agents-lint extract");
});
