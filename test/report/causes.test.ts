import { expect, test } from "vitest";
import { folder } from "../support/repository.ts";

const agents = (...models) =>
  Object.fromEntries(
    models.map((model, n) => [`.claude/agents/a${n}.md`, `---\nname: a${n}\ndescription: d\nmodel: ${model}\n---\n`]),
  );

test("the terminal shows one mistake once, with each of its places", () => {
  const project = folder(agents("big", "big", "small"));
  const { stdout } = project.lint();
  expect(stdout.match(/warning\[field-value\]/g)).toHaveLength(1);
  expect(stdout).toMatch(
    /the same in 2 more places:\n +\.claude\/agents\/a1\.md:4:8\n +\.claude\/agents\/a2\.md:4:8 {2}.*"small"\n/,
  );
  expect(stdout).toContain("3 warnings");
  expect(project.found()).toHaveLength(3);
});

test("two files are not grouped", () => {
  expect(
    folder(agents("big", "big"))
      .lint()
      .stdout.match(/warning\[/g),
  ).toHaveLength(2);
});
