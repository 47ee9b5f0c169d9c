import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryFileOf } from "../../../src/agents/common/memory-file.ts";
import { projectName } from "../../../src/agents/claude/instructions/memory-index.ts";
import { documentOf, notes, subagent, testerOf } from "../../support/memory.ts";

const { places, messages } = testerOf("memory-index");
const INDEX = ".claude/agent-memory/a/MEMORY.md";
const project = (index) => ({ ".claude/agents/a.md": subagent("memory: project"), [INDEX]: index });

test("stands on the first line that is lost, however the file was saved", () => {
  expect(places(project(notes(200)))).toEqual([]);
  for (const index of [notes(205), `\uFEFF${notes(205).replaceAll("\n", "\r\n")}`]) {
    expect(places(project(index))).toEqual([`${INDEX}:201:1-12`]);
    expect(messages(project(index))).toEqual([expect.stringMatching(/at 200 lines.* the last 5 lines$/)]);
  }
});

test("counts characters, not bytes", () => {
  const line = `${"é".repeat(199)}\n`;
  expect(places(project(line.repeat(125)))).toEqual([]);
  expect(places(project(line.repeat(150)))).toEqual([`${INDEX}:126:1-200`]);
  expect(messages(project("x".repeat(25_001)))).toEqual([
    expect.stringMatching(/25,000 characters.* last 1 character$/),
  ]);
});

test("a subagent's front matter and comments count", () => {
  expect(places(project(`---\na: b\n---\n<!-- c -->\n${notes(197)}`))).toEqual([`${INDEX}:201:1-12`]);
});

test("follows the subagent's `memory:`, and passes over a file that nothing loads", () => {
  const local = ".claude/agent-memory-local/a/MEMORY.md";
  const files = { ".claude/agents/a.md": subagent("memory: local"), [local]: notes(201), [INDEX]: notes(201) };
  expect(places({ ...files, "MEMORY.md": notes(201) })).toEqual([`${local}:201:1-12`]);
});

test("names a long path's folder as the client was seen to", () => {
  const name = projectName(`/tmp/case-ulp7xX/${"a".repeat(210)}/ñ_x`);
  expect(name).toBe(`-tmp-case-ulp7xX-${"a".repeat(183)}-htx8q`);
});

test("a cut keeps the start of what the model would get", () => {
  const piece = fc.constantFrom("---\na: b\n---\n", "<!-- c -->\n", "\n", "\r\n", "año ", "- note\n", "# Title\n");
  fc.assert(
    fc.property(fc.array(piece), fc.nat(60), (pieces, length) => {
      const whole = memoryFileOf(documentOf(pieces.join("")));
      expect(whole.cutAt(length).text).toBe(whole.text.slice(0, length).trim());
    }),
    { seed: 1, numRuns: 500 },
  );
});
