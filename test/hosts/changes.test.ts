// --staged and --since in the states that git can be in.
import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { Folder, repository } from "../support/repository.ts";

const START = {
  "CLAUDE.md": "Tax is in `src/tax.ts`.\n\n@docs/style.md\n",
  "docs/style.md": `# Style\n\n${notes(5)}`,
  "src/tax.ts": "tax\n",
  "src/cart.ts": "cart\n",
};
const messages = (repo, ...args) => repo.json(...args).findings.map(({ message }) => message);

test("a finding in an untouched file names its cause", () => {
  const repo = repository({ ...START, ".claude/rules/a.md": "---\nalwaysApply: true\n---\nNever use npm.\n" });
  repo.sh("git rm -q docs/style.md");
  repo.stage({ "AGENTS.md": "For all.\n", ".claude/CLAUDE.md": "Use npm.\n" });
  expect(messages(repo, "--staged")).toEqual([
    expect.stringMatching(/contradicts .*\(this change adds \.claude\/CLAUDE\.md\)$/),
    expect.stringMatching(/never loads AGENTS\.md.*\(this change adds AGENTS\.md\)$/),
    expect.stringMatching(/^@docs\/style\.md loads nothing.*\(this change deletes docs\/style\.md\)$/),
  ]);
});

test("--fix follows renames of any name, in paths and imports", () => {
  const repo = repository(START);
  repo.sh(`git mv src/tax.ts 'src/año "1".ts' && git mv docs/style.md 'docs/mi guía.md'`);
  repo.lint("--staged", "--fix");
  expect(repo.read("CLAUDE.md")).toBe('Tax is in `src/año "1".ts`.\n\n@docs/mi\\ guía.md\n');
  expect(repo.stage().found("--staged")).toEqual([]);
});

test("--fix does not guess among files with equal contents", () => {
  const repo = repository({ "CLAUDE.md": "`src/a.ts`\n", "src/a.ts": "", "src/b.ts": "" });
  repo.sh("git mv src/a.ts src/y.ts && git mv src/b.ts src/x.ts");
  expect(repo.json("--staged").findings).toMatchObject([{ rule: "reference-removed", fix: null }]);
});

test("a merge answers only for what neither side had", () => {
  const repo = repository(START);
  repo.sh("git checkout -qb side && git rm -q src/cart.ts src/tax.ts");
  repo.commit({ "web/CLAUDE.md": "@gone.md\n\nNever use npm.\n" }).sh("git checkout -q main");
  repo.commit({ ".claude/CLAUDE.md": "Use npm. See `src/cart.ts`.\n" }).sh("git merge -q --no-commit side");
  expect(repo.found("--staged")).toEqual(["stale-path .claude/CLAUDE.md:1", "contradiction web/CLAUDE.md:3"]);
});

test("a file in conflict is judged by our side", () => {
  const repo = repository(START);
  repo.sh("git checkout -qb side");
  repo.commit({ "CLAUDE.md": "@gone.md\n" }).sh("git checkout -q main");
  expect(repo.commit({ "CLAUDE.md": "Ours.\n" }).trySh("git merge side").status).toBe(1);
  expect(repo.json("--staged")).toMatchObject({ checked: ["CLAUDE.md"], findings: [] });
});

test("an amend, a first commit and a linked worktree go through the hook", () => {
  const repo = repository();
  repo.lint("init", "--yes");
  expect(repo.stage({ "CLAUDE.md": "@gone.md\n" }).trySh("git commit -m first").status).toBe(1);
  repo.stage(START).sh("git commit -qm first && git commit -q --amend -m again && git worktree add -q ../linked");
  expect(repo.trySh("git rm -q src/tax.ts && git commit --amend -m broken").stderr).toContain("reference-removed");
  expect(repo.trySh("cd ../linked/src && git mv tax.ts vat.ts && git commit -m move").stderr).toContain(
    "renames src/tax.ts to src/vat.ts",
  );
});

test("a file that is only intended to be added is not in the commit", () => {
  const repo = repository(START).stage({ "CLAUDE.md": "@a.md\n@b.md\n", "b.md": "" }).write({ "a.md": "A.\n" });
  repo.sh("git add --intent-to-add a.md");
  expect(repo.found("--staged")).toEqual(["import-missing CLAUDE.md:1"]);
});

test("what a sparse checkout leaves out is not missing", () => {
  const repo = repository({ ...START, "web/a.ts": "" });
  repo.sh("git sparse-checkout set --sparse-index web && test ! -e docs");
  for (const args of [[], ["--since", "HEAD"], ["--staged"]]) expect(repo.found(...args)).toEqual([]);
  expect(repo.stage({ "CLAUDE.md": `${START["CLAUDE.md"]}@gone.md\n` }).found("--staged")).toEqual([
    "import-missing CLAUDE.md:4",
  ]);
});

