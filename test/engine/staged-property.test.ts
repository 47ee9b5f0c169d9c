// Through the built command line and real git: `--staged` equals a full run after the change less a full run before it.
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RULES } from "../../rules/index.ts";
import { complete, PROJECTS, runs } from "../support/arbitraries.ts";
import { repository } from "../support/repository.ts";

const ABOUT_CHANGES = new Set(RULES.filter((rule) => rule.checkChange).map(({ id }) => id));
const CODE = { "src/b.ts": "export const b = 1;\n", "package.json": '{ "scripts": { "x": "true" } }\n' };

const step = fc.record({
  kind: fc.constantFrom("edit", "edit", "add", "delete", "rename", "mode"),
  file: fc.nat(),
  name: fc.constantFrom("gone.md", "src/c.ts", "lib/b.ts", "api/CLAUDE.md", ".claude/rules/q.md", "docs/agents/d.md"),
});

/** Applies one step to the work tree. Returns the old and the new name if it renames a file. */
function apply(repo, { kind, file: index, name }, texts) {
  const files = repo.sh("git ls-files").trim().split("\n");
  const file = files[index % files.length];
  const others = Object.values(texts);
  if (kind === "edit") repo.write({ [file]: texts[file] ?? `${repo.read(file)}\n` });
  if (kind === "add") repo.write({ [name]: others[index % others.length] });
  if (kind === "delete") fs.rmSync(repo.path(file));
  if (kind === "mode") fs.chmodSync(repo.path(file), fs.statSync(repo.path(file)).mode ^ 0o111);
  if (kind !== "rename" || files.includes(name)) return undefined;
  repo.write({ [name]: repo.read(file) });
  fs.rmSync(repo.path(file));
  return [file, name];
}

/**
 * Written apart from the engine's subtraction, and from the JSON alone, which has no subjects. So it gives two bounds:
 * what is surely new, and what surely is not.
 */
function bounds(before, after, renamed) {
  const fileNow = (file) => (file === renamed?.[0] ? renamed[1] : file);
  const countIn = (findings, isAlike) => findings.filter(isAlike).length;
  const isSurelyNew = ({ rule }) => !before.some((old) => old.rule === rule);
  const mayBeNew = ({ rule, file, message }) =>
    countIn(after, (each) => each.rule === rule && each.file === file && each.message === message) >
    countIn(before, (old) => old.rule === rule && old.file === file && old.message === message);
  const fewest = (rule) => countIn(after, (each) => each.rule === rule) - countIn(before, (old) => old.rule === rule);
  const onlyMoved = ({ rule, file, line, message }) =>
    before.some(
      (old) =>
        old.file !== file &&
        fileNow(old.file) === file &&
        [old.rule, old.line, old.message].join() === [rule, line, message].join(),
    );
  return {
    surely: after.filter(isSurelyNew),
    possibly: after.filter((each) => mayBeNew(each) && !onlyMoved(each)),
    fewest,
  };
}

const placeOf = ({ file, line, column }) => `${file}:${line}:${column}`;
const nameOf = (finding) => `${finding.rule} ${placeOf(finding)}`;

test.each(Object.entries(PROJECTS))(
  "%s",
  (_, project) => {
    fc.assert(
      fc.property(project, project, fc.array(step, { minLength: 3, maxLength: 3 }), (first, second, steps) => {
        const repo = repository(complete({ ...CODE, ...first }));
        let before = repo.json("--advice").findings;
        // Each run leaves the record that the next one starts from.
        repo.lint("--staged");
        for (const each of steps) {
          const renamed = apply(repo, each, second);
          const after = repo.stage().json("--advice").findings;
          const warm = repo.json("--staged", "--advice").findings;
          expect(warm).toEqual(repo.json("--staged", "--advice", "--no-cache").findings);

          const { surely, possibly, fewest } = bounds(before, after, renamed);
          const reported = warm.filter(({ rule }) => !ABOUT_CHANGES.has(rule));
          // A finding about the change takes the place of any other there.
          const replaced = after.filter((one) =>
            warm.some((other) => ABOUT_CHANGES.has(other.rule) && placeOf(other) === placeOf(one)),
          );
          const shown = [...reported, ...replaced];
          expect(shown.map(nameOf)).toEqual(expect.arrayContaining(surely.map(nameOf)));
          expect(possibly.map(nameOf)).toEqual(expect.arrayContaining(reported.map(nameOf)));
          for (const { rule } of after)
            expect(shown.filter((one) => one.rule === rule).length).toBeGreaterThanOrEqual(fewest(rule));
          before = after;
          repo.commit();
        }
      }),
      runs(5),
    );
  },
  600_000,
);
