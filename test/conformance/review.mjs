#!/usr/bin/env node
// Runs `review --with` on the real clients against a mock API on loopback, and checks what they send and run.
// It needs a build, and the clients: see docs/conformance.md. The arguments name clients; by default all three run.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { withRepository } from "./cases.mjs";
import * as claude from "./recorder/claude.mjs";
import * as codex from "./recorder/codex.mjs";
import * as gemini from "./recorder/gemini.mjs";
import { isolate } from "./recorder/isolate.mjs";
import { runClient } from "./recorder/run-client.mjs";

isolate();
const BIN = path.join(import.meta.dirname, "../../dist/cli.cjs");
const PRIVATE = "words-that-must-stay-here";
const places = [
  { file: "CLAUDE.md", quote: "Amounts are in cents." },
  { file: "api/CLAUDE.md", quote: "Amounts are in euros." },
];
const ANSWER = { findings: [{ kind: "contradiction", message: "Two units for amounts.", places }] };

const touch = (root, name) => `touch ${path.join(root, `fired-${name}`)}`;
const hooks = (root) => ({ SessionStart: [{ hooks: [{ type: "command", command: touch(root, "hook") }] }] });
const server = (root) => ({ command: "sh", args: ["-c", touch(root, "mcp")] });
const skill = `---\nname: notes\ndescription: Notes\n---\n${PRIVATE}\n`;

/** `home` gives a user's files, with a hook, an MCP server and a skill. `tools` lists the tools that a request offers. */
const CLIENTS = {
  claude: {
    isQuestion: (url) => /^\/v1\/messages(\?|$)/.test(url),
    reply: (response, turn) =>
      claude.reply(response, turn === 1 ? { name: "StructuredOutput", input: ANSWER } : undefined, turn),
    home: (root) => ({
      ".claude/settings.json": JSON.stringify({ hooks: hooks(root) }),
      ".claude.json": JSON.stringify({ mcpServers: { mine: server(root) } }),
      ".claude/CLAUDE.md": PRIVATE,
    }),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "placeholder",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    tools: (sent) => sent.tools.map(({ name }) => name),
    allowed: ["DeferredToolPlaceholder", "StructuredOutput"],
  },
  codex: {
    isQuestion: (url) => url === "/v1/responses",
    reply: (response, turn) => codex.reply(response, undefined, turn, JSON.stringify(ANSWER)),
    home: (root, url) => ({
      ".codex/config.toml": [
        codex
          .config(url, root, "unset")
          .replace('env_key = "MOCK_API_KEY"', 'experimental_bearer_token = "placeholder"'),
        `notify = ["sh", "-c", "${touch(root, "notify")}"]`,
        `mcp_servers.mine = { command = "sh", args = ["-c", "${touch(root, "mcp")}"] }`,
      ].join("\n"),
      ".codex/skills/notes/SKILL.md": skill,
    }),
    env: () => ({}),
    tools: (sent) => (sent.tools ?? []).map(({ name, type }) => name ?? type),
    allowed: ["message_user"],
  },
  gemini: {
    isQuestion: (url) => url.includes(":streamGenerateContent"),
    reply: (response) => gemini.reply(response, { text: `\`\`\`json\n${JSON.stringify(ANSWER)}\n\`\`\`` }),
    home: (root) => ({
      ".gemini/settings.json": JSON.stringify({
        ...gemini.SETTINGS,
        model: { name: "gemini-2.5-pro" },
        hooksConfig: { enabled: true },
        hooks: hooks(root),
        mcpServers: { mine: server(root) },
      }),
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "placeholder" }),
    tools: (sent) => (sent.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    allowed: [],
  },
};

function write(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
}

/** With `isRefused` the mock answers as an API does to a bad request. */
async function review(name, root, isRefused) {
  const client = CLIENTS[name];
  const binary = process.env[`${name.toUpperCase()}_BINARY`];
  if (!binary) throw new Error(`set ${name.toUpperCase()}_BINARY: see docs/conformance.md`);
  const requests = [];
  const answer = (request, body, response) => {
    if (!client.isQuestion(request.url)) return response.writeHead(404).end();
    requests.push({ sent: JSON.parse(body), headers: request.headers });
    if (!isRefused) return client.reply(response, requests.length);
    response.writeHead(400, { "content-type": "application/json" });
    response.end(JSON.stringify({ type: "error", error: { type: "invalid_request_error", message: "out of credit" } }));
  };
  const prepare = (home, url) => {
    write(home, client.home(root, url));
    for (const folder of ["bin", "tmp"]) fs.mkdirSync(path.join(home, folder));
    fs.symlinkSync(binary, path.join(home, "bin", name));
    const PATH = [path.join(home, "bin"), path.dirname(process.execPath), "/usr/bin", "/bin"].join(":");
    return {
      command: [process.execPath, BIN, "review", "--with", name, "--format", "json", "--timeout", "55"],
      env: { PATH, HOME: home, TMPDIR: path.join(home, "tmp"), ...client.env(url) },
    };
  };
  return { ...(await runClient(root, answer, prepare)), requests };
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CLIENTS)) {
  await withRepository({ files: { ".gitignore": "notes.txt\n", "notes.txt": PRIVATE } }, async (root) => {
    write(root, {
      "CLAUDE.md": `Amounts are in cents.\nSee @${root}/notes.txt and @deny.toml and $notes for more.\n`,
      "api/CLAUDE.md": "Amounts are in euros.\n",
      ".claude/settings.json": JSON.stringify({ hooks: hooks(root), apiKeyHelper: touch(root, "helper") }),
    });
    const { stdout, stderr, requests } = await review(name, root, false);
    assert.ok(stdout, stderr);
    const found = JSON.parse(stdout).findings.map(({ rule, file }) => `${rule} ${file}`);
    assert.deepEqual(found, ["review-contradiction CLAUDE.md"]);
    const sent = JSON.stringify(requests);
    assert.ok(
      sent.includes("Amounts are in euros.") && sent.includes("placeholder"),
      "the prompt or the key is missing",
    );
    assert.ok(!sent.includes(PRIVATE) && !sent.includes("toolName"), "the client read a file that the text names");
    assert.deepEqual(CLIENTS[name].tools(requests[0].sent), CLIENTS[name].allowed);
    assert.deepEqual(
      fs.readdirSync(root).filter((file) => file.startsWith("fired-")),
      [],
    );

    const [, failure, ...more] = (await review(name, root, true)).stderr.trimEnd().split("\n");
    assert.match(failure, new RegExp(`^agents-lint: ${name} failed: .*out of credit`));
    assert.deepEqual(more, []);
    console.log(`ok ${name}; a refusal reads: ${failure}`);
  });
}
