// The rules that depend on what git knows of a file, and secrets in every output.
import { expect, test } from "vitest";
import { FORMATS } from "../../src/report/formats.ts";
import { hook, settings } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const RANDOM = "q7Zp2Lk9Vx4Rb8Nw3Ty6Hd1sM5fJ0cKu8WeA";

test("a commit that only takes a script's execute bit away is blocked, by the bit in the index", () => {
  const project = repository().write({
    ...settings(hook({ command: '"$CLAUDE_PROJECT_DIR"/bin/guard' })),
    "bin/guard": "#!/bin/sh\n",
  });
  project.sh("git add -A && git add --chmod=+x bin/guard && git commit -q -m add");
  expect(project.found("--staged")).toEqual([]);
  project.sh("chmod +x bin/guard && git add --chmod=-x bin/guard");
  expect(project.found("--staged")).toEqual(["hook-script .claude/settings.json:1"]);
});

test("a personal file is reported, and its secrets, only once git has it", () => {
  const project = repository({ ".gitignore": "*.local.*\n" });
  project.write({ ".claude/settings.local.json": JSON.stringify({ env: { API_KEY: RANDOM } }) });
  expect(project.found()).toEqual([]);
  project.sh("git add -f .claude");
  expect(project.found("--staged")).toEqual(
    ["local-file-tracked", "secret"].map((rule) => `${rule} .claude/settings.local.json:1`),
  );
});

test("no output shows a secret", () => {
  const project = repository({ "CLAUDE.md": `# Use ghp${"_"}${RANDOM}, and read @Docs.md\n`, "docs.md": "Text.\n" });
  const runs = [
    ...FORMATS.map((format) => ["--format", format]),
    ...["pretty", "json", "html"].map((format) => ["context", "--text", "--format", format]),
    ["--diff"],
    ["baseline"],
  ];
  for (const args of runs) {
    const { stdout, stderr, status } = project.lint(...args);
    expect(status, args.join(" ")).not.toBe(2);
    expect(stdout + stderr, args.join(" ")).not.toContain(RANDOM.slice(0, 8));
  }
  expect(project.read("agents-lint.baseline.jsonl")).not.toContain(RANDOM.slice(0, 8));
});
