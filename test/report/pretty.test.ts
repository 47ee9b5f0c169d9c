import { expect, test } from "vitest";
import { notes } from "../support/memory.ts";
import { folder, repository } from "../support/repository.ts";

const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const agents = (count, yaml) =>
  many(count, (n) => [`.claude/agents/a${n}.md`, `---\nname: a${n}\ndescription: d\n${yaml}\n---\n`]);
const lastLine = ({ stdout }) => stdout.trimEnd().split("\n").at(-1);

test("folds a long run of one rule, and hides no other rule", () => {
  const imports = Array.from({ length: 9 }, (_, n) => `@docs/gone${n}.md\n`).join("");
  const project = folder({ "CLAUDE.md": imports, "web/CLAUDE.md": notes(210) });
  const { stdout } = project.lint();
  expect(stdout.match(/^error\[import-missing\]/gm)).toHaveLength(3);
  expect(stdout).toContain("6 more findings of error[import-missing] in 1 file, listed with --show-all.");
  expect(stdout).toContain("warning[max-lines]");
  expect(stdout).toContain("9 errors");
  expect(project.lint("--show-all").stdout.match(/^error\[import-missing\]/gm)).toHaveLength(9);
  expect(project.found()).toHaveLength(10);
});

test("folds the places of one mistake", () => {
  const project = folder(agents(10, "model: big"));
  expect(project.lint().stdout).toMatch(/in 9 more places:\n(.*\.md:4:8\n){4} +and 5 more, listed with --show-all\n/);
  expect(project.lint("--show-all").stdout.match(/\.md:4:8/g)).toHaveLength(10);
});

test("ends with the next step", () => {
  const [fixable, long] = [agents(1, "tools: Task"), { "CLAUDE.md": notes(210) }];
  expect(lastLine(folder(fixable).lint())).toBe("Next: run again with --fix to correct 1 problem.");
  expect(lastLine(folder({ ...fixable, ...long }).lint())).toMatch(/^Next: .*--fix.*`agents-lint baseline`/);
  expect(lastLine(folder({ ...fixable, ...long }).lint("--fix"))).toMatch(/^Next: fix these.*baseline/);
  expect(lastLine(folder({ "CLAUDE.md": "Hi.\n" }).lint())).toContain("no problems");
});

test("a blocked commit names the whole command that fixes it", () => {
  expect(lastLine(repository({}).stage(agents(1, "tools: Task")).lint("--staged"))).toBe(
    "Next: run `agents-lint --staged --fix` to correct 1 problem.",
  );
});

test("after --staged --fix, the next step is to stage the fixes", () => {
  const repo = repository({ "README.md": "" }).stage(agents(1, "tools: Task"));
  expect(lastLine(repo.lint("--staged", "--fix"))).toMatch(/^Next: stage the fixes/);
});
