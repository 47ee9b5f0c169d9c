#!/usr/bin/env node
// Has the real client work in a repository that `agents-lint init` set up, and checks what the model is told.
// It needs a build, and the client: see docs/conformance.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { withRepository } from "./cases.mjs";
import { observe } from "./recorder/claude.mjs";
import { isolate } from "./recorder/isolate.mjs";

isolate();
const BIN = path.join(import.meta.dirname, "../../dist/cli.cjs");
const FILES = {
  ".gitignore": "node_modules\n",
  "CLAUDE.md": "Prices are in cents.\nTax is worked out in `src/tax.ts`.\n",
  "src/tax.ts": "",
  "src/main.ts": "",
  ".claude/agents/helper.md": "---\nname: helper\ndescription: Helps\n---\nHelp.\n",
};

const write = (file, content) => (root) => ({ name: "Write", input: { file_path: path.join(root, file), content } });
const edit = (file, from, to) => (root) => ({
  name: "Edit",
  input: { file_path: path.join(root, file), old_string: from, new_string: to },
});
const bash = (command) => () => ({ name: "Bash", input: { command } });

/** `told` has a 1 for each request that brings `text` anew. */
const CASES = {
  "an error is in the request after the Edit, and once more at Stop": {
    read: ["CLAUDE.md"],
    calls: [edit("CLAUDE.md", "Prices", "@docs/gone.md\nPrices")],
    text: "error[import-missing]",
    told: [0, 0, 1, 1],
  },
  "a warning is in the request after the Write": {
    calls: [write("src/CLAUDE.md", "Read [the guide](guide.md).\n")],
    text: "warning[stale-path]",
    told: [0, 1, 1],
  },
  "an agent that mends the error stops at once": {
    calls: [write("src/CLAUDE.md", "@gone.md\n"), write("src/CLAUDE.md", "Keep it small.\n")],
    text: "error[import-missing]",
    told: [0, 1, 0],
  },
  "a file that the shell deleted is reported at Stop, from a subfolder, with an installed copy": {
    isInstalled: true,
    calls: [bash("cd src && rm tax.ts")],
    text: "error[reference-removed]",
    told: [0, 0, 1],
  },
  "a new folder brings one question": {
    calls: [write("worker/main.ts", "")],
    text: "need updating?",
    told: [0, 0, 1],
  },
  "a subagent is sent back once": {
    calls: [bash("rm src/tax.ts")],
    agent: "helper",
    text: "error[reference-removed]",
    told: [0, 1],
  },
  "a hook that fails lets the agent stop": {
    calls: [write("agents-lint.config.json", "{"), write("src/CLAUDE.md", "@gone.md\n")],
    text: "import-missing",
    told: [0, 0, 0],
  },
};

function setUp(root, isInstalled) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null" };
  const run = (command, ...args) => execFileSync(command, args, { cwd: root, env, stdio: "pipe" });
  if (isInstalled) {
    fs.mkdirSync(path.join(root, "node_modules/.bin"), { recursive: true });
    fs.symlinkSync(BIN, path.join(root, "node_modules/.bin/agents-lint"));
  }
  run(process.execPath, BIN, "init", "--yes");
  run("git", "add", "-A");
  run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "start");
}

for (const [title, { read, calls, agent, isInstalled, text, told }] of Object.entries(CASES)) {
  const { version, requests } = await withRepository({ files: FILES }, (root) => {
    setUp(root, isInstalled);
    const settings = { permissions: { allow: ["Edit", "Write", "Bash"] } };
    return observe(root, { read, calls: calls.map((call) => call(root)), agent, hooks: true, settings });
  });
  const counts = requests[agent ? "subagent" : "main"].map(
    ({ messages }) => JSON.stringify(messages).split(text).length - 1,
  );
  const seen = counts.map((count, index) => Number(count > (counts[index - 1] ?? 0)));
  assert.deepEqual(seen, told, `${title}: ${seen}`);
  console.log(`ok ${title} (client ${version})`);
}
