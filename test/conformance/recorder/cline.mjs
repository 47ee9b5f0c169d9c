// Runs the public Cline CLI against a mock Chat Completions API on loopback and reports what it sent.
// No account, no real key. Call isolate() first, so there is no outside network.
import fs from "node:fs";
import path from "node:path";
import { binaryOf } from "./clients.mjs";
import { reply } from "./copilot.mjs";
import { onlyTo, runClient, stringsIn } from "./run-client.mjs";

/** Starts the client in `root`/`cwd` and has it read each file of `read`. */
export async function observe(root, { cwd = ".", read = [] } = {}) {
  const binary = binaryOf("cline");
  const turns = read.map((file) => ({ name: "read_files", input: { files: [{ path: path.join(root, file) }] } }));
  const requests = [];
  const answer = (request, body, response) => {
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    reply(response, turns[requests.push(JSON.parse(body)) - 1], requests.length);
  };
  const prepare = (home, url) => {
    const folder = path.join(home, ".cline/data/settings");
    const provider = "openai-compatible";
    const settings = { provider, apiKey: "placeholder", model: "mock", baseUrl: `${url}/v1` };
    const providers = { [provider]: { settings, updatedAt: new Date(0).toISOString(), tokenSource: "manual" } };
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      path.join(folder, "providers.json"),
      JSON.stringify({ version: 1, lastUsedProvider: provider, providers }),
    );
    fs.writeFileSync(path.join(folder, "global-settings.json"), JSON.stringify({ telemetryOptOut: true }));
    // Act mode is the one that people work in. The local backend starts no daemon.
    return {
      command: [binary, "--act", "--provider", provider, "say hello"],
      env: {
        PATH: "/usr/bin:/bin",
        HOME: home,
        TMPDIR: home,
        ...onlyTo(url),
        CLINE_API_BASE_URL: url,
        CLINE_NO_AUTO_UPDATE: "1",
        CLINE_TELEMETRY_DISABLED: "1",
        CLINE_SESSION_BACKEND_MODE: "local",
      },
    };
  };
  const { stderr } = await runClient(path.join(root, cwd), answer, prepare);
  if (requests.length !== read.length + 1) throw new Error(`the client sent or read nothing: ${stderr}`);

  const [startup, all] = [requests[0], requests.at(-1)].map(({ messages }) => rulesIn(stringsIn(messages)));
  const offer = requests[0].tools.find((tool) => tool.function.name === "skills")?.function.description ?? "";
  const names = /Available skills: (.+)\.$/.exec(offer)?.[1].split(", ") ?? [];
  // Skills are offered by name alone, so each skill in a case has a folder of its own name.
  const skills = fs
    .readdirSync(root, { recursive: true })
    .filter((file) => names.some((name) => file.endsWith(`skills/${name}/SKILL.md`)));
  return {
    version: JSON.parse(fs.readFileSync(path.join(binary, "../../package.json"), "utf8")).version,
    startup,
    onRead: all.slice(startup.length),
    skills: skills.sort(),
    requests,
    stderr,
  };
}

/** Each rule follows a heading with its name but not its path, so it is known by its `text of PATH` line. */
function rulesIn(strings) {
  return strings
    .flatMap((text) => text.split(/^## .+\n/m))
    .flatMap((text) => {
      const file = /\btext of (\S+)/.exec(text)?.[1];
      return file ? [{ file, text }] : [];
    });
}
