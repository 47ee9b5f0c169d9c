// Runs the public Copilot CLI against a mock Chat Completions API on loopback and reports what it sent.
// No account, no real key. Call isolate() first, so there is no outside network.
import path from "node:path";
import { binaryOf } from "./clients.mjs";
import { runClient, stringsIn } from "./run-client.mjs";

/**
 * Starts the client in `root`/`cwd`, a trusted folder unless `trust` says otherwise, and has it view each file of `read`.
 * `calls` are further tool calls, each `{ name, input }`. `launch` has more `args` and `env` for the client.
 */
export async function observe(root, { cwd = ".", read = [], calls: more = [], trust = "trusted", launch = {} } = {}) {
  const binary = binaryOf("copilot");
  const calls = [...read.map((file) => ({ name: "view", input: { path: path.join(root, file) } })), ...more];
  const requests = [];
  let version;
  const answer = (request, body, response) => {
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    version = /Version number: ([^<]+)/.exec(stringsIn(JSON.parse(body)).join("\n"))?.[1] ?? version;
    reply(response, calls[requests.push(JSON.parse(body)) - 1], requests.length);
  };
  const prepare = (home, url) => ({
    command: [binary, "--prompt", "hello", ...(trust === "trusted" ? ["--trust-folder"] : []), ...(launch.args ?? [])],
    env: {
      PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
      HOME: home,
      TMPDIR: home,
      COPILOT_OFFLINE: "true",
      COPILOT_MODEL: "mock",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      ...launch.env,
    },
  });
  const { stdout, stderr } = await runClient(path.join(root, cwd), answer, prepare);
  if (!requests.length) throw new Error(`the client sent nothing: ${stderr}`);
  const [first, last] = [requests[0].messages, requests.at(-1).messages];
  return {
    version,
    startup: markedFiles(first),
    onRead: markedFiles(last.slice(first.length)),
    requests,
    stdout,
    stderr,
  };
}

/** The client names few of the files that it sends, so each is known by its `text of PATH` line: a link shows as its target. */
export function markedFiles(messages) {
  const text = stringsIn(messages).join("\n");
  return Array.from(text.matchAll(/\btext of (\S+\.\w+)$/gm), ([, file]) => ({ file }));
}

export function reply(response, call, turn) {
  response.setHeader("content-type", "text/event-stream");
  const send = (delta, finish_reason = null) =>
    response.write(
      `data: ${JSON.stringify({ id: `chat_${turn}`, object: "chat.completion.chunk", model: "mock", choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
    );
  const tool = call && { name: call.name, arguments: JSON.stringify(call.input) };
  send({
    role: "assistant",
    ...(tool
      ? { tool_calls: [{ index: 0, id: `call_${turn}`, type: "function", function: tool }] }
      : { content: "done" }),
  });
  send({}, tool ? "tool_calls" : "stop");
  response.end("data: [DONE]\n\n");
}
