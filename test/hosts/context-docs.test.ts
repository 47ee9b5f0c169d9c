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

test("context.md", () => {
  const [whole, read, since] = samplesOf("context.md");
  const project = shop();
  expect(project.lint("context").stdout).toBe(whole);
  expect(project.lint("context", "--read", "src/billing/tax.ts").stdout).toContain(`\n\n${read}\n`);
  project.write({ "CLAUDE.md": project.read("CLAUDE.md").replace("@docs/agents/error", "See docs/agents/error") });
  expect(project.lint("context", "--since", "main").stdout).toContain(`\n\n${since}`);
});

test("user.md", () => {
  const [context, finding] = samplesOf("user.md");
  const project = new WithHome(repository({ "CLAUDE.md": notes(40) }), {
    ".claude/CLAUDE.md": "Answer in Spanish.\n@~/notes/style.md\n",
    ".claude/settings.json": '{ "autoMemoryDirectory": "~/memory" }',
    "notes/style.md": notes(25),
    "memory/MEMORY.md": notes(230),
  });
  expect(project.lint("context", "--user").stdout).toContain(`${context}\n`);
  expect(project.lint("--user").stdout).toContain(`${finding}\n`);
});

test("context-page.md", () => {
  const page = shop().lint("context", "--format", "html", "--since", "main", "--read", "src/api/orders.ts").stdout;
  const listed = Array.from(docs.read("context-page.md").matchAll(/^\| ([A-Z].*?) +\|/gm), ([, name]) => name);
  expect(["Section", ...Array.from(page.matchAll(/<h2>(.*?)<\/h2>/g), ([, name]) => name)]).toEqual(listed);
  const figure = /<b>([\d,]+)<\/b> estimated tokens at start/.exec(page)[1];
  expect(docs.read("context-page.md")).toContain(`${figure} estimated tokens at start`);
});
