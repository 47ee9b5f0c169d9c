// A commit of code is passed without a model. No edit that can change a finding may take that way.
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { mayConcernAgents } from "../../src/context/relevance.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { readCases } from "../conformance/cases.mjs";
import { findingsOf, hook, notes, settings } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const examples = RULES.flatMap((rule) => [rule.examples().bad, rule.examples().good]);
const recorded = readCases([]).map(([, { files, symlinks = {} }]) => ({
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [file, typeof text === "string" ? text : "x\n"])),
  ...Object.fromEntries(Object.entries(symlinks).map(([file, link]) => [file, { link }])),
}));

test("a file that is passed over changes no finding, whatever it holds", () => {
  let passedOver = 0;
  for (const files of [...examples, ...recorded]) {
    for (const file of Object.keys(files).filter(
      (name) => typeof files[name] === "string" && !name.startsWith("../"),
    )) {
      for (const text of ["", `${notes(300)}@missing/file.md\n`]) {
        const edited = { ...files, [file]: text };
        if (mayConcernAgents(memorySnapshot(edited), [file])) continue;
        passedOver++;
        expect(findingsOf(edited), `${file} among ${Object.keys(files).join(" ")}`).toEqual(findingsOf(files));
      }
    }
  }
  expect(passedOver).toBeGreaterThan(50);
});

test.each([
  ["an import of an import", { "CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../guía\\ larga.md\n" }, "guía larga.md"],
  ["an import in emphasis", { "CLAUDE.md": "See **@docs/a.md** now.\n" }, "docs/a.md"],
  ["an import with a detour", { "CLAUDE.md": "@gone/..//docs/a.md\n" }, "docs/a.md"],
  ["an import through the parent folder", { "CLAUDE.md": "@../project/docs/a.md\n" }, "docs/a.md"],
  ["the target of a link", { "CLAUDE.md": { link: "docs/guide.md" } }, "docs/guide.md"],
  ["a rule in a linked folder", { ".claude/rules": { link: "../shared" } }, "shared/style.md"],
  ["an import of a linked file", { "CLAUDE.md": "@a.md\n", "a.md": { link: "b.md" } }, "b.md"],
])("%s is judged when it alone is edited", (_, files, edited) => {
  const repo = repository({ ...files, [edited]: "Notes.\n" }).stage({ [edited]: notes(300) });
  expect(repo.found("--staged")).toContainEqual(expect.stringMatching(/^max-lines /));
});

test("a target that leaves an included makefile is judged", () => {
  const files = { "CLAUDE.md": "Run `make seed`.\n", Makefile: "include db.mk\nall:\n", "db.mk": "seed:\n" };
  expect(repository(files).stage({ "db.mk": "fill:\n" }).found("--staged")).toEqual(["reference-removed CLAUDE.md:1"]);
});

test("a hook's script that loses its mode is judged", () => {
  const repo = repository().write({
    ...settings(hook({ command: '"$CLAUDE_PROJECT_DIR"/scripts/guard.sh' })),
    "scripts/guard.sh": "#!/bin/sh\n",
  });
  repo.sh("chmod +x scripts/guard.sh");
  repo.commit().sh("chmod -x scripts/guard.sh");
  expect(repo.stage().found("--staged")).toEqual([expect.stringMatching(/^hook-/)]);
});

test("a commit of code says that it concerns no agent file", () => {
  const repo = repository({ "CLAUDE.md": notes(300), "src/a.ts": "1\n" }).stage({ "src/a.ts": "2\n" });
  expect(repo.lint("--staged")).toMatchObject({ status: 0, stdout: expect.stringContaining("concerns no agent file") });
});
