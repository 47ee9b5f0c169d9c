// The built command line with real git and no shell, so that this also runs on Windows.
import path from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/repository.ts";

test("a staged mistake in a nested file with accents is found, narrowed to and fixed", () => {
  const file = "año/.claude/agents/revisión.md";
  const text = (tool) => `\uFEFF---\r\nname: a\r\ndescription: d\r\ntools: ${tool}\r\n---\r\n`;
  const project = folder({ "CLAUDE.md": "Text.\r\n", [file]: text("Task") });
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
  ])
    expect(project.run("git", args).status).toBe(0);

  expect(project.found("--staged")).toEqual([`invalid-tool ${file}:4`]);
  expect(project.found(path.join("año", ".claude"))).toEqual([`invalid-tool ${file}:4`]);
  expect(project.lint("--fix").status).toBe(0);
  expect(project.read(file)).toBe(text("Agent"));
});
