// Lints each shape of project at a size and at four times that size, and fails if time or memory is out of bounds.
// Usage, after a build: node bench/scale.mjs [SHAPE...]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { SHAPES } from "./shapes.mjs";

const SIZE = 2400;
const cli = path.join(import.meta.dirname, "../dist/cli.cjs");
const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

function measure(files) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "agents-lint-scale-"));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  const args = ["--import", REPORT_USAGE, cli, "--root", root, "--advice"];
  const { status, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  fs.rmSync(root, { recursive: true });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const { userCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  return { seconds: userCPUTime / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const [small, large] = [SIZE, SIZE * 4].map((size) => measure(SHAPES[name](size)));
  const holds = large.seconds <= small.seconds * 6 && large.megabytes < 500;
  const times = `${small.seconds.toFixed(2)} s, then ${large.seconds.toFixed(2)} s`;
  console.log(`${holds ? "ok  " : "FAIL"} ${name}: ${times} and ${large.megabytes} MB`);
  if (!holds) process.exitCode = 1;
}
