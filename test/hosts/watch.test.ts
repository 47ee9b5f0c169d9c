import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { BIN, Folder, repository } from "../support/repository.ts";

/** Gives a function that waits for a text in what was printed since its last call. */
function watch(project, ...args) {
  const child = spawn(process.execPath, [BIN, "--watch", ...args], { cwd: project.root });
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill(), await exited));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  return async (text) => {
    await expect.poll(() => output, { timeout: 30_000 }).toContain(text);
    output = "";
  };
}

test("reports after each change, and outlives a broken configuration", async () => {
  const project = repository({ "CLAUDE.md": "@docs/a.md\n" });
  const prints = watch(project);
  await prints("import-missing");
  project.write({ "docs/a.md": "A.\n" });
  await prints("no problems");
  project.write({ "agents-lint.config.json": "{" });
  await prints("not valid JSON");
  project.write({ "agents-lint.config.json": "{}" }).sh("rm -r docs");
  await prints("import-missing");
});

test("with --staged, follows the index", async () => {
  const project = repository({ "CLAUDE.md": "A.\n" }).write({ "CLAUDE.md": "@gone.md\n" });
  const prints = watch(project, "--staged");
  await prints("no new problems");
  project.stage();
  await prints("import-missing");
});

test.each([["--fix"], ["gone"]])("leaves at once with %s", (argument) =>
  expect(repository().lint("--watch", argument).status).toBe(2),
);

test.each([
  ["deleted", "rm -rf project"],
  ["moved away", "mv project old"],
])("says so when the folder is %s, and goes on when it is back", async (_, command) => {
  const project = repository({ "CLAUDE.md": "A.\n" });
  const parent = new Folder(project.path(".."));
  parent.sh("cp -a project copy");
  const prints = watch(project);
  await prints("no problems");
  parent.sh(command);
  await prints("cannot enter");
  parent.sh("mv copy project");
  await prints("no problems");
  project.write({ "CLAUDE.md": "@gone.md\n" });
  await prints("import-missing");
});
