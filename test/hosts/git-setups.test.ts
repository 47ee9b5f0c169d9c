// Git as people have it.
import fs from "node:fs";
import { expect, test } from "vitest";
import { subagent } from "../support/memory.ts";
import { BIN, Folder, repository } from "../support/repository.ts";

test("a git folder apart from the work tree", () => {
  const repo = repository({ "CLAUDE.md": "Hi.\n" });
  repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" --staged\n` });
  repo.sh("chmod +x .git/hooks/pre-commit; mv .git ../dot.git");
  const commit = (line) =>
    repo.trySh(`echo ${line} >> CLAUDE.md; git --git-dir=../dot.git --work-tree=. commit -qam x`);
  expect(commit("More.").status).toBe(0);
  expect(commit("@gone.md").stderr).toContain("error[import-missing]");
});

test("settings in the environment", () => {
  const repo = repository({ "CLAUDE.md": "Hi.\n" }).write({ "draft/CLAUDE.md": "@gone.md\n", "../ignored": "draft\n" });
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "core.excludesFile",
    GIT_CONFIG_VALUE_0: repo.path("../ignored"),
  };
  expect([repo.lint().status, repo.run(process.execPath, [BIN], { env }).status]).toEqual([1, 0]);
});

test("behind a clean filter, the file that the client reads is linted", () => {
  const repo = repository({ "CLAUDE.md": "Hi.\n" });
  repo.sh("git config filter.z.clean 'gzip -n'; git config filter.z.smudge gunzip");
  repo.stage({ ".gitattributes": "*.json filter=z\napi/*.md filter=z\n", ".mcp.json": '{ "mcpServers": {} }\n' });
  expect(repo.found("--staged")).toEqual([]);
  expect(repo.stage({ "api/CLAUDE.md": "@gone.md\n" }).found("--staged")).toEqual(["import-missing api/CLAUDE.md:1"]);
  repo.commit().stage({ "CLAUDE.md": "Hello.\n" });
  expect([...repo.found("--staged"), ...repo.found("--since", "HEAD")]).toEqual([]);
});

test("--since in a clone without old contents", () => {
  const repo = repository({ "CLAUDE.md": "Hi.\n", "a.ts": "line\n".repeat(50) });
  repo.sh("git mv a.ts b.ts; echo x >> b.ts; git commit -qam x; git config uploadpack.allowFilter true");
  repo.sh('git clone -q --filter=blob:none "file://$PWD" ../partial');
  expect(new Folder(repo.path("../partial")).found("--since", "HEAD~1")).toEqual([]);
});

test("--since blames the change neither for a sparse checkout nor for a personal file", () => {
  const repo = repository({
    "CLAUDE.md": "@a/n.md\n\n[Tax](a/tax.ts)\n",
    "a/n.md": "N.\n",
    "a/tax.ts": "",
    "b/x": "",
    ".gitignore": "*.local.md\n",
  });
  repo.sh("git sparse-checkout set b; echo y > b/x; echo @gone.md > CLAUDE.local.md");
  expect(repo.found("--since", "HEAD")).toEqual([]);
});

test.runIf(process.platform === "linux")("a folder whose name is not UTF-8", () => {
  const repo = repository({ "CLAUDE.md": "Hi.\n" });
  const folder = Buffer.concat([Buffer.from(repo.path("caf")), Buffer.from([0xe9])]);
  fs.mkdirSync(folder);
  fs.writeFileSync(Buffer.concat([folder, Buffer.from("/CLAUDE.md")]), "@gone.md\n");
  expect(repo.found()).toEqual(["import-missing caf\uFFFD/CLAUDE.md:1"]);
});

const ACCEPTED = {
  "CLAUDE.md": "@a/n.md\n\n<!-- agents-lint-disable-next-line contradiction -->\nNever use mocks.\n",
  "a/n.md": "Always use mocks.\n",
  "a/CLAUDE.md": "@gone.md\n",
  "b/x": "",
  ".claude/agents/r.md": subagent("tools: Task"),
};

test.each([
  ["a sparse checkout", "git sparse-checkout set b .claude", []],
  ["a file in conflict", "printf '<<<<<<< HEAD\\n=======\\n>>>>>>> b\\n' > a/n.md", []],
  ["a file that is too large to read", "head -c 5000000 /dev/zero > a/n.md", []],
  ["front matter that does not parse", "printf -- '---\\n[\\n---\\n' > .claude/agents/r.md", []],
  [
    "a rule that is off",
    `echo '{"rules":{"import-missing":"off","contradiction":"off"}}' > agents-lint.config.json`,
    [],
  ],
  ["an ignored folder", `echo '{"ignore":["a/CLAUDE.md"]}' > agents-lint.config.json`, []],
  ["another configuration", `echo '{"agents":["cursor"]}' > ../mine.json`, ["--config", "../mine.json"]],
])("--fix keeps the comments and entries that it could not check because of %s", (_, script, flags) => {
  const repo = repository(ACCEPTED);
  repo.sh("lint baseline");
  const stored = () => [repo.read("CLAUDE.md"), repo.read("agents-lint.baseline.jsonl")];
  const before = stored();
  repo.commit().sh(script);
  repo.lint("--fix", ...flags);
  expect(stored()).toEqual(before);
});
