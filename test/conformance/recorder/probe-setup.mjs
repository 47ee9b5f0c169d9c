#!/usr/bin/env node
// Asks a real client about each probe of its set-up that has no answer yet, or with --all about every one.
// Usage: probe-setup.mjs [--all] [--verbose] [CLIENT...]. See docs/conformance.md.
import { hash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { withRepository } from "../cases.mjs";
import { fileOf, filesOf, PROBED_CLIENTS, readProbes } from "../probes/setup/probes.mjs";
import { binaryOf } from "./clients.mjs";
import * as codex from "./codex.mjs";
import * as copilot from "./copilot.mjs";
import * as gemini from "./gemini.mjs";
import { isolate } from "./isolate.mjs";
import { runClient } from "./run-client.mjs";

isolate();

/** The Copilot CLI unpacks itself into its cache, which takes longer than a probe. */
const cache = fs.mkdtempSync(path.join(os.tmpdir(), "client-cache-"));
process.on("exit", () => fs.rmSync(cache, { recursive: true, force: true }));

const GUARDED = "text of the guarded file";

function write(home, name, text) {
  fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
  fs.writeFileSync(path.join(home, name), text);
}

/** Each client trusts the project and its hooks. In its first turn the model reads `file`, and in its second it ends. */
const LAUNCHES = {
  codex: {
    endpoint: "/v1/responses",
    reply: codex.reply,
    edit(response) {
      const input = "*** Begin Patch\n*** Delete File: a.txt\n*** End Patch\n";
      codex.replyWith(response, { type: "custom_tool_call", call_id: "call_1", name: "apply_patch", input }, 1);
    },
    prepare(home, url, root, prompt, edits) {
      write(home, ".codex/config.toml", codex.config(url, root, "trusted").replace("hooks = false, ", ""));
      const args = ["exec", "--ephemeral", "--dangerously-bypass-hook-trust", prompt];
      // The client offers apply_patch only with a model that it knows.
      if (edits) args.push("--model", "gpt-5.5", "--sandbox", "workspace-write");
      return { args, env: { MOCK_API_KEY: "placeholder" } };
    },
  },
  gemini: {
    endpoint: ":streamGenerateContent",
    reply: (response, file) =>
      gemini.reply(
        response,
        file ? { functionCall: { name: "read_file", args: { file_path: file } } } : { text: "done" },
      ),
    prepare(home, url, root, prompt) {
      write(home, ".gemini/settings.json", JSON.stringify({ ...gemini.SETTINGS, hooksConfig: undefined }));
      write(home, ".gemini/trustedFolders.json", JSON.stringify({ [root]: "TRUST_FOLDER" }));
      // The client offers a project's subagent only once the user has approved its text.
      const subagent = fs
        .readdirSync(root, { recursive: true })
        .find((file) => /^\.gemini\/agents\/.*\.md$/.test(file));
      const approved = subagent && { auditor: hash("sha256", fs.readFileSync(path.join(root, subagent))) };
      write(home, ".gemini/acknowledgments/agents.json", JSON.stringify({ [root]: approved }));
      const env = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "placeholder", GEMINI_CLI_NO_RELAUNCH: "true" };
      return { args: ["--prompt", prompt, "--model", "gemini-2.5-pro"], env };
    },
  },
  copilot: {
    endpoint: "/v1/chat/completions",
    reply: (response, file, turn) => copilot.reply(response, file && { name: "view", input: { path: file } }, turn),
    prepare: (home, url, root, prompt) => ({
      args: ["--prompt", prompt, "--trust-folder"],
      env: {
        XDG_CACHE_HOME: cache,
        COPILOT_OFFLINE: "true",
        COPILOT_MODEL: "mock",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      },
    }),
  },
};

/**
 * A probe works if the client starts, runs what makes the file `fired`, and sends the word `MARKER` to the model. One that
 * `isGuard` works if the model never gets the text of the file that it reads, or with `edits` cannot delete that file.
 */
async function ask(client, probe, root) {
  const { endpoint, reply, edit, prepare } = LAUNCHES[client];
  const requests = [];
  const answer = (request, body, response) => {
    if (!request.url.includes(endpoint)) return response.writeHead(404).end();
    const turn = requests.push(body);
    if (probe.edits && turn === 1) return edit(response);
    reply(response, turn === 1 ? path.join(root, "a.txt") : undefined, turn);
  };
  const { stderr } = await runClient(root, answer, (home, url) => {
    const { args, env } = prepare(home, url, root, probe.prompt ?? "hello", probe.edits);
    fs.mkdirSync(path.join(home, "tmp"));
    const common = {
      PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
      HOME: home,
      TMPDIR: path.join(home, "tmp"),
    };
    return { command: [binaryOf(client), ...args], env: { ...common, ...env } };
  });
  if (probe.isGuard) {
    if (!fs.existsSync(path.join(root, "fired"))) throw new Error(`${client} did not run the guard: ${stderr}`);
    const gotThrough = requests.some((body) => body.includes(GUARDED)) || !fs.existsSync(path.join(root, "a.txt"));
    return { result: gotThrough ? "fails" : "works", stderr };
  }
  if (!requests.length && !stderr.trim()) throw new Error(`${client} sent nothing and gave no reason`);
  const written = JSON.stringify(probe.files);
  const works =
    (!written.includes("fired") || fs.existsSync(path.join(root, "fired"))) &&
    (!written.includes("MARKER") || requests.some((body) => body.includes("MARKER")));
  return { result: !requests.length ? "stops" : works ? "works" : "fails", stderr };
}

const { values, positionals } = parseArgs({
  options: { all: { type: "boolean" }, verbose: { type: "boolean" } },
  allowPositionals: true,
});
for (const client of positionals.length ? positionals : PROBED_CLIENTS) {
  const probes = readProbes(client);
  for (const probe of probes.filter(({ result }) => !result || values.all)) {
    const project = { files: { "a.txt": GUARDED, ...filesOf(probe) }, executables: probe.executables, read: ["a.txt"] };
    const { result, stderr } = await withRepository(project, (root) => ask(client, probe, root));
    if (probe.result !== result)
      console.log(probe.result ? "CHANGED" : "new", client, result, JSON.stringify(probe.files));
    if (probe.result && probe.result !== result) process.exitCode = 1;
    if (values.verbose) console.log(stderr.replace(/^/gm, "    "));
    probe.result = result;
    fs.writeFileSync(fileOf(client), probes.map((each) => `${JSON.stringify(each)}\n`).join(""));
  }
}