test("what a partial clone lacks does not block a commit", () => {
  const repo = repository({ ...START, "web/CLAUDE.md": "Web.\n" });
  repo.sh("git config uploadpack.allowFilter true && git clone -q --filter=blob:none --sparse file://$PWD ../clone");
  const clone = new Folder(repo.path("../clone")).stage({ "CLAUDE.md": `${START["CLAUDE.md"]}@gone.md\n` });
  expect(clone.found("--staged")).toEqual(["import-missing CLAUDE.md:4"]);
});

test("a submodule is neither linted nor missing, until it is removed", () => {
  const inner = repository({ "CLAUDE.md": "@gone.md\n", "docs/a.md": "A.\n" });
  const repo = repository({});
  repo.sh(`git -c protocol.file.allow=always submodule add -q ${inner.root} libs/inner`);
  repo.stage({ "CLAUDE.md": "@libs/inner/docs/a.md\n\nSee `libs/inner/docs/a.md` in `libs/inner`.\n" });
  expect([repo.found(), repo.found("--staged")]).toEqual([[], []]);
  repo.commit().sh("git rm -q libs/inner");
  expect(repo.found("--staged")).toEqual(["import-missing CLAUDE.md:1", "reference-removed CLAUDE.md:3"]);
});

test("--since judges the work tree against the merge base", () => {
  const repo = repository({ ...START, "old/CLAUDE.md": "@gone.md\n" });
  repo.sh("git branch topic");
  repo.commit({ "later.ts": "x" }).sh("git checkout -q topic && git mv src/tax.ts src/vat.ts && git commit -qm move");
  repo.write({ "new/CLAUDE.md": "@gone.md\n" });
  expect(repo.found("--since", "main")).toEqual(["reference-removed CLAUDE.md:1", "import-missing new/CLAUDE.md:1"]);
  expect(repo.found("--since", "main", "--fix")).toEqual(["import-missing new/CLAUDE.md:1"]);
  expect(repo.read("CLAUDE.md")).toContain("src/vat.ts");
});

test("--since without its base says how to fetch it, and that works", () => {
  const repo = repository(START);
  repo.sh("git checkout -qb topic");
  repo.commit({ "a.txt": "" }).sh("git clone -q --depth 1 --branch topic file://$PWD ../clone");
  const clone = new Folder(repo.path("../clone"));
  const { status, stderr } = clone.lint("--since", "origin/main");
  expect([status, stderr.split("\n").length]).toEqual([2, 2]);
  clone.sh("git fetch -q --depth 1 origin main:other");
  expect(clone.lint("--since", "other")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("git fetch --unshallow"),
  });
  clone.sh(/git fetch.*/.exec(stderr)[0]);
  expect(clone.lint("--since", "origin/main").status).toBe(0);
});

test("--since takes no flag for a ref", () => {
  expect(repository(START).lint("--since=--output=x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("there is no commit"),
  });
});

test("a project in a subfolder sees only its own change", () => {
  const repo = repository({
    ...Object.fromEntries(Object.entries(START).map(([file, text]) => [`web/${file}`, text])),
    ...START,
  });
  repo.sh("git mv web/src/tax.ts web/src/vat.ts && git rm -q docs/style.md");
  expect(messages(repo, "--staged", "--root", "web")).toEqual([
    "This change renames src/tax.ts to src/vat.ts, but this line still relies on it",
  ]);
});

test("an edit of code alone is quiet, unless the instructions import that file", () => {
  const repo = repository({ ...START, "CLAUDE.md": "@missing.md\n\n@src/cart.ts\n" });
  expect(repo.stage({ "src/tax.ts": notes(300) }).found("--staged")).toEqual([]);
  expect(repo.stage({ "src/cart.ts": "cart\n".repeat(50_000) }).found("--staged")).toContainEqual(
    expect.stringMatching(/^startup-budget /),
  );
});

test.each([
  ["make", "Makefile", "include build/targets.inc\n"],
  ["just", "justfile", "import 'build/targets.inc'\n"],
])("an edit of a file that %s includes is judged, whatever its name", (runner, manifest, text) => {
  const repo = repository({
    "CLAUDE.md": `Run \`${runner} seed\`.\n`,
    [manifest]: text,
    "build/targets.inc": "seed:\n",
  });
  expect(repo.stage({ "build/targets.inc": "fill:\n" }).found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);
});
