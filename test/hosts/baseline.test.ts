import fs from "node:fs";
import { expect, test } from "vitest";
import { formatBaseline } from "../../src/syntax/baseline.ts";
import { notes } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const FILE = "agents-lint.baseline.jsonl";
const OLD = { "CLAUDE.md": `@gone.md\n${notes(210)}`, "web/CLAUDE.md": "@gone.md\n" };
const VERSION_1 = `{"version":1}
{"file":"CLAUDE.md","rule":"import-missing","subject":"gone.md"}
{"file":"CLAUDE.md","rule":"max-lines","amount":211}
{"file":"web/CLAUDE.md","rule":"import-missing","subject":"gone.md"}
`;

test("is written sorted, one entry to a line, and makes a full run pass", () => {
  const repo = repository(OLD);
  expect(repo.lint("baseline").status).toBe(0);
  expect(repo.read(FILE)).toBe(VERSION_1);
  expect(repo.lint()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("3 findings accepted by the baseline"),
  });
  expect(repo.found("--no-baseline")).toHaveLength(3);
});

test("survives moved lines and other line ends, but covers nothing new or worse", () => {
  const repo = repository({ ...OLD, [FILE]: `\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}` });
  expect(repo.write({ "web/CLAUDE.md": "Text.\n\n@gone.md\n" }).found()).toEqual([]);
  repo.stage({ "web/CLAUDE.md": "@gone.md\n\nAnd @gone.md\n", "CLAUDE.md": `@gone.md\n${notes(211)}` });
  for (const args of [[], ["--staged"]])
    expect(repo.found(...args)).toEqual(["max-lines CLAUDE.md:201", "import-missing web/CLAUDE.md:3"]);
});

test("reports an entry that no longer applies, which --fix removes", () => {
  const repo = repository({ ...OLD, [FILE]: VERSION_1 }).write({ "web/gone.md": "Back.\n" });
  expect(repo.found()).toEqual([`unused-baseline ${FILE}:4`]);
  expect(repo.found("--fix")).toEqual([]);
  expect(repo.read(FILE)).toBe(VERSION_1.replace(/.*web.*\n/, ""));
});

test("two branches that mend different files merge", () => {
  const repo = repository({ ...OLD, [FILE]: VERSION_1 });
  repo.sh("git checkout -qb side; echo A > gone.md; lint baseline; git add .; git commit -qm a; git checkout -q main");
  repo.sh("echo B > web/gone.md; lint baseline; git add .; git commit -qm b; git merge -q --no-edit side");
  expect(repo.found()).toEqual([]);
});

test("a damaged one is an error that a commit can mend; a newer one is never replaced", () => {
  const repo = repository({ ...OLD, [FILE]: `${VERSION_1}<<<<<<< HEAD\n` });
  expect(repo.lint()).toMatchObject({ status: 2, stderr: expect.stringContaining(`${FILE}:5: not an entry`) });
  repo.lint("baseline");
  expect(repo.stage({ ".claude/rules/a.md": "A.\n" }).found("--staged")).toEqual([
    "missing-paths .claude/rules/a.md:1",
  ]);
  expect(repo.write({ [FILE]: '{"version":2}\n' }).lint("baseline")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("newer"),
  });
  expect(repo.read(FILE)).toBe('{"version":2}\n');
});

test.each([
  ["is not in UTF-8", Buffer.from(`\uFEFF${VERSION_1}`, "utf16le")],
  ["is over 4 MiB", VERSION_1 + "\n".repeat(2 ** 22)],
])("one that %s stops a run, and can be written again", (reason, content) => {
  const repo = repository(OLD).write({ [FILE]: content });
  expect(repo.lint()).toMatchObject({ status: 2, stderr: expect.stringContaining(`${FILE} ${reason}`) });
  expect([repo.lint("baseline").status, repo.read(FILE)]).toEqual([0, VERSION_1]);
});

test("one that is a link is read and written through it, unless it leads nowhere", () => {
  const repo = repository({ ...OLD, "ci/accepted": '{"version":1}\n', [FILE]: { link: "ci/accepted" } });
  repo.lint("baseline");
  expect([repo.read("ci/accepted"), repo.found()]).toEqual([VERSION_1, []]);
  fs.rmSync(repo.path("ci/accepted"));
  for (const args of [[], ["baseline"]])
    expect(repo.lint(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("neither a file") });
});

test("none is written that no run could read", () => {
  const repo = repository({ ...OLD, ".gitignore": "*.jsonl\n" });
  expect(repo.lint("baseline")).toMatchObject({ status: 2, stderr: expect.stringContaining("git ignores") });
  expect(fs.existsSync(repo.path(FILE))).toBe(false);
  const entry = { file: "CLAUDE.md", rule: "import-missing", subject: "a".repeat(2 ** 20), amount: 0 };
  expect(() => formatBaseline(Array(4).fill(entry))).toThrow("would be over 4 MiB");
});
