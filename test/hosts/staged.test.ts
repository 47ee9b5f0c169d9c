// Real commits through real husky.
import path from "node:path";
import { expect, test } from "vitest";
import { notes, subagent } from "../support/memory.ts";
import { PROJECT, repository } from "../support/repository.ts";

const START = {
  "CLAUDE.md": "# Shop\n\nAlways use pnpm.\n\n@docs/style.md\n\n",
  "docs/style.md": `# Style\n\n${notes(5)}\n`,
  "src/a.ts": "a\n",
};

function guarded(files = {}) {
  const repo = repository({
    ...START,
    ".gitignore": "node_modules\n*.local.md\n",
    ".husky/pre-commit": "agents-lint --staged\n",
    ...files,
  }).install();
  repo.run(process.execPath, [path.join(PROJECT, "node_modules/husky/bin.js")]);
  return repo;
}

test.each([
  ["max-lines", "CLAUDE.md:201", true, { "CLAUDE.md": notes(201) }],
  ["contradiction", "src/CLAUDE.md:2", true, { "src/CLAUDE.md": "# Src\nNunca uses pnpm.\n" }],
  ["invalid-tool", ".claude/agents/a.md:4", true, { ".claude/agents/a.md": subagent("tools: Task") }],
  [
    "import-depth",
    "docs/4.md:1",
    true,
    { "docs/style.md": "@2.md", "docs/2.md": "@3.md", "docs/3.md": "@4.md", "docs/4.md": "@5.md", "docs/5.md": "x" },
  ],
  ["missing-paths", ".claude/rules/a.md:1", false, { ".claude/rules/a.md": "Text.\n" }],
])("%s is reported at %s; blocks: %s", (rule, place, blocks, files) => {
  const { status, stdout, stderr } = guarded().stage(files).trySh("git commit -qm edit");
  expect(stdout + stderr).toMatch(new RegExp(`\\[${rule}\\].*\\n +--> ${place}:`));
  expect(status !== 0).toBe(blocks);
});

const BAD = "echo @gone.md >> CLAUDE.md";

test.each([
  [
    "a bad edit that only the index holds",
    true,
    `${BAD}; git add .; git show HEAD:CLAUDE.md > CLAUDE.md; git commit -m x`,
  ],
  ["a bad edit that only the work tree holds", false, `echo b >> src/a.ts; git add .; ${BAD}; git commit -m x`],
  ["commit -a", true, `${BAD}; git commit -am x`],
  [
    "commit PATH, which leaves the bad edit out",
    false,
    `${BAD}; git add .; echo b >> src/a.ts; git commit -m x src/a.ts`,
  ],
  ["deleting an imported file", true, "git rm -q docs/style.md; git commit -m x"],
  ["importing a file that is not staged", true, "echo x > b.md; echo @b.md >> CLAUDE.md; git commit -am x"],
  ["an ignored local file", false, "echo @gone.md > CLAUDE.local.md; git commit --allow-empty -m x"],
  [
    "a configuration that is not staged",
    true,
    `echo '{"rules":{"import-missing":"off"}}' > agents-lint.config.json; ${BAD}; git commit -am x`,
  ],
  ["a first commit", true, `git checkout -q --orphan new; ${BAD}; git commit -am x`],
])("%s; blocks: %s", (_, blocks, script) => {
  const { status, stdout, stderr } = guarded().trySh(script);
  expect(stdout + stderr).toContain(blocks ? "error[import-missing]" : "no new problems");
  expect(status !== 0).toBe(blocks);
});

test("an old problem stays quiet when it moves, and when its file does", () => {
  const repo = repository({ ...START, "docs/style.md": `${START["docs/style.md"]}@gone.md\n` });
  repo.sh("git mv docs/style.md docs/look.md");
  repo.stage({ "CLAUDE.md": "@docs/look.md\n", "docs/look.md": `Intro.\n${repo.read("docs/look.md")}` });
  expect(repo.found("--staged")).toEqual([]);
  expect(repo.lint("--staged").stdout).toContain("Findings from before this change");
});

test("of two alike, the new one is reported", () => {
  const repo = repository({ "CLAUDE.md": "Old @gone.md\n" }).stage({ "CLAUDE.md": "New @gone.md\n\nOld @gone.md\n" });
  expect(repo.found("--staged")).toEqual(["import-missing CLAUDE.md:1"]);
});

test("an over-long file may shrink but not grow", () => {
  const repo = repository({ "CLAUDE.md": notes(250) });
  expect(repo.stage({ "CLAUDE.md": notes(249) }).found("--staged")).toEqual([]);
  expect(repo.stage({ "CLAUDE.md": notes(251) }).found("--staged")).toEqual(["max-lines CLAUDE.md:201"]);
});
