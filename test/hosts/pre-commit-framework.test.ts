// The hook's entry, in the environments that the pre-commit framework gives it.
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BIN, Folder, PROJECT, repository } from "../support/repository.ts";

const [HOOK] = parse(new Folder(PROJECT).read(".pre-commit-hooks.yaml"));

function filesReported(repo, env = {}) {
  const args = [BIN, ...HOOK.entry.split(" ").slice(1), "--format", "json"];
  const { stdout } = repo.run(process.execPath, args, { env: { PRE_COMMIT: "1", ...env } });
  return JSON.parse(stdout).findings.map(({ file }) => file);
}

const project = () => repository({ "a/CLAUDE.md": "@gone.md\n" }).commit({ "b/CLAUDE.md": "@lost.md\n" });

test("runs only for commits", () => expect(HOOK.stages).toEqual(["pre-commit"]));

test("--all-files checks everything", () => expect(filesReported(project())).toEqual(["a/CLAUDE.md", "b/CLAUDE.md"]));

test("--from-ref checks the change since that ref", () =>
  expect(filesReported(project(), { PRE_COMMIT_FROM_REF: "HEAD~" })).toEqual(["b/CLAUDE.md"]));

test("a commit is blamed only for what it stages, even if that is nothing", () => {
  const repo = project();
  expect(filesReported(repo, { GIT_INDEX_FILE: ".git/index" })).toEqual([]);
  expect(filesReported(repo.stage({ "c/CLAUDE.md": "@away.md\n" }))).toEqual(["c/CLAUDE.md"]);
});
