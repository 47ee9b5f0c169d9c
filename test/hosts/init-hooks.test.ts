// `init` on the hooks that repositories already have, judged by real commits.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { init, pathWithOnlyGit } from "../support/init.ts";
import { folder, Folder, PROJECT, repository } from "../support/repository.ts";

const HOOK = ".git/hooks/pre-commit";
/** The team's own check, which fails while the file `fail` exists. */
const THEIRS = "test ! -e fail";
const FINDS_NODE = `export PATH='${path.dirname(process.execPath)}':$PATH`;

function withHook(text, file = HOOK) {
  const repo = repository({ "CLAUDE.md": "Fine.\n", "web/a.ts": "", ".gitignore": "fail\n" }).write({ [file]: text });
  fs.chmodSync(repo.path(file), 0o755);
  return repo;
}

/** Expects that their check and ours each stop a commit, and that a good one passes. */
function expectBothChecks(repo, env = {}) {
  const commit = () => repo.run("git", ["commit", "-am", "change"], { env });
  repo.write({ "CLAUDE.md": "Still fine.\n", fail: "" });
  expect(commit().status).toBe(1);
  fs.rmSync(repo.path("fail"));
  expect(commit()).toMatchObject({ status: 0 });
  repo.write({ "CLAUDE.md": "@gone.md\n" });
  expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining("import-missing") });
}

test.each([
  THEIRS,
  `${THEIRS} && echo next`,
  `set -eu\nfalse && echo never\n${THEIRS}\n`,
  `${THEIRS}\nexit $?\n`,
  `${THEIRS}; exit`,
  `${THEIRS}\nif [ $? = 0 ]; then\n  exit 0\nfi\nexit 1\n`,
  `exec 1>&2\nexec sh -c '${THEIRS}'\n`,
  `[ -e fail ] || exit 0\nexit 1\n`,
  `finish() { exit "$1"; }\n${THEIRS}\nfinish $?\necho never\n`,
  `cd web\ntest ! -e ../fail\n`,
  `cd /\ntest ! -e "$OLDPWD/fail"\n`,
  `unset GIT_INDEX_FILE\n${THEIRS}\n`,
  `trap 'echo bye' EXIT\nsh <<EOF\n${THEIRS}\nEOF\n`,
  `echo '${THEIRS}; exit' > .git/lib\n. .git/lib\n`,
  `# agents-lint --staged\necho agents-lint agents-lint.config.json\n${THEIRS}\n`,
])("the script %j keeps its effect, and the check runs", (script) => {
  const repo = withHook(`#!/bin/sh\n${script}`);
  expect(init(repo).status).toBe(0);
  expectBothChecks(repo);
});

test.each([
  ["too long to parse", `${"# Filler.\n".repeat(15_000)}${THEIRS}\n`],
  ["not valid to the end", `${THEIRS}\nexit\n) payload\n`],
])("a script that is %s gets the check once, at the top", (_, script) => {
  const repo = withHook(`#!/bin/sh\n${script}`);
  expect(init(repo).status).toBe(0);
  expectBothChecks(repo);
});

test("the check runs after a line that mends and stages files", () => {
  const repo = withHook("#!/bin/sh\necho Mended. > CLAUDE.md\ngit add CLAUDE.md\nexit 0\n");
  init(repo);
  expect(repo.stage({ "CLAUDE.md": "@gone.md\n" }).trySh("git commit -m change").status).toBe(0);
});

test.each([`${FINDS_NODE}\n${THEIRS}`, `cd web; ${FINDS_NODE}; exec sh -c 'test ! -e ../fail'`])(
  "the check uses the Node that %j finds",
  (script) => {
    const repo = withHook(`#!/bin/sh\n${script}\n`);
    init(repo);
    repo.sh("git config --unset agents-lint.nodeFolder");
    expectBothChecks(repo, { PATH: pathWithOnlyGit() });
  },
);

test("without Node on PATH the check uses the one that ran init, and without either it says so and passes", () => {
  const repo = withHook(`#!/bin/sh\n${THEIRS}\n`);
  const env = { PATH: pathWithOnlyGit() };
  init(repo);
  expectBothChecks(repo, env);
  repo.sh("git config --remove-section agents-lint");
  const { status, stderr } = repo.run("git", ["commit", "-am", "change"], { env });
  expect([status, stderr]).toEqual([0, expect.stringContaining("did not check")]);
});

