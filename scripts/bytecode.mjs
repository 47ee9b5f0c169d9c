// Saves the bytecode of the command line's chunks. V8 compiles a function when it first runs, so they first lint a
// generated project: in full, as a commit of code without and with a record, and as a commit of instructions.
import { buildSync } from "esbuild";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { EDIT, layOut, typicalProject, withoutGitVariables } from "../bench/projects.mjs";

/** Each run adds to what those before it saved. */
const WARM_UP = `
  const scripts = require("./src/hosts/cli/load-chunks.ts").launch(process.env.DIST, require);
  const save = (script, file) => require("fs").writeFileSync(file + ".bytecode", script.createCachedData());
  process.on("exit", () => require("./src/hosts/cli/native-patterns.ts").withDefaultFlags(() => scripts.forEach(save)));
`;

/** What many real projects have, and the typical one lacks. */
const COMMON_EXTRAS = {
  "src/CLAUDE.md": [
    "# Source\n\nUse pnpm, not npm. Use tabs. Never use `var`. Do not cache prices. Cache *prices* for **@users**.\n",
    'The demo key is sk-0a1B2c3D4e5F6g7H8i9J. See the "Part 1" section below.\n',
    ...Array.from({ length: 30 }, (_, n) => `## Part ${n}\n\n${`- Step ${n} rounds the total.\n`.repeat(5)}`),
  ].join("\n"),
  "GEMINI.md": "@AGENTS.md\n",
  ".claude/commands/ship.md": '---\ndescription: "Ships \\"it\\"" # now\nargument-hint: [a] [b]\n---\nShip.\n',
};

/** The file that is edited before each run, and the run's arguments. */
const RUNS = [
  [undefined],
  ["README.md", "--staged"],
  ["src/orders/step0.ts", "--staged", "--format=json"],
  ["CLAUDE.md", "--staged"],
];

export function writeBytecode(root) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "agents-lint-build-"));
  const [warmUp, cwd] = [path.join(scratch, "warm-up.cjs"), path.join(scratch, "project")];
  const options = { cwd, env: { ...withoutGitVariables(), DIST: path.join(root, "dist") } };
  try {
    buildSync({ stdin: { contents: WARM_UP, resolveDir: root }, bundle: true, platform: "node", outfile: warmUp });
    layOut(cwd, { ...typicalProject(), ...COMMON_EXTRAS });
    for (const [edited, ...args] of RUNS) {
      if (edited) fs.appendFileSync(path.join(cwd, edited), EDIT);
      execFileSync("git", ["add", "-A"], options);
      const { status, stderr } = spawnSync(process.execPath, [warmUp, ...args], options);
      if (status > 1 || stderr.length) throw new Error(`the command line does not run: ${stderr}`);
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
