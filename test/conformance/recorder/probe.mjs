#!/usr/bin/env node
// Asks the real client about each probe that has no answer yet, or with --all about every one. See docs/conformance.md.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { withRepository } from "../cases.mjs";
import { fileOf, KINDS, readProbes } from "../probes/kinds.mjs";
import { recordEach, reportChange } from "./changes.mjs";
import { observe } from "./claude.mjs";
import { binaryOf } from "./clients.mjs";
import { isolate } from "./isolate.mjs";

isolate();

function clientAt(root) {
  const env = { PATH: "/usr/bin:/bin", HOME: path.dirname(root), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  return {
    observe: (options) => observe(root, { hooks: true, ...options }),
    command: (...args) => spawnSync(binaryOf("claude"), args, { cwd: root, env, encoding: "utf8" }).stdout,
  };
}

for (const [kind, { files, works }] of Object.entries(KINDS)) {
  const probes = readProbes(kind);
  const open = probes.filter((each) => each.works === undefined || process.argv.includes("--all"));
  const nameOf = (probe) => `${kind} ${JSON.stringify(probe.input)}`;
  await recordEach(open, nameOf, async (probe) => {
    const project = { files: files(probe.input), read: ["a.txt"] };
    const answer = await withRepository(project, (root) => works(root, clientAt(root), probe.input));
    if (probe.works === !answer) reportChange(nameOf(probe), { works: probe.works }, { works: answer });
    probe.works = answer;
    fs.writeFileSync(fileOf(kind), probes.map((each) => `${JSON.stringify(each)}\n`).join(""));
  });
}
