// `--staged` takes short cuts. Through real git, it must still equal the difference of two full runs.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeLinter, introduced } from "../../src/engine/compare.ts";
import { stagedChange } from "../../src/repo/change.ts";
import { Git } from "../../src/repo/git.ts";
import { complete, PROJECTS, runs } from "../support/arbitraries.ts";
import { configOf, findingsOf } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

/** These two report only on a change. The other two leave to the first what the change broke. */
const DRIFT = ["reference-removed", "index-drift", "stale-path", "stale-command"];
const CONFIG = { rules: Object.fromEntries(DRIFT.map((id) => [id, "off"])) };
const summary = (findings) =>
  findings.map(({ rule, file, line, column, subject }) => [rule, file, line, column, subject].join(" "));

test.each(Object.entries(PROJECTS))("%s", async (_, project) => {
  const repo = repository({});
  const steps = fc.array(fc.constantFrom("keep", "keep", "keep", "keep", "edit", "edit", "delete", "add"), {
    minLength: 5,
    maxLength: 5,
  });
  const lay = (files, all) => {
    for (const file of all) fs.rmSync(repo.path(file), { force: true });
    return repo.write(files);
  };
  await fc.assert(
    fc.asyncProperty(project, project, steps, async (first, second, chosen) => {
      const names = Object.keys(first);
      const state = (absent, textOf) =>
        complete(
          Object.fromEntries(
            names.flatMap((name, index) => (chosen[index] === absent ? [] : [[name, textOf(name, chosen[index])]])),
          ),
        );
      const before = state("add", (name) => first[name]);
      const after = state("delete", (name, step) => (step === "edit" ? second : first)[name]);
      lay(before, names).commit();
      lay(after, names).stage();
      // What is not staged must not count.
      repo.write({ [names[0]]: "@unstaged.md\n" });

      const { snapshot, bases } = await stagedChange(new Git(repo.root, repo.root));
      fc.pre(!bases[0].renames.size);
      const { findings } = await changeLinter(configOf(CONFIG), bases)(snapshot);
      const config = { rules: { ...CONFIG.rules, "hook-script": "off" } };
      expect(summary(findings.filter(({ rule }) => rule !== "hook-script"))).toEqual(
        summary(introduced(findingsOf(before, config), findingsOf(after, config))),
      );
    }),
    runs(25),
  );
});
