import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { changedFiles } from "../support/memory.ts";
import { withChanges } from "../../src/engine/fix.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { formatPatch } from "../../src/report/patch.ts";
import { writeAll } from "../../src/repo/write-all.ts";
import { writeChange } from "../../src/repo/write.ts";
import { BIN, folder, repository } from "../support/repository.ts";

const AGENT = ".claude/agents/a.md";
const FIXABLE = `---\nname: a\ndescription: d\ntools: Task\n---\n${"Some words.\n".repeat(500)}`;
const CHANGE = { file: "a.md", before: "old\n", after: "new\n" };
const onPosix = test.skipIf(process.platform === "win32");

afterEach(() => vi.restoreAllMocks());

onPosix.each(["", `ln ${AGENT} twin.md;`])("a write that runs out of room leaves the file whole (%#)", (link) => {
  const project = folder({ [AGENT]: FIXABLE });
  expect(project.trySh(`${link} ulimit -f 2; lint --fix`).stderr).toContain(`${AGENT} was not fixed: file too large`);
  expect([project.read(AGENT), fs.readdirSync(project.path(".claude/agents"))]).toEqual([FIXABLE, ["a.md"]]);
});

/** Runs the command line, and kills it at its nth call of a function that changes a file. */
function killedAt(project, nth, ...args) {
  project.write({
    "../kill.cjs": `const fs = require("fs"); let calls = 0;
      for (const name of ["writeFileSync", "renameSync"]) {
        const real = fs[name];
        fs[name] = (path, data, ...rest) => {
          if (++calls < ${nth}) return real(path, data, ...rest);
          if (name === "writeFileSync") real(path, data.slice(0, 50), ...rest);
          process.kill(process.pid, "SIGKILL");
        };
      }`,
  });
  return project.run(process.execPath, ["-r", "../kill.cjs", BIN, ...args]).signal;
}

onPosix.each([1, 2])("a fix that is killed at step %i leaves the file whole", (step) => {
  const project = folder({ [AGENT]: FIXABLE });
  expect([killedAt(project, step, "--fix"), project.read(AGENT)]).toEqual(["SIGKILL", FIXABLE]);
});

onPosix("a fix of a hard link that is killed halfway leaves the old text beside it", () => {
  const project = folder({ [AGENT]: FIXABLE });
  project.sh(`ln ${AGENT} twin.md`);
  expect([killedAt(project, 3, "--fix"), project.sh(`cat ${AGENT}.*.orig`)]).toEqual(["SIGKILL", FIXABLE]);
});

onPosix.each([1, 2, 3, 4])("a move that is killed at step %i leaves the source whole", (step) => {
  const text = `# A\n\n${"Some words.\n".repeat(20)}`;
  const project = folder({ "CLAUDE.md": text });
  const signal = killedAt(project, step, "extract", "CLAUDE.md", "--section", "A", "--doc", "a.md");
  expect([signal, project.read("CLAUDE.md")]).toEqual(["SIGKILL", text]);
});

test.each([
  ["changed", { "a.md": "theirs\n" }, CHANGE],
  ["appeared", { "a.md": "theirs\n" }, { ...CHANGE, before: undefined }],
])("a file that %s since it was read is not overwritten", (_, files, change) => {
  const project = folder(files);
  expect([writeChange(project.root, change), project.read("a.md")]).toEqual([
    "it changed after it was read",
    "theirs\n",
  ]);
});

test.each([false, true])("nor is one that changes while the new text is written (hard link: %s)", (isLinked) => {
  const project = folder({ "a.md": "old\n" });
  if (isLinked) fs.linkSync(project.path("a.md"), project.path("../twin.md"));
  const write = fs.writeFileSync;
  vi.spyOn(fs, "writeFileSync").mockImplementationOnce((...args) => {
    write(...args);
    write(project.path("a.md"), "theirs\n");
  });
  expect(writeChange(project.root, CHANGE)).toBe("it changed after it was read");
  expect([project.read("a.md"), fs.readdirSync(project.root)]).toEqual(["theirs\n", ["a.md"]]);
});

