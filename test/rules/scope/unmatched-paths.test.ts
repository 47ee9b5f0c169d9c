import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { places } = testerOf("unmatched-paths");

const project = (paths) => ({
  ".claude/rules/a.md": withFrontMatter(`paths: ${paths}`),
  "web/Src/a.ts": "",
  ".gitignore": "dist/\n*.log\n",
});

test("stands on the first pattern", () => {
  expect(places(project('["old/**", "*.py"]'))).toEqual([".claude/rules/a.md:2:10-16"]);
});

test.each(['["*.py", "*.ts"]', "src/**", "dist/**/*.js", '"**/*.log"'])("accepts %s", (paths) => {
  expect(places(project(paths))).toEqual([]);
});
