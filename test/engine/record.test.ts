// The record of what a run asked of the repository, which lets the hook skip a commit.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lint } from "../../src/engine/lint.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { mayChangeAnswers, recording } from "../../src/repo/questions.ts";
import { complete, PROJECTS, runs } from "../support/arbitraries.ts";
import { configOf } from "../support/memory.ts";
import { BIN, repository } from "../support/repository.ts";

const PATHS = fc
  .tuple(
    fc.constantFrom("", "src/", "docs/", "docs/agents/", "api/v1/", ".claude/", ".claude/rules/", "scripts/", "a/"),
    fc.constantFrom("a.md", "gone.md", "b.ts", "a.ts", "a.sh", "CLAUDE.md", "package.json", "yarn.lock", "x", "b.md"),
  )
  .map((parts) => parts.join(""));

/** A change without a base, so that every rule of the hook runs and nothing is subtracted. */
const asInHook = (snapshot) => lint(snapshot, configOf(), { bases: [] }).findings;

test.each(Object.entries(PROJECTS))("a change that the record does not name changes no finding: %s", (_, project) => {
  let skipped = 0;
  fc.assert(
    fc.property(project, fc.array(fc.tuple(PATHS, fc.boolean()), { minLength: 8, maxLength: 8 }), (given, changes) => {
      const files = complete({ "lib/deep/b.ts": "", ...given });
      const { snapshot, questions } = recording(memorySnapshot(files), new Set());
      const expected = asInHook(snapshot);
      const asked = questions();
      for (const [path, removes] of [...changes, ...Object.keys(files).map((file) => [file, true])]) {
        const after = { ...files, [path]: "@nowhere.md\n" };
        if (removes && path in files) delete after[path];
        if (mayChangeAnswers(asked, [{ path, kind: path in files && path in after ? "edit" : "path" }])) continue;
        skipped++;
        expect(asInHook(memorySnapshot(after))).toEqual(expected);
      }
    }),
    runs(30),
  );
  expect(skipped).toBeGreaterThan(20);
});

const START = {
  "CLAUDE.md": "Tax is in `src/tax.ts`.\n\n@docs/a.md\n",
  "docs/a.md": "A.\n",
  "src/tax.ts": "1;\n",
  "src/a.ts": "0;\n",
  "src/b.ts": "",
};

/** A repository after one run, and the path of that run's record. */
function recorded(files = START) {
  const repo = repository(files);
  repo.lint("--staged");
  const [name] = fs.readdirSync(repo.path(".git/agents-lint"));
  return { repo, record: repo.path(`.git/agents-lint/${name}`) };
}

test.each([
  ["edits code", "echo 2 >> src/tax.ts"],
  ["adds code", "mkdir src/new; echo 2 > src/new/c.ts"],
  ["renames code that nothing names", "git mv src/b.ts src/c.ts"],
])("a commit that %s is passed from the record", (_, script) => {
  const { repo, record } = recorded();
  const before = fs.readFileSync(record, "utf8");
  repo.commit({ "src/earlier.ts": "" }).sh(`${script}; git add -A`);
  expect(repo.lint("--staged")).toMatchObject({ status: 0, stdout: expect.stringContaining("concerns no agent file") });
  // A run of the engine would have written it anew.
  expect(fs.readFileSync(record, "utf8")).toBe(before);
});

test("a commit that the hook never saw does not outdate the record in silence", () => {
  const { repo } = recorded();
  repo.commit({ "docs/a.md": "@b.md\n", "docs/b.md": "B.\n" }).stage({ "docs/b.md": "@gone.md\n" });
  expect(repo.found("--staged")).toEqual(["import-missing docs/b.md:1"]);
});

test("a blocked commit is blocked again", () => {
  const { repo } = recorded();
  repo.sh("git rm -q src/tax.ts");
  for (let run = 0; run < 2; run++) expect(repo.found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);
});