onPosix("keeps a file's mode", () => {
  const project = folder({ "a.md": "old\n" });
  fs.chmodSync(project.path("a.md"), 0o600);
  writeChange(project.root, CHANGE);
  expect([project.read("a.md"), fs.statSync(project.path("a.md")).mode & 0o777]).toEqual(["new\n", 0o600]);
});

test("of several changes it writes all or none, and leaves no folder behind", () => {
  const project = folder({ "a.md": "theirs\n", "b.md": "old\n" });
  const changes = [{ ...CHANGE, file: "b.md" }, CHANGE, { file: "x/y/c.md", before: undefined, after: "new\n" }];
  expect(writeAll(project.root, changes)).toBe("cannot write a.md: it changed after it was read");
  expect([fs.readdirSync(project.root).sort(), project.read("b.md")]).toEqual([["a.md", "b.md"], "old\n"]);
});

test("makes nothing behind a link that leaves the project", () => {
  const outside = folder();
  const project = folder({ docs: { link: outside.root } });
  expect(writeAll(project.root, [{ file: "docs/x/a.md", before: undefined, after: "" }])).toContain("outside");
  expect(fs.readdirSync(outside.root)).toEqual([]);
});

const TREE = { "old/run.sh": "a\r\n", "old/é b.md": "b\r\n", "copy.md": "c\n", "gone.md": "d\n", "e.md": "e\n" };
const TREE_CHANGES = [
  { file: "new/deep/run.sh", from: "old/run.sh" },
  { file: "new/é b.md", from: "old/é b.md", edit: { before: "b\r\n", after: "B\r\n" } },
  { file: "copy.md", before: "c\n", link: "e.md" },
  { file: "gone.md", before: "d\n", link: undefined },
  { file: "e.md", before: "e\n", after: "E\n" },
  { file: "f.md", before: undefined, after: "f" },
];
const treeOf = (repo) => repo.stage().sh("git ls-files --stage");
const executable = () => {
  const repo = repository(TREE);
  repo.sh("chmod 755 old/run.sh");
  return repo.commit();
};

test("moves, deletes and links, just as the overlay shows and as git applies the patch", () => {
  const [written, patched] = [executable(), executable()];
  expect(writeAll(written.root, TREE_CHANGES)).toBeUndefined();
  expect(patched.run("git", ["apply"], { input: formatPatch(TREE_CHANGES, false) }).status).toBe(0);
  expect(treeOf(written)).toBe(treeOf(patched));
  expect(treeOf(written)).toMatch(/100755 .*new\/deep\/run.sh/);
  expect(fs.readdirSync(written.root).sort()).toEqual([".git", "copy.md", "e.md", "f.md", "new"]);
  expect(withChanges(memorySnapshot(TREE), TREE_CHANGES).list("")).toEqual(["copy.md", "e.md", "f.md", "new"]);
  expect(changedFiles(TREE, TREE_CHANGES)).toEqual({
    "new/deep/run.sh": "a\r\n",
    "new/é b.md": written.read("new/é b.md"),
    "copy.md": { link: "e.md" },
    "e.md": "E\n",
    "f.md": "f",
  });
});

test.each([
  [{ file: "z.md", before: "stale", link: undefined }, "it changed after it was read"],
  [{ file: "z.md", from: "y.md" }, "it exists already"],
])("takes back moves, deletions and links if the last change fails: %j", (last, reason) => {
  const repo = executable().commit({ "y.md": "y", "z.md": "z" });
  expect(writeAll(repo.root, [...TREE_CHANGES, last])).toBe(`cannot write z.md: ${reason}`);
  expect([repo.sh("git status --porcelain"), fs.existsSync(repo.path("new"))]).toEqual(["", false]);
});