test.each([".husky", ".config/husky"])("with husky in %s, a failing `a && b` still stops the commit", (home) => {
  const repo = withHook(`${THEIRS} && echo tests`, `${home}/pre-commit`);
  repo.run(process.execPath, [path.join(PROJECT, "node_modules/husky/bin.js"), home]);
  expect(init(repo).stdout).toContain(`${home}/pre-commit and ${home}/pre-merge-commit`);
  expectBothChecks(repo);
});

test("a hook in another language runs first under another name", () => {
  const text = '#!/usr/bin/env node\nprocess.exit(Number(require("fs").existsSync("fail")));\n';
  const repo = withHook(text);
  expect([init(repo).status, repo.read(`${HOOK}-original`)]).toEqual([0, text]);
  expectBothChecks(repo);
});

test.each([
  "#!/usr/bin/env python3\nimport sys\nrun(sys.argv[0])\n",
  '#!/bin/sh\n[ "$SKIP_SIMPLE_GIT_HOOKS" = 1 ] && exit 0\n',
])("leaves %j to the user", (text) => {
  const repo = withHook(text);
  expect([init(repo).status, repo.read(HOOK)]).toEqual([1, text]);
});

test("a linked script gets the check, but only when it runs for a commit", () => {
  const repo = withHook(`#!/bin/sh\n${THEIRS}\n`, "check.sh").write({ [HOOK]: { link: "../../check.sh" } });
  init(repo);
  expect(fs.readlinkSync(repo.path(HOOK))).toBe("../../check.sh");
  expectBothChecks(repo);
  expect(repo.stage().trySh("./check.sh")).toMatchObject({ status: 0, stdout: "" });
  expect(repo.write({ fail: "" }).trySh("./check.sh").status).toBe(1);
});

test("a script outside the repository is called, and not edited", () => {
  const text = `#!/bin/sh\n${THEIRS}\n`;
  const outside = withHook(text, "shared.sh");
  const repo = repository({ "CLAUDE.md": "Fine.\n" }).write({ [HOOK]: { link: outside.path("shared.sh") } });
  expect([init(repo).status, outside.read("shared.sh")]).toEqual([0, text]);
  expectBothChecks(repo);
});

test.each([".husky", ".git/hooks", ".github"])("writes nothing through %s as a link to another folder", (link) => {
  const [repo, outside] = [repository({}), folder()];
  repo.sh(`rm -rf ${link} && ln -s '${outside.root}' ${link}`);
  expect([init(repo).status, fs.readdirSync(outside.root)]).toEqual([1, []]);
});

test("a tracked hooks folder has the check when it is turned on, also for a teammate who then runs init", () => {
  const repo = withHook(`#!/bin/sh\n${THEIRS}\n`, ".githooks/pre-commit").commit();
  init(repo);
  repo.commit().sh("git clone -q -c core.hooksPath=.githooks . ../teammate");
  const teammate = new Folder(repo.path("../teammate"));
  init(teammate);
  expect(teammate.sh("git status --porcelain")).toBe("");
  expectBothChecks(teammate);
});

test.each([{}, { ".pre-commit-config.yaml": "repos: []\n" }])("a merge without conflicts is checked (%#)", (files) => {
  const repo = repository({ ...files, "CLAUDE.md": "Fine.\n", "a.md": "A.\n" });
  init(repo);
  repo.commit().sh("git checkout -qb topic && git rm -q a.md");
  repo.commit().sh("git checkout -q main");
  const { status, stderr } = repo.commit({ "CLAUDE.md": "@a.md\n" }).trySh("git merge --no-edit topic");
  expect([status, stderr]).toEqual([1, expect.stringContaining("a.md")]);
});

test("a merge without conflicts is not blamed for a finding that the other side had already", () => {
  const repo = repository({ "CLAUDE.md": "Fine.\n" });
  init(repo);
  repo.commit().sh("git checkout -qb topic");
  repo.commit({ "old/CLAUDE.md": "@gone.md\n" }).sh("git checkout -q main");
  expect(repo.commit({ "a.ts": "" }).trySh("git merge --no-edit topic").status).toBe(0);
});