test.each([
  ["empty", (record) => fs.writeFileSync(record, "")],
  ["cut short", (record) => fs.truncateSync(record, 100)],
  [
    "robbed of its questions",
    (record) => fs.writeFileSync(record, String(fs.readFileSync(record)).replace(/"asked":\[.*?\]/, '"asked":[]')),
  ],
  ["from another repository", (record) => fs.copyFileSync(recorded({ "a.txt": "" }).record, record)],
  ["impossible to write", (record) => (fs.rmSync(record), fs.mkdirSync(record))],
])("a record that is %s only costs time", (_, spoil) => {
  const { repo, record } = recorded();
  spoil(record);
  expect(repo.stage({ "docs/a.md": "@gone.md\n" }).found("--staged")).toEqual(["import-missing docs/a.md:1"]);
});

test("a record that was made under another configuration is not used", () => {
  const repo = repository({ ...START, "off.json": '{ "ignore": ["**"] , "agents": ["cursor"] }' });
  repo.lint("--staged", "--config", "off.json");
  expect(repo.stage({ "docs/a.md": "@gone.md\n" }).found("--staged")).toEqual(["import-missing docs/a.md:1"]);
});

test("runs at the same time all give the right result", async () => {
  const repo = repository(START).stage({ "docs/a.md": "@gone.md\n" });
  const run = () =>
    promisify(execFile)(process.execPath, [BIN, "--staged"], { cwd: repo.root }).catch((error) => error);
  for (const { stdout } of await Promise.all([run(), run(), run()])) expect(stdout).toContain("error[import-missing]");
});

test("the record holds no text of the files, and --no-cache writes none", () => {
  const { record } = recorded({ "CLAUDE.md": "See `src/salary-of-ana.ts`, and @private/therapy.md\n", "src/a.ts": "" });
  expect(String(fs.readFileSync(record))).not.toMatch(/salary|therapy/);
  const repo = repository(START);
  repo.lint("--staged", "--no-cache");
  expect(fs.existsSync(repo.path(".git/agents-lint"))).toBe(false);
});

const isSkipped = (repo) => repo.lint("--staged").stdout.includes("concerns no agent file");

test("an edit of code is skipped unless it removes the definition of a name that instructions use", () => {
  const { repo, record } = recorded({
    "CLAUDE.md": "Round with `round_salary()`.\n",
    "money.py": "def round_salary(x):\n    return x\n",
    "cart.py": "total = round_salary(1)\n",
  });
  expect(String(fs.readFileSync(record))).not.toContain("salary");
  expect(isSkipped(repo.stage({ "cart.py": "total = 1\n", "money.py": "def round_salary(y):\n    return y\n" }))).toBe(
    true,
  );
  expect(repo.stage({ "money.py": "def to_cents(x):\n    return x\n" }).found("--staged")).toEqual([
    "stale-symbol CLAUDE.md:1",
  ]);
  expect(repo.stage({ "tax.py": "def round_salary(x):\n    return x\n" }).found("--staged")).toEqual([]);
});

test("a release is skipped, and so are the commits after it, unless the text gives the version", () => {
  const manifest = (version, react = "^19.0.0") => ({
    "package.json": JSON.stringify({ version, dependencies: { react } }),
  });
  const { repo, record } = recorded({ "CLAUDE.md": "We use React 19.\n", ...manifest("2.0.0") });
  const before = fs.readFileSync(record, "utf8");
  expect(isSkipped(repo.stage(manifest("2.1.0")))).toBe(true);
  expect(isSkipped(repo.commit(manifest("2.1.0")).stage({ "a.ts": "1;\n" }))).toBe(true);
  expect(fs.readFileSync(record, "utf8")).toBe(before);
  expect(repo.stage(manifest("3.0.0", "^20.0.0")).found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);

  const other = recorded({ "CLAUDE.md": "Version: 2.0.0\n", ...manifest("2.0.0") }).repo;
  expect(other.stage(manifest("2.1.0")).found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);
});
