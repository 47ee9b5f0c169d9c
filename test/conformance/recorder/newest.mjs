#!/usr/bin/env node
// Installs the newest clients, records the cases again and prints what changed. See docs/conformance.md.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { caseFiles, readCases } from "../cases.mjs";
import { USER_CASES } from "../user-cases.mjs";
import { CLIENTS } from "./clients.mjs";

const given = process.argv.slice(2);
const files = given.length ? caseFiles(given) : [...caseFiles([]), ...caseFiles([USER_CASES])];
const userFiles = files.filter((file) => path.resolve(file).startsWith(USER_CASES + path.sep));
const runs = [
  ["record.mjs", files.filter((file) => !userFiles.includes(file))],
  ["record-user.mjs", userFiles],
  ["probe.mjs", given.length ? [] : ["--all"]],
  ["probe-opencode.mjs", given.length ? [] : ["--all"]],
  ["probe-setup.mjs", given.length ? [] : ["--all"]],
].filter(([, args]) => args.length);

const used = new Set(readCases(files).map(([, { client = "claude" }]) => client));
const clients = Object.entries(CLIENTS).flatMap(([id, client]) => (!given.length || used.has(id) ? client : []));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "clients-"));
try {
  const env = { ...process.env, ...install(clients) };
  const statuses = runs.map(
    ([script, args]) =>
      spawnSync(process.execPath, [path.join(import.meta.dirname, script), ...args], { env, stdio: "inherit" }).status,
  );
  process.exitCode = statuses.every((status) => status === 0) ? 0 : 1;
  console.log(process.exitCode ? "See each CHANGED and FAILED above." : "The clients behave as recorded.");
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}

/** Runs none of the packages' scripts. Returns the variables that name the programs. */
function install(wanted) {
  const packages = wanted.map((client) => `${client.package}@latest`);
  execFileSync("npm", [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--loglevel=error",
    ...packages,
  ]);
  const installed = (...names) => path.join(folder, "node_modules", ...names);
  for (const { package: name } of wanted)
    console.log(name, JSON.parse(fs.readFileSync(installed(name, "package.json"), "utf8")).version);
  return Object.fromEntries(wanted.map(({ variable, binary }) => [variable, installed(binary)]));
}
