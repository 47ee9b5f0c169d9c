import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BIN, folder, Folder, PROJECT, repository } from "../support/repository.ts";

const WORKFLOW = ".github/workflows/agents-lint.yml";
const badCommit = (repo) => repo.stage({ "CLAUDE.md": "@gone.md\n" }).trySh("git commit -m bad");
const everything = (repo) =>
  repo.sh("find . -type f -not -path './.git/objects/*' -not -name index | sort | xargs cksum");

function init(repo) {
  const first = repo.lint("init", "--yes");
  const after = everything(repo);
  expect(repo.lint("init", "--yes").status).toBe(first.status);
  expect(everything(repo)).toBe(after);
  return first;
}

test("without package.json it installs a plain hook that blocks, and a workflow", () => {
  const repo = repository({});
  expect(init(repo).status).toBe(0);
  expect(badCommit(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining("import-missing") });
  expect(parse(repo.read(WORKFLOW))).toMatchObject({
    permissions: { contents: "read" },
    on: { push: { branches: ["main"] } },
  });
  expect(repo.read(WORKFLOW) + repo.read(".git/hooks/pre-commit")).not.toMatch(new RegExp(`npx|${PROJECT}`));
});

test("from a linked worktree it installs the shared hook", () => {
  const repo = repository({});
  repo.sh("git worktree add -q ../linked");
  const linked = new Folder(repo.path("../linked"));
  linked.lint("init", "--yes");
  expect([badCommit(linked).status, badCommit(repo).status, fs.existsSync(linked.path(WORKFLOW))]).toEqual([
    1,
    1,
    true,
  ]);
});

test("an existing hook keeps working, also one that ends with exit", () => {
  const repo = repository({ ".githooks/pre-commit": "#!/bin/sh\n# ours\ntouch ran\nexit 0\n" });
  repo.sh("chmod +x .githooks/pre-commit && git config core.hooksPath .githooks");
  init(repo);
  expect(badCommit(repo).status).toBe(1);
  repo.stage({ "CLAUDE.md": "Fine.\n" }).sh("git commit -qm fine && test -e ran");
});

test("with husky it appends to the hook, and the workflow uses the installed Action", () => {
  const repo = repository({
    ".husky/pre-commit": "true",
    ".gitignore": "node_modules\n",
    "package-lock.json": "{}",
  }).install();
  repo.run(process.execPath, [path.join(PROJECT, "node_modules/husky/bin.js")]);
  init(repo);
  expect(repo.read(".husky/pre-commit")).toBe("true\nnode_modules/.bin/agents-lint --staged || exit $?\n");
  expect(badCommit(repo).stderr).toContain("import-missing");
  expect(repo.read(WORKFLOW)).toContain("uses: ./node_modules/agents-lint");
});

test.each([
  [
    "lefthook.yml",
    "# ours\npre-commit:\n    commands:\n        lint:\n            run: x # keep\n\npre-push: {}\n",
    (config) => config["pre-commit"].commands["agents-lint"].run,
  ],
  [".lefthook.yaml", "pre-commit:\r\n  jobs:\r\n    - run: x", (config) => config["pre-commit"].jobs[1].run],
  ["lefthook.yml", "pre-commit:\n  parallel: true\n", (config) => config["pre-commit"].commands["agents-lint"].run],
  ["lefthook.yml", "# all commented out\n", (config) => config["pre-commit"].commands["agents-lint"].run],
  [
    ".pre-commit-config.yaml",
    "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\nfail_fast: true\n",
    (config) => config.repos[1].hooks[0].entry,
  ],
  [".pre-commit-config.yaml", "repos: []\n", (config) => config.repos[0].hooks[0].entry],
])("adds to %s and keeps its lines (%#)", (file, text, commandIn) => {
  const repo = repository({ [file]: text }).install();
  expect(init(repo).stdout).toContain(' install" to activate');
  expect(commandIn(parse(repo.read(file)))).toBe("node_modules/.bin/agents-lint --staged");
  expect(repo.read(file).split(/\r?\n/)).toEqual(expect.arrayContaining(text.replace(" []", "").split(/\r?\n/)));
});

test.each([
  [".git/hooks/pre-commit", "#!/usr/bin/env python3\nprint()\n"],
  ["lefthook.toml", "[pre-commit]\n"],
  [".pre-commit-config.yaml", "repos: [{ repo: meta, hooks: [] }]\n"],
  [WORKFLOW, "name: other\n"],
])("leaves %s to the user where it cannot add to it", (file, text) => {
  const repo = repository({}).write({ [file]: text });
  expect(init(repo)).toMatchObject({ status: 1, stdout: expect.stringContaining("agents-lint") });
  expect(repo.read(file)).toBe(text);
});

test("does not write to hooks that other repositories share", () => {
  const [repo, shared] = [repository({}), folder()];
  repo.sh(`git config core.hooksPath ${shared.root}`);
  expect([init(repo).status, fs.readdirSync(shared.root)]).toEqual([1, []]);
});

test("changes nothing with --dry-run, or without a terminal to ask on", () => {
  const repo = repository({});
  const before = everything(repo);
  expect(repo.lint("init", "--dry-run")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Would add the pre-commit hook"),
  });
  expect(repo.lint("init")).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(everything(repo)).toBe(before);
});

test.runIf(process.platform === "linux" && fs.existsSync("/usr/bin/script"))("asks for each step on a terminal", () => {
  const repo = repository({});
  const answer = (prompt, text) =>
    `for i in $(seq 300); do grep -qs '${prompt}' ../log && break; sleep 0.1; done; echo ${text}`;
  repo.sh(
    `{ ${answer("hook.*Y/n", "y")}; ${answer("workflow.*Y/n", "n")}; } | script -qefc '"${process.execPath}" "${BIN}" init' ../log`,
  );
  expect([fs.existsSync(repo.path(".git/hooks/pre-commit")), fs.existsSync(repo.path(WORKFLOW))]).toEqual([
    true,
    false,
  ]);
});
