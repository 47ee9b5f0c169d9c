import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { BIN, folder, Folder, PROJECT, repository } from "../support/repository.ts";

const INDEX = "Tax is worked out in `src/tax.ts`.\n";
const FILES = { "CLAUDE.md": INDEX, "src/tax.ts": "", "src/main.ts": "" };
const BROKEN = `${INDEX}@docs/gone.md\n`;
const PAGE = new Folder(PROJECT).read("docs/agent-hook.md");

const send = (project, input, ...args) =>
  project.run(process.execPath, [BIN, "hook", ...args], {
    input,
    cwd: "..",
    env: { CLAUDE_PROJECT_DIR: project.root },
  });

function answer(project, event) {
  const { status, stdout, stderr } = send(project, JSON.stringify({ session_id: "a", cwd: project.root, ...event }));
  expect([status, stderr]).toEqual([0, ""]);
  return stdout ? JSON.parse(stdout) : undefined;
}

function edit(project, file, text, more = {}) {
  const tool_input = { file_path: project.write({ [file]: text }).path(file) };
  return answer(project, { hook_event_name: "PostToolUse", tool_name: "Edit", tool_input, ...more });
}

const stop = (project, more = {}) => answer(project, { hook_event_name: "Stop", stop_hook_active: false, ...more });
const blocks = (text) => ({ decision: "block", reason: expect.stringContaining(text) });

test("the page shows what the model is told", () => {
  const [afterEdit, atStop] = Array.from(PAGE.matchAll(/```text\n([^]*?)\n```/g), (match) => match[1]);
  const repo = repository({ ...FILES, ".gitignore": "node_modules\n" });
  expect(edit(repo, "CLAUDE.md", BROKEN).reason).toBe(afterEdit);
  repo.write({ "worker/main.ts": "" }).sh("git checkout -q . && rm src/tax.ts");
  expect(stop(repo).reason).toBe(atStop);
});

test("after an edit it tells a finding once, and again if it comes back or gets worse", () => {
  const repo = repository({ ...FILES, "CLAUDE.md": "@old.md\n" });
  expect(edit(repo, "CLAUDE.md", "@old.md\n@new.md\n")).toEqual(blocks("1 new problem:\n- CLAUDE.md:2"));
  expect(edit(repo, "CLAUDE.md", "More.\n@old.md\n@new.md\n")).toBeUndefined();
  expect(edit(repo, "CLAUDE.md", notes(201))).toEqual(blocks("201 lines"));
  expect(edit(repo, "CLAUDE.md", `@new.md\n${notes(201)}`)).toEqual(blocks("2 new problems"));
});

test("a warning is only context, and an edit of code or of another file says nothing", () => {
  const repo = repository(FILES).write({ "CLAUDE.md": BROKEN });
  expect(edit(repo, "src/CLAUDE.md", "Read [this](gone.md).\n")).toEqual({
    hookSpecificOutput: {
      hookEventName: "PostToolUse",
      additionalContext: expect.stringMatching(/1 new[^]*stale-path/),
    },
  });
  for (const file of ["src/tax.ts", "README.md", "../CLAUDE.md"])
    expect(edit(repo, file, "@gone.md\n")).toBeUndefined();
});

test.each([
  ["through a link", () => repository({ "AGENTS.md": "", "CLAUDE.md": { link: "AGENTS.md" } }), "CLAUDE.md"],
  ["of an imported file", () => repository({ "CLAUDE.md": "@a.md\n", "a.md": "" }), "a.md"],
  ["before the first commit", () => repository(), "CLAUDE.md"],
  ["without git", () => folder(), "CLAUDE.md"],
])("judges an edit %s", (_, create, file) => {
  expect(edit(create(), file, "@gone.md\n")).toEqual(blocks("import-missing"));
});

