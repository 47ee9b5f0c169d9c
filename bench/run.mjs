// Times agents-lint and two peers on generated projects, as a multiple of `node -e 0`. See docs/speed.md.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { EDIT, layOut, marketplace, typicalProject, withoutGitVariables } from "./projects.mjs";

const RUNS = 9;
const OURS = path.join(import.meta.dirname, "../dist/cli.cjs");
const peer = (file) => path.join(import.meta.dirname, "node_modules", file);
const PEERS = {
  "markdownlint-cli2": [
    peer("markdownlint-cli2/markdownlint-cli2-bin.mjs"),
    "*.md",
    ".claude/**/*.md",
    "plugins/**/*.md",
  ],
  "claude-code-lint": [peer("claude-code-lint/bin/claudelint"), "check-all", "--no-cache"],
};
const env = { ...withoutGitVariables(), NO_UPDATE_NOTIFIER: "1" };

const WORK = [
  { name: "a commit of code, 7,300 files", files: typicalProject(7300), edit: "src/orders/step0.ts" },
  { name: "a commit that adds a file", files: typicalProject(7300), edit: "src/orders/added.ts" },
  { name: "a commit that edits CLAUDE.md", files: typicalProject(7300), edit: "CLAUDE.md" },
  {
    name: "the same, blocked for a contradiction",
    files: typicalProject(7300),
    edit: "CLAUDE.md",
    text: `${EDIT}${EDIT.replace("Always", "Never")}`,
  },
  { name: "a full run, 10 agent files", files: typicalProject() },
  { name: "a full run, 490 agent files", files: marketplace(60) },
  { name: "a full run, 4,810 agent files", files: marketplace(600), withoutPeers: true },
];

function run(args, cwd) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 2 ** 30,
  });
  // Findings give exit code 1, but so does a crash, which would count as a very quick run.
  if ((status !== 0 && status !== 1) || stderr.includes("\n    at "))
    throw new Error(`${args.join(" ")}: exit ${status}: ${stderr}`);
  return { milliseconds: performance.now() - start, stderr };
}

/** The median, with Node's own start timed beside each run. */
function multipleOf(args, cwd, runs) {
  const ratios = Array.from({ length: runs }, () => run(args, cwd).milliseconds / run(["-e", "0"], cwd).milliseconds);
  return Number(ratios.sort((a, b) => a - b)[runs >> 1].toFixed(1));
}

function peakMegabytes(args, cwd) {
  const report = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  return Math.round(Number(run(["--import", report, ...args], cwd).stderr) / 1024);
}

const rows = {};
for (const { name, files, edit, text = EDIT, withoutPeers } of WORK) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "agents-lint-bench-"));
  try {
    layOut(root, files);
    if (edit) {
      // The record that the commit before this one would have left.
      run([OURS, "--staged"], root);
      fs.appendFileSync(path.join(root, edit), text);
      execFileSync("git", ["add", edit], { cwd: root, env });
    }
    const ours = edit ? [OURS, "--staged"] : [OURS];
    rows[name] = { "agents-lint": multipleOf(ours, root, RUNS), "its peak MB": peakMegabytes(ours, root) };
    if (edit) rows[name].cold = multipleOf([...ours, "--no-cache"], root, RUNS);
    for (const [label, args] of edit || withoutPeers ? [] : Object.entries(PEERS))
      rows[name][label] = multipleOf(args, root, 3);
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
console.table(rows);
console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores, node -e 0 in ${Math.round(run(["-e", "0"]).milliseconds)} ms`,
);
