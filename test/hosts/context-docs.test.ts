// The samples in the docs are what the commands print for a copy of examples/shop.
import fs from "node:fs";
import { expect, test } from "vitest";
import { WithHome } from "../support/home.ts";
import { notes } from "../support/memory.ts";
import { Folder, PROJECT, repository } from "../support/repository.ts";

const docs = new Folder(`${PROJECT}/docs`);
const samplesOf = (page) => Array.from(docs.read(page).matchAll(/```text\n([^]+?)```/g), ([, sample]) => sample);

function shop() {
  const copy = repository();
  fs.cpSync(`${PROJECT}/examples/shop`, copy.root, { recursive: true });
  return copy.commit();
}

test("cost.md", () => {
  const [start, since] = samplesOf("cost.md");
  const project = shop();
  expect(project.lint("context").stdout.slice(0, start.length)).toBe(start);
  const page = project.lint("context", "--format", "html").stdout;
  const figure = /<b>([\d,]+)<\/b> estimated tokens at start/.exec(page)[1];
  expect(docs.read("cost.md")).toContain(`${figure} estimated tokens at start`);
  project.lint("slim", "--yes");
  expect(project.lint("context", "--since", "main").stdout).toContain(`\n\n${since}`);
});

test("user.md", () => {
  const [context] = samplesOf("user.md");
  const project = new WithHome(repository({ "CLAUDE.md": notes(40) }), {
    ".claude/CLAUDE.md": "Answer in Spanish.\n@~/notes/style.md\n",
    ".claude/settings.json": '{ "autoMemoryDirectory": "~/memory" }',
    "notes/style.md": notes(25),
    "memory/MEMORY.md": notes(230),
  });
  expect(project.lint("context", "--user").stdout).toContain(`${context}\n`);
  expect(project.found("--user")).toEqual(["memory-index ~/memory/MEMORY.md:201"]);
});
