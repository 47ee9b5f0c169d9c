import { expect, test } from "vitest";
import { skill, testerOf, withFrontMatter } from "../../support/memory.ts";

const { places, severities } = testerOf("redundant-catalog");

const NAMES = ["release", "triage", "seed", "audit"];
const skills = (yaml = "") =>
  Object.fromEntries(
    NAMES.map((name) => [`.claude/skills/${name}/SKILL.md`, withFrontMatter(`description: d\n${yaml}`)]),
  );
const listed = (line, head = "") => `## Skills\n\n${head}${NAMES.map((name) => `${line(name)}\n`).join("")}`;
const bullets = listed((name) => `- \`/${name}\`: does it`);

test.each([bullets, listed((name) => `| ${name} | lo hace |`, "| Skill | Uso |\n| - | - |\n")])("reports %j", (text) =>
  expect(places({ "CLAUDE.md": text, ...skills() })).toEqual(["CLAUDE.md:1:1-10"]),
);

test.each([
  ["a workflow", { "CLAUDE.md": listed((name) => `1. \`/${name}\``), ...skills() }],
  ["skills that the model is not told about", { "CLAUDE.md": bullets, ...skills("disable-model-invocation: true") }],
  ["AGENTS.md", { "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": bullets, ...skills() }],
  ["names that are no skills", { "CLAUDE.md": bullets }],
])("accepts %s", (_, files) => expect(places(files)).toEqual([]));

test.each([
  ["## Skills", "see the handbook", ["advice"]],
  ["## What the skills do", "changes a recipe", ["advice"]],
  ["## Skills", "changes a recipe and more. ".repeat(12), ["warning"]],
  ["## Skills that must apply this check", "at step 2, before saving", []],
  ["## Skills\n\nEach applies the check here:", "at step 2, before saving", []],
])("a list counts if it restates the descriptions (%#)", (title, remark, expected) => {
  const verbs = ["draft", "scale", "price", "retire"];
  const defined = Object.assign({}, ...verbs.map((verb) => skill(`description: Helps to ${verb} a recipe`, verb)));
  const list = verbs.map((verb) => `- \`/${verb}\`: ${remark}\n`).join("");
  expect(severities({ ...defined, "CLAUDE.md": `${title}\n\n${list}` })).toEqual(expected);
});
