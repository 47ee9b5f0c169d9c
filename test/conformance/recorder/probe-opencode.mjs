#!/usr/bin/env node
// Asks the real OpenCode whether it accepts each set of files in probes/opencode.jsonl that has no answer yet, or with --all
// every one. One server answers for all of them, because the client is slow to start. See docs/conformance.md.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { removeFolder, withRepository } from "../cases.mjs";
import { fileOf, readProbes } from "../probes/kinds.mjs";
import { reportChange } from "./changes.mjs";
import { binaryOf } from "./clients.mjs";
import { isolate } from "./isolate.mjs";
import { environmentFor } from "./opencode.mjs";

isolate();
const mock = http.createServer((_, response) => response.writeHead(404).end());
await once(mock.listen(0, "127.0.0.1"), "listening");
const home = fs.mkdtempSync(path.join(os.tmpdir(), "client-home-"));
const env = environmentFor(home, `http://127.0.0.1:${mock.address().port}`);
const client = spawn(binaryOf("opencode"), ["serve", "--pure", "--hostname", "127.0.0.1"], { cwd: home, env });
client.stderr.resume();
try {
  let url;
  while (!url)
    url = /http:\S+/.exec(await once(client.stdout, "data", { signal: globalThis.AbortSignal.timeout(120_000) }))?.[0];
  const probes = readProbes("opencode");
  for (const probe of probes.filter((each) => each.works === undefined || process.argv.includes("--all"))) {
    const works = await withRepository({ files: probe.input }, async (root) => {
      const response = await globalThis.fetch(`${url}/config?directory=${encodeURIComponent(root)}`);
      const body = await response.text();
      if (!response.ok && !body.includes("Config")) throw new Error(`the client failed for another reason: ${body}`);
      return response.ok;
    });
    if (probe.works === !works)
      reportChange(`opencode ${JSON.stringify(probe.input)}`, { works: probe.works }, { works });
    probe.works = works;
    fs.writeFileSync(fileOf("opencode"), probes.map((each) => `${JSON.stringify(each)}\n`).join(""));
  }
} finally {
  client.kill();
  await once(client, "close");
  mock.close();
  await removeFolder(home);
}
