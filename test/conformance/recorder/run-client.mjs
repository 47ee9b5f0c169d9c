// Runs a client in a temporary home against a mock of its API on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { removeFolder } from "../cases.mjs";

/**
 * `answer(request, body, response)` is the mock. `prepare(home, url)` fills the home, and returns the `command` with its
 * arguments and the client's whole `env`.
 */
export async function runClient(cwd, answer, prepare) {
  const server = http.createServer(async (request, response) => answer(request, await text(request), response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "client-home-"));
  const { command, env } = prepare(home, `http://127.0.0.1:${server.address().port}`);
  const client = spawn(command[0], command.slice(1), { cwd, env, stdio: ["ignore", "pipe", "pipe"], timeout: 60_000 });
  const [stdout, stderr] = await Promise.all([text(client.stdout), text(client.stderr), once(client, "close")]);
  server.close();
  await removeFolder(home);
  return { stdout, stderr };
}

/** Every string in what a client sent, in order. */
export function stringsIn(sent) {
  const strings = [];
  JSON.stringify(sent, (_, value) => (typeof value === "string" && strings.push(value), value));
  return strings;
}

/** Variables that send whatever else a client tries to reach to the mock, which answers none of it. */
export function onlyTo(url) {
  return { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1", npm_config_registry: url };
}
