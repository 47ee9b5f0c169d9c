// Saves the bytecode of the command line's bundle. V8 compiles a function when it first runs, so the bundle first
// lints a generated project, in full and as a commit.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { Script } from "node:vm";
import { EDIT, layOut, typicalProject, withoutGitVariables } from "../bench/projects.mjs";

const filename = path.join(import.meta.dirname, "../dist/cli/main.bundle");
const saved = `${filename}.bytecode`;

export function writeBytecode() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "agents-lint-build-"));
  const options = { cwd: root, env: withoutGitVariables() };
  try {
    layOut(root, typicalProject());
    fs.appendFileSync(path.join(root, "CLAUDE.md"), EDIT);
    execFileSync("git", ["add", "CLAUDE.md"], options);
    fs.writeFileSync(saved, "");
    for (const args of [[], ["--staged"]]) {
      const { status, stderr } = spawnSync(process.execPath, [import.meta.filename, ...args], options);
      if (status > 1 || stderr.length) throw new Error(`the bundle does not run: ${stderr}`);
    }
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

// Each run adds to what the one before it saved.
if (process.argv[1] === import.meta.filename) {
  const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData: fs.readFileSync(saved) });
  process.on("exit", () => fs.writeFileSync(saved, script.createCachedData()));
  script.runInThisContext()(createRequire(path.dirname(filename)), filename);
}
