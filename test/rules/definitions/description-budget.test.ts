import { expect, test } from "vitest";
import { skill, testerOf } from "../../support/memory.ts";

const { messages, places } = testerOf("description-budget");
const skills = (amount, yaml = "") =>
  Object.assign({}, ...Array.from({ length: amount }, (_, index) => skill(`description: d${yaml}`, `s${index}`)));

test("more than 20 skills, of those that are listed", () => {
  expect(places(skills(21))).toEqual([".claude/skills/s0/SKILL.md:2:1-12"]);
  expect(places(skills(20))).toEqual([]);
  expect(places(skills(21, "\ndisable-model-invocation: true"))).toEqual([]);
  expect(places(skills(21), { rules: { "description-budget": ["warning", { skills: 30 }] } })).toEqual([]);
});

test("when_to_use counts towards the cut", () => {
  expect(messages(skill(`description: ${"a".repeat(1000)}\nwhen_to_use: ${"b".repeat(600)}`))).toEqual([
    "The model gets only the first 1,536 of this description's 1,603 characters",
  ]);
});

test("the subagents' descriptions together", () => {
  const agent = (name) => ({
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: ${"a".repeat(34_000)}\n---\n`,
  });
  expect(messages(agent("a"))).toEqual([]);
  expect(messages({ ...agent("a"), ...agent("b") })[0]).toContain("2 subagents take 20,016 estimated tokens");
});

test("commands count with skills, as advice", () => {
  const commands = Array.from({ length: 21 }, (_, index) => [`.claude/commands/c${index}.md`, "Prints a report.\n"]);
  expect(testerOf("description-budget").findings(Object.fromEntries(commands))).toMatchObject([
    { severity: "advice", message: expect.stringContaining("21 commands are listed") },
  ]);
});