test("judges the worktree that the agent is in, and the project if it has left", () => {
  const repo = repository(FILES);
  repo.sh("git worktree add -q ../linked && rm ../linked/src/tax.ts");
  expect(stop(repo)).toBeUndefined();
  expect(stop(repo, { cwd: repo.path("../linked/src") })).toEqual(blocks("reference-removed"));
  expect(stop(repo.write({ "CLAUDE.md": BROKEN }), { cwd: repo.path("..") })).toEqual(blocks("import-missing"));
});

test("sends each conversation back once, never while it is back, and leaves the work tree alone", () => {
  const repo = repository(FILES).write({ "CLAUDE.md": BROKEN });
  const subagent = { hook_event_name: "SubagentStop", agent_id: "x" };
  expect(stop(repo, { stop_hook_active: true })).toBeUndefined();
  expect(stop(repo, { ...subagent, agent_type: "Explore" })).toBeUndefined();
  for (const who of [subagent, {}, { session_id: "../../b" }])
    expect([stop(repo, who), stop(repo, who)]).toEqual([blocks("import-missing"), undefined]);
  expect(repo.sh("git status --porcelain --ignored")).toBe(" M CLAUDE.md\n");
});

test("leaves a finding to the conversation that caused it, until that has stopped", () => {
  const repo = repository(FILES);
  edit(repo, "CLAUDE.md", BROKEN);
  const other = { session_id: "b" };
  expect([stop(repo, other), stop(repo), stop(repo, other)]).toEqual([undefined, blocks("gone.md"), blocks("gone.md")]);
});

test("does not blame the work for a file that git ignores, or for what a merge brings", () => {
  const repo = repository({ ...FILES, ".gitignore": "*.local.md\n", "CLAUDE.local.md": "@gone.md\n" });
  repo.sh("git checkout -qb other");
  repo
    .commit({ "CLAUDE.md": BROKEN, "web/a.ts": "" })
    .sh("git checkout -q main && git merge --no-ff --no-commit other");
  expect(stop(repo)).toBeUndefined();
});

test("asks once about each change of structure that the index does not show", () => {
  const repo = repository({ ...FILES, "package.json": "{}" }).write({ "src/more.ts": "" });
  expect(stop(repo)).toBeUndefined();
  repo.write({ "worker/main.ts": "" });
  expect([stop(repo), stop(repo)]).toEqual([blocks("added worker/."), undefined]);
  expect(stop(repo, { hook_event_name: "SubagentStop", agent_id: "x" })).toBeUndefined();
  repo.write({ "package.json": '{ "scripts": { "seed": "x" } }' });
  expect(stop(repo)).toEqual(blocks("changed: added `seed` in package.json."));
  repo.write({ "CLAUDE.md": `${INDEX}Jobs are in worker/. Run \`npm run seed\` first.\n` });
  expect(stop(repo, { session_id: "b" })).toBeUndefined();
  repo.write({ "web/a.ts": "", "agents-lint.config.json": '{ "rules": { "index-drift": "off" } }' });
  expect(stop(repo)).toBeUndefined();
});

test("copes with damaged notes", () => {
  const repo = repository(FILES).write({ "CLAUDE.md": BROKEN });
  stop(repo);
  repo.sh("for notes in .git/agents-lint/*; do echo '[' > $notes; done");
  expect([stop(repo), stop(repo)]).toEqual([blocks("import-missing"), undefined]);
});

const STOP = '{ "hook_event_name": "Stop" }';

test.each([
  ["", {}, [], "not JSON"],
  ["[]", {}, [], "no valid hook_event_name"],
  [STOP, { "agents-lint.config.json": "{" }, [], "agents-lint.config.json"],
  [STOP, { ".git/agents-lint": "" }, [], "not a directory"],
  [STOP, {}, ["--nonsense"], "--nonsense"],
])("when it fails it says why in one line, and lets the agent go on (%#)", (input, files, args, reason) => {
  const { status, stdout, stderr } = send(repository(FILES).write({ "CLAUDE.md": BROKEN, ...files }), input, ...args);
  expect([status, stdout.includes("decision"), stderr.split("\n")]).toEqual([
    0,
    false,
    [expect.stringContaining(reason), ""],
  ]);
});
