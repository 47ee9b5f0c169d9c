import { expect, test } from "vitest";
import { ACTION, checkout, runAction } from "../support/action.ts";
import { subagent } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const ZERO = "0".repeat(40);
const RENAME =
  /^::error file=CLAUDE\.md,line=1,endLine=1,col=12,endColumn=21,title=agents-lint%3A reference-removed::This change renames src\/tax\.ts to src\/vat\.ts/;

/** `topic` renames a file and adds 1,240 tokens. Since the fork, main has gained a fault of its own. */
function project() {
  const repo = repository({
    "CLAUDE.md": "Tax is in `src/tax.ts`.\n",
    "src/tax.ts": "tax\n",
    "old/CLAUDE.md": "@gone.md\n",
  });
  const sha = (ref) => repo.sh(`git rev-parse ${ref}`).trim();
  repo.sh("git branch fork && git checkout -qb topic && git mv src/tax.ts src/vat.ts");
  repo
    .commit()
    .commit({ ".claude/CLAUDE.md": "x".repeat(1240 * 3.4) })
    .sh("git checkout -q main");
  repo
    .commit({ "later/CLAUDE.md": "@gone.md\n" })
    .sh("git checkout -q --detach && git merge -q --no-ff --no-edit topic && git update-ref refs/pull/1/merge HEAD");
  return { repo, sha, pullRequest: { pull_request: { base: { sha: sha("fork") }, head: { sha: sha("topic") } } } };
}

test("annotates a pull request from its shallow merge commit, and writes the summary", () => {
  const { repo, pullRequest } = project();
  const { status, annotations, summary, outputs } = runAction(
    checkout(repo, "refs/pull/1/merge"),
    "pull_request",
    pullRequest,
  );
  expect([status, annotations]).toEqual([1, [expect.stringMatching(RENAME)]]);
  expect(summary).toContain("**+1,240 estimated tokens at every start** (from 7 to 1,247)");
  expect(summary).toContain("| error | reference-removed | `CLAUDE.md:1` | This change renames");
  expect(outputs).toEqual({
    errors: "1",
    warnings: "0",
    advice: "0",
    "startup-tokens": "1247",
    "startup-tokens-change": "1240",
  });
  expect(Object.keys(outputs)).toEqual(Object.keys(ACTION.outputs));
});

test.each([
  [
    "a pull request's head",
    "topic",
    "pull_request",
    (sha) => ({ pull_request: { base: { sha: sha("main") }, head: { sha: sha("topic") } } }),
  ],
  ["a merge group", "refs/pull/1/merge", "merge_group", (sha) => ({ merge_group: { base_sha: sha("main") } })],
  ["a push", "topic", "push", (sha) => ({ before: sha("fork"), ref: "refs/heads/topic" })],
  [
    "a new branch",
    "topic",
    "push",
    () => ({ before: ZERO, ref: "refs/heads/topic", repository: { default_branch: "main" } }),
  ],
  [
    "a forced push",
    "topic",
    "push",
    () => ({ before: "1".repeat(40), forced: true, ref: "refs/heads/topic", repository: { default_branch: "main" } }),
  ],
])("finds the base of %s", (_, ref, name, eventOf) => {
  const { repo, sha } = project();
  expect(runAction(checkout(repo, ref), name, eventOf(sha)).annotations).toEqual([expect.stringMatching(RENAME)]);
});

test("judges everything where there is no base, and says so; fails where one cannot be had", () => {
  const workspace = checkout(project().repo, "main");
  const first = { before: ZERO, ref: "refs/heads/main", repository: { default_branch: "main" } };
  for (const [name, event] of [
    ["schedule", {}],
    ["push", first],
  ]) {
    expect(runAction(workspace, name, event)).toMatchObject({
      status: 1,
      outputs: { errors: "2" },
      log: expect.stringContaining("whole project"),
    });
  }
  expect(runAction(workspace, "schedule", {}, { mode: "changed" }).status).toBe(2);
  expect(runAction(workspace, "push", { before: "1".repeat(40) })).toMatchObject({
    status: 2,
    annotations: [expect.stringContaining("fetch-depth: 0")],
  });
});

test("keeps within the caps, most important first, with everything in the summary", () => {
  const imports = Array.from({ length: 30 }, (_, index) => `@gone${index}.md\n`).join("");
  const repo = repository({
    "CLAUDE.md": imports,
    "z/.claude/agents/a.md": subagent("tools: Task"),
    ".claude/rules/api.md": "A.\n",
  });
  const { annotations, summary } = runAction(repo, "push", {}, { mode: "all" });
  expect(annotations.map((line) => line.split(" ")[0])).toEqual([...Array(10).fill("::error"), "::warning"]);
  expect(annotations[1]).toContain("invalid-tool");
  expect(summary.match(/^\| (error|warning) /gm)).toHaveLength(32);
});

test("takes a folder, a configuration, a failure level and a SARIF file, none through the shell", () => {
  const folder = "web $(touch ran)";
  const repo = repository({
    [`${folder}/CLAUDE.md`]: "@gone.md\n",
    "mild.json": '{ "rules": { "import-missing": "warning" } }',
  });
  const inputs = { mode: "all", "working-directory": folder, config: "mild.json", "sarif-file": "out/lint.sarif" };
  const statuses = ["error", "warning", "never"].map(
    (level) => runAction(repo, "push", {}, { ...inputs, "fail-on": level }).status,
  );
  expect(statuses).toEqual([0, 1, 0]);
  expect(runAction(repo, "push", {}, inputs).annotations[0]).toContain(`::warning file=${folder}/CLAUDE.md,`);
  expect(JSON.parse(repo.read("out/lint.sarif")).runs[0].results).toHaveLength(1);
  expect(runAction(repo, "push", {}, { "fail-on": "warn" })).toMatchObject({
    status: 2,
    log: expect.stringContaining('did you mean "warning"'),
  });
  expect(ACTION.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test("fetches the history that shows a path to be stale, or says that it could not", () => {
  const repo = repository({ "CLAUDE.md": "# Shop\n", "legacy/tax.ts": "x" });
  repo.sh("git rm -rq legacy");
  const before = repo.commit().sh("git rev-parse HEAD").trim();
  const workspace = checkout(repo.commit({ "CLAUDE.md": "# Shop\n\nTax is in `legacy/tax.ts`.\n" }), "main");

  workspace.sh("mv ../remote.git ../away.git");
  const offline = runAction(workspace, "push", {}, { mode: "all" });
  expect(offline.annotations).toEqual([expect.stringMatching(/^::warning .*history.*fetch-depth: 0/)]);
  expect(offline.summary).toContain("not fully checked");

  workspace.sh("mv ../away.git ../remote.git");
  expect(runAction(workspace, "push", { before }).annotations).toEqual([expect.stringContaining("stale-path")]);
});
