import fs from "node:fs";
import { diffChars } from "diff";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { init, everything, pathWithOnlyGit } from "../support/init.ts";
import { BIN, folder, Folder, PROJECT, repository } from "../support/repository.ts";

const WORKFLOW = ".github/workflows/agents-lint.yml";
const SETTINGS = ".claude/settings.json";
const badCommit = (repo) => repo.stage({ "CLAUDE.md": "@gone.md\n" }).trySh("git commit -m bad");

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

test("it adds nothing for Claude Code to a project that is only for another agent", () => {
  const repo = repository({ "AGENTS.md": "Be brief.\n", ".codex/config.toml": "" });
  expect(init(repo).status).toBe(0);
  expect([WORKFLOW, ".claude"].map((path) => fs.existsSync(repo.path(path)))).toEqual([true, false]);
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

test("the workflow pins the linter's revision, and can reach a private copy", () => {
  const checkoutOf = (files) => {
    const repo = repository(files).install();
    init(repo);
    return parse(repo.read(WORKFLOW)).jobs["agents-lint"].steps.at(-2);
  };
  const using = (spec, locked = {}) => ({
    "package.json": JSON.stringify({ devDependencies: { "agents-lint": spec } }),
    "package-lock.json": JSON.stringify({ packages: { "node_modules/agents-lint": locked } }),
  });
  expect(checkoutOf(using("file:../agents-lint")).with).toMatchObject({
    repository: "${{ vars.AGENTS_LINT_REPOSITORY }}",
    ref: expect.stringMatching(/^([0-9a-f]{40}|v\d+\.\d+\.\d+)$/),
    token: "${{ secrets.AGENTS_LINT_TOKEN || github.token }}",
  });
  const commit = "ab".repeat(20);
  const fromGit = using("github:acme/linter#main", { resolved: `git+ssh://git@github.com/acme/linter.git#${commit}` });
  expect(checkoutOf(fromGit).with).toMatchObject({ repository: "acme/linter", ref: commit });
  expect(checkoutOf(using("file:vendor/agents-lint-0.1.0.tgz"))).toEqual({ run: "npm ci --ignore-scripts" });
});

test.each([
  ["run: cat agents-lint.config.json", true],
  ["run: echo try agents-lint", true],
  ["run: npx --no agents-lint --version", true],
  ["run: npx --no agents-lint unify --check", true],
  ["run: npx --no agents-lint review --with claude", true],
  ["run: npx --no agents-lint slim --diff", true],
  ["name: agents-lint", true],
  ["run: npx --no agents-lint --since ${{ github.base_ref }}", false],
  ["uses: acme/agents-lint@v0", false],
])("beside a workflow step %j, writes its own: %s", (step, isWritten) => {
  const repo = repository({ ".github/workflows/ci.yml": `jobs:\n  a:\n    steps:\n      - ${step}\n` });
  init(repo);
  expect(fs.existsSync(repo.path(WORKFLOW))).toBe(isWritten);
});

test.each([
  [
    "lefthook.yml",
    "# ours\npre-commit:\n    commands:\n        lint:\n            run: x # keep\n\npre-push: {}\n",
    (config) => config["pre-commit"].commands["agents-lint"].run,
  ],
  [".lefthook.yaml", "pre-commit:\r\n  jobs:\r\n    - run: x", (config) => config["pre-commit"].jobs[1].run],
  ["lefthook.yml", "pre-commit:\n  parallel: true\n", (config) => config["pre-commit"].commands["agents-lint"].run],
  ["lefthook.yml", "# all commented out\n", (config) => config["pre-merge-commit"].commands["agents-lint"].run],
  [
    ".pre-commit-config.yaml",
    "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\nfail_fast: true\n",
    (config) => config.repos[1].hooks[0].entry,
  ],
  [".pre-commit-config.yaml", "repos: []\n", (config) => config.repos[0].hooks[0].entry],
])("adds to %s and keeps its lines (%#)", (file, text, commandIn) => {
  const repo = repository({ [file]: text }).install();
  expect(init(repo).stdout).toContain(' install" to activate');
  const { status, stdout } = repo.stage({ "CLAUDE.md": "@gone.md\n" }).trySh(commandIn(parse(repo.read(file))));
  expect([status, stdout]).toEqual([1, expect.stringContaining("import-missing")]);
  expect(repo.read(file).split(/\r?\n/)).toEqual(expect.arrayContaining(text.replace(" []", "").split(/\r?\n/)));
});

test.each([
  [".git/hooks/pre-commit", "#!/bin/sh\necho not executable\n"],
  ["lefthook.toml", "[pre-commit]\n"],
  [".pre-commit-config.yaml", "repos: [{ repo: meta, hooks: [] }]\n"],
  [WORKFLOW, "name: other\n"],
  [SETTINGS, '{\n  // ours\n  "model": "opus"\n}\n'],
  [SETTINGS, '{ "hooks": { "Stop": {} } }'],
  [SETTINGS, '{ "hooks": {}, "hooks": {} }'],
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

const HAS_TERMINAL = process.platform === "linux" && fs.existsSync("/usr/bin/script");
const answer = (prompt, text) =>
  `for i in $(seq 300); do grep -qs '${prompt}' ../log && break; sleep 0.1; done; echo ${text}`;

test.runIf(HAS_TERMINAL)("asks for each step on a terminal", () => {
  const repo = repository({});
  repo.sh(
    `{ ${answer("hook.*Y/n", "y")}; ${answer("workflow.*Y/n", "n")}; ${answer("Claude.*Y/n", "n")}; ${answer("skill.*Y/n", "n")}; } | script -qefc '"${process.execPath}" "${BIN}" init' ../log`,
  );
  expect([".git/hooks/pre-commit", WORKFLOW, SETTINGS].map((file) => fs.existsSync(repo.path(file)))).toEqual([
    true,
    false,
    false,
  ]);
});

test.runIf(HAS_TERMINAL)("does not overwrite a file that changed while it was asking", () => {
  const repo = repository({ [SETTINGS]: "{}\n" });
  const answers = `${answer("hook.*Y/n", "n")}; ${answer("workflow.*Y/n", "n")}; echo '{ "model": "opus" }' > ${SETTINGS}; ${answer("Claude.*Y/n", "y")}`;
  const { status, stdout } = repo.trySh(`{ ${answers}; } | script -qefc '"${process.execPath}" "${BIN}" init' ../log`);
  expect([status, repo.read(SETTINGS)]).toEqual([2, '{ "model": "opus" }\n']);
  expect(stdout).toContain("it changed after it was read");
});

test.each([
  ["on no path", (repo) => repo],
  ["installed", (repo) => repo.install()],
])("the hook for Claude Code finds a copy that is %s, from any folder, and passes our own rules", (_, prepare) => {
  const repo = prepare(repository({ "CLAUDE.md": "Fine.\n", "src/a.ts": "", ".gitignore": "node_modules\n" }));
  init(repo);
  expect(repo.found("--advice")).toEqual([]);
  const { hooks } = JSON.parse(repo.read(SETTINGS));
  expect(Object.keys(hooks)).toEqual(["PostToolUse", "Stop", "SubagentStop"]);
  const [{ command, timeout }] = hooks.Stop[0].hooks;
  expect([
    timeout,
    command.includes('"$CLAUDE_PROJECT_DIR"'),
    /npx|dlx/.test(command),
    command.includes(PROJECT),
  ]).toEqual([30, true, false, false]);

  const moved = new Folder(repo.path("../with space"));
  fs.renameSync(repo.root, moved.root);
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "a", cwd: moved.path("src") });
  const env = { CLAUDE_PROJECT_DIR: moved.root };
  const { stdout } = moved.write({ "CLAUDE.md": "@gone.md\n" }).run("sh", ["-c", command], { cwd: "src", env, input });
  expect(JSON.parse(stdout).reason).toContain("import-missing");
});

test.each([
  ["on no path", (repo) => repo],
  ["installed", (repo) => repo.install()],
])("the hook for Claude Code, from a copy that is %s, is silent for a teammate without one", (_, prepare) => {
  const repo = prepare(repository({ "CLAUDE.md": "Fine.\n", ".gitignore": "node_modules\n" }));
  init(repo);
  repo.commit().sh("git clone -q . ../teammate");
  const teammate = new Folder(repo.path("../teammate"));
  const { command } = JSON.parse(teammate.read(SETTINGS)).hooks.Stop[0].hooks[0];
  const env = { CLAUDE_PROJECT_DIR: teammate.root, PATH: pathWithOnlyGit() };
  expect(teammate.run("sh", ["-c", command], { env })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(teammate.found("--advice")).toEqual([]);
});

const THEIRS = { hooks: [{ type: "command", command: "./check" }] };

test.each([
  "{}",
  '\uFEFF{\r\n\t"permissions": { "deny": ["Read(.env)"] },\r\n\t"n": 1.0\r\n}\r\n',
  `{\n    "hooks": {\n        "Stop": [${JSON.stringify(THEIRS)}],\n        "PostToolUse": []\n    },\n    "model": "opus"\n}\n`,
  JSON.stringify({ hooks: { PreToolUse: [THEIRS] }, permissions: { allow: ["Bash(agents-lint hook)"] } }),
])("only adds to settings such as %j", (text) => {
  const repo = repository({ [SETTINGS]: text });
  expect(init(repo).status).toBe(0);
  const written = repo.read(SETTINGS);
  expect(diffChars(text, written).filter(({ removed, value }) => removed && value.trim())).toEqual([]);
  expect(/(?<!\r)\n/.test(written)).toBe(!text.includes("\r"));

  const [before, after] = [text, written].map((json) => JSON.parse(json.trim()));
  expect({ ...after, hooks: undefined }).toEqual({ ...before, hooks: undefined });
  expect(after.hooks.PreToolUse).toEqual(before.hooks?.PreToolUse);
  for (const event of ["PostToolUse", "Stop", "SubagentStop"]) {
    expect(after.hooks[event].slice(0, -1)).toEqual(before.hooks?.[event] ?? []);
    expect(after.hooks[event].at(-1).hooks[0].command).toMatch(/agents-lint.* hook;/);
  }
});

test("does not write settings through a link that leaves the repository", () => {
  const outside = folder({ "settings.json": "{}" });
  const repo = repository({ ".claude": { link: outside.root } });
  expect([init(repo).status, outside.read("settings.json")]).toEqual([1, "{}"]);
});

test("the page shows what it prints", () => {
  const [, output] = /```console\n.*\n([^]*?)```/.exec(new Folder(PROJECT).read("docs/adopt.md"));
  const repo = repository({
    "package.json": '{ "devDependencies": { "agents-lint": "file:agents-lint.tgz" } }',
    "package-lock.json": "{}",
  }).install();
  expect(repo.lint("init", "--yes").stdout).toBe(output);
});
