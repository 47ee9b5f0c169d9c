// Runs the public OpenCode client against a mock Chat Completions API on loopback and reports what it sent.
// No account, no real key. Call isolate() first, so there is no outside network.
import fs from "node:fs";
import path from "node:path";
import { binaryOf } from "./clients.mjs";
import { reply } from "./copilot.mjs";
import { onlyTo, runClient, stringsIn } from "./run-client.mjs";

const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];
const BUILT_IN_SUBAGENTS = ["explore", "general"];

/** Starts the client in `root`/`cwd`, and has it read each file of `read` and then make the tool `calls`. */
export async function observe(root, { cwd = ".", read = [], calls = [] } = {}) {
  const binary = binaryOf("opencode");
  const turns = [...read.map((file) => ({ name: "read", input: { filePath: path.join(root, file) } })), ...calls];
  const requests = [];
  let version;
  const answer = (request, body, response) => {
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    version = /\/(\S+)/.exec(request.headers["user-agent"])[1];
    reply(response, turns[requests.push(JSON.parse(body)) - 1], requests.length);
  };
  // A given title saves the request that would make one up. `--pure` keeps a project's plugins from running.
  const prepare = (home, url) => ({
    command: [binary, "run", "--pure", "--model", "mock/mock", "--title", "case", "hello"],
    env: environmentFor(home, url),
  });
  const { stderr } = await runClient(path.join(root, cwd), answer, prepare);
  if (!requests.length && stderr.includes(root)) return { startup: [], onRead: [], refusesToStart: true, stderr };
  if (!requests.length) throw new Error(`the client sent nothing: ${stderr}`);

  const { messages, tools } = requests.at(-1);
  const textOf = (role) => stringsIn(messages.filter((each) => each.role === role).map(({ content }) => content));
  const system = textOf("system").join("\n");
  const results = textOf("tool");
  const listed = [...system.matchAll(/<location>(?:file:\/\/)?(.+?)<\/location>/g)].map(([, file]) => file);
  const task = tools.find((tool) => tool.function.name === "task")?.function.description ?? "";
  return {
    version,
    startup: instructionFiles(root, system),
    onRead: results.flatMap((result) => instructionFiles(root, result)),
    skills: listed.flatMap((file) => (file.startsWith(root) ? path.relative(root, file) : [])).sort(),
    agents: [...(task.split("Available agent types")[1] ?? "").matchAll(/^- (.+?): /gm)]
      .map(([, name]) => name)
      .filter((name) => !BUILT_IN_SUBAGENTS.includes(name)),
    requests,
    stderr,
  };
}

/** Fills an empty home, and returns the client's whole environment. */
export function environmentFor(home, url) {
  const options = { baseURL: `${url}/v1`, apiKey: "placeholder" };
  const provider = { mock: { npm: "@ai-sdk/openai-compatible", options, models: { mock: {} } } };
  const folder = path.join(home, ".config/opencode");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(
    path.join(folder, "opencode.json"),
    JSON.stringify({ provider, share: "disabled", snapshot: false }),
  );
  return {
    PATH: "/usr/bin:/bin",
    HOME: home,
    TMPDIR: home,
    ...onlyTo(url),
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
  };
}

/** Each file follows a line that names it. Its text is what the prompt and the file on disk have in common from there. */
function instructionFiles(root, prompt) {
  return [...prompt.matchAll(/^Instructions from: (.+)\n/gm)].map(({ 0: line, 1: file, index }) => {
    const content = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    const sent = prompt.slice(index + line.length).replace(/^\uFEFF/, "");
    if (!sent.startsWith(content)) throw new Error(`${file} was not sent as it is written`);
    return { file: path.relative(root, file), text: content };
  });
}
