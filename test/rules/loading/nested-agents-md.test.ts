import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { findings, fixed, places } = testerOf("nested-agents-md");

const files = {
  "CLAUDE.md": "@AGENTS.md\n@c/AGENTS.md\n",
  "AGENTS.md": "Root.\n",
  "a/AGENTS.md": "A.\n",
  "b/AGENTS.md": "B.\n",
  "c/AGENTS.md": "C.\n",
  ".codex/AGENTS.md": "D.\n",
};

test("reports once, and only the files that are lost", () => {
  expect(places(files)).toEqual(["CLAUDE.md:1:1-1"]);
  expect(findings(files)[0].related.map(({ file }) => file)).toEqual(["a/AGENTS.md", "b/AGENTS.md"]);
});

test("creates the siblings", async () => {
  expect(await fixed(files)).toEqual({ ...files, "a/CLAUDE.md": "@AGENTS.md\n", "b/CLAUDE.md": "@AGENTS.md\n" });
});

test("is advice when the root file sends the agent to each", () => {
  const { severities } = testerOf("nested-agents-md");
  const files = { "CLAUDE.md": "Before you change a handler, read api/AGENTS.md.\n", "api/AGENTS.md": "Validate.\n" };
  expect(severities(files)).toEqual(["advice"]);
  expect(severities({ ...files, "web/AGENTS.md": "Escape.\n" })).toEqual(["warning"]);
});
