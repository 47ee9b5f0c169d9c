// Runs the public Claude Code client against a mock Messages API on loopback and
// reports what it sent. Black box only: no account, no real key. Call isolate() first.
import fs from "node:fs";
import path from "node:path";
import { binaryOf } from "./clients.mjs";
import { runClient, stringsIn } from "./run-client.mjs";

const SUBAGENT_PROMPT = "probe-subagent-prompt";

/**
 * Starts the client in `root`/`cwd`, has it read each file of `read`, and launch `agent` if given.
 * `calls` are further tool calls, each `{ name, input }`, made after the reads.
 * `plugin` is a folder to load as a plugin.
 * `launch` has more `args` and `env` for the client, and a folder `etc` that it alone sees as /etc.
 * The client runs a project's hooks and MCP servers, so they are switched off unless `hooks` or `servers` is set.
 */
export async function observe(
  root,
  {
    cwd = ".",
    read = [],
    agent,
    plugin,
    calls: more = [],
    launch = {},
    hooks = false,
    servers = false,
    settings = {},
  } = {},
) {
  const binary = binaryOf("claude");
  const calls = read.map((file) => ({ name: "Read", input: { file_path: path.join(root, file) } }));
  calls.push(...more);
  if (agent)
    calls.push({ name: "Agent", input: { subagent_type: agent, description: "probe", prompt: SUBAGENT_PROMPT } });

  const requests = { main: [], subagent: [] };
  const answer = (request, body, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.end('{"input_tokens":1}');
    const sent = JSON.parse(body);
    const isSubagent = JSON.stringify(sent.messages[0]).includes(SUBAGENT_PROMPT);
    requests[isSubagent ? "subagent" : "main"].push(sent);
    reply(response, isSubagent ? undefined : calls[requests.main.length - 1], requests.main.length);
  };
  const prepare = (home, url) => {
    fs.mkdirSync(path.join(home, ".claude"));
    fs.writeFileSync(path.join(home, ".claude/settings.json"), JSON.stringify(settings));
    const args = ["-p", "hello", "--output-format", "stream-json", "--verbose"];
    if (!servers) args.push("--strict-mcp-config");
    if (plugin) args.push("--plugin-dir", path.join(root, plugin));
    if (!hooks) args.push("--settings", '{"disableAllHooks":true}');
    const withEtc = ["unshare", "-m", "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', launch.etc];
    const command = [...(launch.etc ? withEtc : []), binary, ...args, ...(launch.args ?? [])];
    return {
      command,
      env: {
        PATH: "/usr/bin:/bin",
        HOME: home,
        TMPDIR: home,
        CLAUDE_CODE_TMPDIR: home,
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "placeholder",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        ...launch.env,
      },
    };
  };
  const { stdout, stderr } = await runClient(path.join(root, cwd), answer, prepare);

  const init = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .find((event) => event.subtype === "init");
  if (!init || !requests.main.length) throw new Error(`the client sent nothing: ${stderr}`);
  const startup = instructionFiles(root, requests.main[0].messages);
  const all = instructionFiles(root, requests.main.at(-1).messages);
  const blocks = requests.main.at(-1).messages.flatMap((message) => message.content);
  const failed = new Set(blocks.filter((block) => block.is_error).map((block) => block.tool_use_id));
  return {
    version: init.claude_code_version,
    startup,
    onRead: all.slice(startup.length),
    agents: init.agents,
    commands: init.slash_commands,
    deniedReads: read.filter((_, index) => failed.has(`toolu_${index + 1}`)),
    subagentTools: requests.subagent[0]?.tools.map((tool) => tool.name) ?? null,
    requests,
    stderr,
  };
}

/** The instruction files in a conversation, in the order sent, each with the text the model gets. */
function instructionFiles(root, messages) {
  const strings = stringsIn(messages);
  const header = /^(?:[\w. ]+ context: )?Contents of (\/.+?|<.+?>)(?: \([^()]*(?:instructions|memory)[^()]*\))?:\n\n/gm;
  return strings.flatMap((string) => {
    const found = [...string.matchAll(header)];
    return found.map((match, index) => ({
      file: path.isAbsolute(match[1]) ? path.relative(root, match[1]) : match[1],
      text: string
        .slice(match.index + match[0].length, found[index + 1]?.index)
        .split("</system-reminder>")[0]
        .trim(),
    }));
  });
}

export function reply(response, call, turn) {
  response.setHeader("content-type", "text/event-stream");
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: 1, output_tokens: 1 };
  send("message_start", {
    message: { id: `msg_${turn}`, type: "message", role: "assistant", model: "mock", content: [], usage },
  });
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${turn}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "done" },
      ];
  send("content_block_start", { index: 0, content_block: block });
  send("content_block_delta", { index: 0, delta });
  send("content_block_stop", { index: 0 });
  send("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage });
  send("message_stop", {});
  response.end();
}
