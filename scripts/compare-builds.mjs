#!/usr/bin/env node
// Shows the findings that one build has and another lacks, over a folder of repositories.
// Usage: compare-builds.mjs OLD/dist/cli.cjs NEW/dist/cli.cjs FOLDER
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const [oldBuild, newBuild, folder] = process.argv.slice(2).map((typed) => path.resolve(typed));
if (!folder) {
  console.error("usage: compare-builds.mjs OLD/dist/cli.cjs NEW/dist/cli.cjs FOLDER");
  process.exit(2);
}

/** Each finding as a line that starts with its rule. A run that fails is a finding too. */
function findingsOf(build, name) {
  const args = [build, "--root", path.join(folder, name), "--advice", "--format", "json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (!stdout.startsWith("{"))
    return new Set([`failed ${name} exit ${status} ${JSON.stringify(stderr.slice(0, 200))}`]);
  const lineOf = ({ rule, severity, file, line, message }) =>
    `${rule} ${severity} ${JSON.stringify(`${name}/${file}:${line}`)} ${JSON.stringify(message)}`;
  return new Set(JSON.parse(stdout).findings.map(lineOf));
}

const counts = {};
for (const entry of fs.readdirSync(folder, { withFileTypes: true }).filter((each) => each.isDirectory())) {
  const [before, after] = [oldBuild, newBuild].map((build) => findingsOf(build, entry.name));
  for (const line of new Set([...before, ...after])) {
    const change = !after.has(line) ? "gone" : before.has(line) ? "kept" : "new";
    (counts[line.split(" ", 1)[0]] ??= { kept: 0, gone: 0, new: 0 })[change]++;
    if (change !== "kept") console.log(change === "new" ? "+" : "-", line);
  }
}
console.table(Object.fromEntries(Object.entries(counts).sort()));
process.exitCode = Object.values(counts).some(({ gone, new: added }) => gone + added) ? 1 : 0;
