import fs from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { notes, subagent } from "../support/memory.ts";
import { BIN, folder, repository } from "../support/repository.ts";

const mixed = { "AGENTS.md": "@gone.md\n", ".claude/rules/api.md": "Text.\n" };

test("prints a frame, help and a summary", () => {
  const { stdout, status } = folder({ ".claude/agents/a.md": subagent("tools:\tRead, Task") }).lint();
  expect(status).toBe(1);
  expect(stdout).toBe(`error[invalid-tool]: \`Task\` was renamed \`Agent\` and is only an alias now
  --> .claude/agents/a.md:4:14
 4 | tools: Read, Task
   |              ^^^^
   help: Write \`Agent\`. (--fix does this.)

Checked 1 agent file: 1 error.
Next: run again with --fix to correct 1 problem.
`);
});

test("says so when there is nothing to check", () => {
  expect(folder({ "README.md": "Hi" }).lint()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No agent files found/),
  });
});

test("writes the JSON contract", () => {
  expect(repository({ "CLAUDE.md": "See @gone.md\n" }).json()).toEqual({
    version: 1,
    checked: ["CLAUDE.md"],
    powers: [],
    startupTokens: 4,
    findings: [
      {
        rule: "import-missing",
        severity: "error",
        message: expect.any(String),
        help: expect.any(String),
        file: "CLAUDE.md",
        line: 1,
        column: 5,
        endLine: 1,
        endColumn: 13,
        related: [],
        fix: null,
      },
    ],
  });
});

test("lists by severity", () => {
  const severities = (...args) =>
    folder(mixed)
      .json(...args)
      .findings.map(({ severity }) => severity)
      .sort();
  expect(severities()).toEqual(["error", "warning"]);
  expect(severities("--quiet")).toEqual(["error"]);
  expect(severities("--advice")).toEqual(["advice", "error", "warning"]);
});

test("exits by errors and by the number of warnings", () => {
  const warned = folder({ ".claude/rules/api.md": "Text.\n" });
  const statuses = [[], ["--max-warnings", "1"], ["--max-warnings", "0"], ["--max-warnings=0", "--quiet"]].map(
    (args) => warned.lint(...args).status,
  );
  expect(statuses).toEqual([0, 0, 1, 1]);
  expect(folder(mixed).lint("--exit-zero").status).toBe(0);
});

test("paths narrow the findings, not the analysis, and follow links", () => {
  const repo = repository({
    "CLAUDE.md": { link: "AGENTS.md" },
    "AGENTS.md": "Use tabs.\n@gone.md\n",
    "api/CLAUDE.md": "Never use tabs.\n",
  });
  expect(repo.found("api")).toEqual(["contradiction api/CLAUDE.md:1"]);
  expect(repo.found("CLAUDE.md")).toEqual(["import-missing AGENTS.md:2"]);
  expect(repo.run(process.execPath, [BIN], { cwd: "api" }).stdout).toContain("--> ../AGENTS.md:2:1");
});

test("--root takes a folder inside a repository, and --config a file anywhere", () => {
  const repo = repository({ "CLAUDE.md": "@gone.md\n", "web/CLAUDE.md": notes(20) });
  repo.write({ "../strict.json": '{ "rules": { "max-lines": ["error", { "max": 10 }] } }' });
  expect(repo.found("--root", "web", "--config", "../strict.json")).toEqual(["max-lines CLAUDE.md:11"]);
});

test.each([
  [["--stagd"], 'unknown flag "--stagd"; did you mean "--staged"?'],
  [["context", "--reed=a"], 'unknown flag "--reed"; did you mean "--read"?'],
  [["--format", "jsno"], 'unknown format "jsno"; did you mean "json"?'],
  [["explain", "max-line"], 'unknown rule "max-line"; did you mean "max-lines"?'],
  [["contxt"], 'unknown command "contxt"; did you mean "context"?'],
  [["gone.md"], "there is no file or folder gone.md"],
  [["--max-warnings", "few"], '--max-warnings takes a whole number, not "few"'],
  [["--config", "gone.json"], "cannot read gone.json: no such file or directory"],
  [["--root", "gone"], "--root: there is no folder gone"],
  [["explain"], "missing required argument 'rule'"],
])("%j exits 2 with one line", (args, message) => {
  expect(folder().lint(...args)).toMatchObject({ status: 2, stdout: "", stderr: `agents-lint: ${message}\n` });
});

test("a missing git and a missing repository are one line each", () => {
  expect(repository({}).run(process.execPath, [BIN], { env: { PATH: "" } })).toMatchObject({
    status: 2,
    stderr: "agents-lint: git is not installed, or not on PATH\n",
  });
  expect(folder().lint("--staged")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^agents-lint: --staged needs a git repository.*\n$/),
  });
});

test.runIf(process.getuid?.() === 0)("a repository that git distrusts is one line, which says what to do", () => {
  const project = repository({ "CLAUDE.md": "Text.\n" });
  project.sh("chown -R 65534 .");
  for (const args of [[], ["--staged"], ["--since", "HEAD"]]) {
    expect(project.lint(...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^agents-lint: .*safe\.directory.*\n$/),
    });
  }
});

test("--version, --help, rules and explain", () => {
  const here = folder();
  expect(here.lint("--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  expect(here.lint("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--staged") });
  expect(here.lint("rules").stdout).toMatch(/invalid-tool +error\* +fix /);
  expect(here.lint("explain", "import-depth").stdout).toContain("four hops");
});

test("a file that cannot be read is a finding, and the rest is linted", () => {
  const project = folder({ "api/CLAUDE.md": "@gone.md\n", ".claude/skills/a/SKILL.md": "x".repeat(5 * 2 ** 20) });
  project.sh("mkfifo CLAUDE.md");
  expect(project.found()).toEqual([
    "unreadable .claude/skills/a/SKILL.md:1",
    "unreadable CLAUDE.md:1",
    "import-missing api/CLAUDE.md:1",
  ]);
});

test("names and text stay text", () => {
  const project = folder({ "a\n::error::x\u001b[2J/CLAUDE.md": "@gone.md ##[error]\u009b\u202e\n" });
  for (const args of [[], ["--format", "json"], ["context", "--text", "--read", "a\n::error::x\u001b[2J/b"]]) {
    const { stdout } = project.lint(...args);
    expect(stdout).toContain("gone.md");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
    expect(stdout).not.toMatch(/^\s*::/m);
  }
});

test.runIf(process.platform === "linux" && fs.existsSync("/usr/bin/script"))(
  "colours a terminal, unless NO_COLOR is set",
  () => {
    const project = folder(mixed);
    const onTerminal = (env) =>
      project.run("script", ["-qec", `"${process.execPath}" "${BIN}"`, "/dev/null"], { env: { TERM: "xterm", ...env } })
        .stdout;
    expect(onTerminal({})).toContain("\u001b[31m");
    expect(onTerminal({ NO_COLOR: "1" })).not.toContain("\u001b");
    expect(project.lint().stdout).not.toContain("\u001b");
  },
);

test("a closed pipe is no error", () => {
  expect(folder({ "CLAUDE.md": "@gone.md\n".repeat(3000) }).trySh("lint | head -1").stderr).toBe("");
});
