import { serverFaultOf } from "../../src/agents/claude/settings/mcp.ts";
import { isServer, serversIn } from "../../src/agents/common/programs.ts";
import type { Placed } from "../../src/agents/claude/setup.ts";
import { documentAt } from "../../src/syntax/document-cache.ts";
import { fieldOf, fieldsOf, valueOf, type Data } from "../../src/syntax/data.ts";
import { jsonFaultOf, meantData } from "../../src/syntax/json-faults.ts";
import type { Project } from "../../src/context/project.ts";
import { moveServers } from "../../src/refactor/move-servers.ts";
import { childOf } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { jsonAt } from "../examples.ts";

const MISPLACED_FILE = /^\.claude\/\.?mcp([-_]?servers)?\.json$/i;

export default defineRule({
  id: "mcp-config",
  severity: "error",
  summary: "MCP servers are in the wrong file or under the wrong key, or one cannot start",
  explanation: `A project's servers are read from \`.mcp.json\`, under \`mcpServers\`: not from \`settings.json\` or
\`.claude/mcp.json\`, and not under \`servers\`. Claude Code skips an entry that has a \`url\` and no \`type\`, an unknown
\`type\`, or a number among its \`args\` or \`env\`, and cannot start one whose \`command\` holds its arguments too.

Not reported: a stray copy of a server that \`.mcp.json\` also has, a file that the instructions name, as for
\`--mcp-config\`, and Visual Studio's \`.mcp.json\` beside a solution. A plugin's file may leave out \`mcpServers\`.`,
  fix: {
    safety: "unsafe",
    summary: `Moves servers from the wrong file to \`.mcp.json\`, so that they start to run. There is no fix if either file is
personal or ignored by git, because an entry may hold a token.`,
  },
  examples: () => {
    const servers = { mcpServers: { db: { command: "db-mcp" } } };
    return { bad: jsonAt(".claude/settings.json", servers), good: jsonAt(".mcp.json", servers) };
  },
  *check(project) {
    const { setup, settings } = project;
    const inline = setup.plugins.flatMap(({ manifests }) => manifests.map(({ data }) => valueOf(data, "mcpServers")));
    for (const file of setup.mcpFiles) yield* inFile(project, file);
    for (const servers of inline) yield* entries(servers, settings.newer.keys, "This plugin's server");
    yield* misplaced(project);
  },
});

function* inFile({ snapshot, settings }: Project, { document, folder = "", inPlugin }: Placed): Iterable<Problem> {
  const data = meantData(document);
  const servers = valueOf(data, "mcpServers");
  if (!servers && snapshot.list(folder).some((name) => /\.slnx?$/.test(name))) return;
  const syntax = jsonFaultOf(document);
  if (syntax)
    yield {
      at: syntax.at,
      subject: "syntax",
      message: `No server of this file loads: ${syntax.reason}`,
      help: syntax.help,
    };
  const wrapper = servers ? undefined : fieldsOf(data).find((field) => !isServer(field) && holdsServers(field.value));
  const bare = servers ? undefined : fieldsOf(data).find(isServer);
  const stray = wrapper ?? (inPlugin ? undefined : bare);
  if (stray) {
    const help = wrapper
      ? `Write \`mcpServers\` in place of \`${excerpt(wrapper.key)}\`.`
      : 'Put the servers inside `"mcpServers": { … }`.';
    yield {
      at: stray.keySpan,
      subject: "key",
      message: "No server of this file loads: Claude Code reads only `mcpServers`",
      help,
    };
  } else if (servers?.kind === "list" && servers.items.length) {
    const at = fieldOf(data, "mcpServers")?.keySpan ?? servers.span;
    yield {
      at,
      subject: "key",
      message: "No server of this file loads: `mcpServers` must be an object, not a list",
      help: "Write an object with each server's name as a key.",
    };
  } else yield* entries(servers ?? (bare && data), settings.newer.keys, "The server");
}

function holdsServers(data: Data): boolean {
  return fieldsOf(data).some((field) => isServer(field) || fieldsOf(field.value).some(isServer));
}

function* entries(servers: Data | undefined, newerKeys: readonly string[], label: string): Iterable<Problem> {
  for (const server of serversIn(servers)) {
    const fault = serverFaultOf(server);
    if (!fault || fault.keys.some((key) => newerKeys.includes(key))) continue;
    const message = `${label} \`${excerpt(server.key)}\` ${fault.isInvalid ? "does not load" : "cannot start"}: ${fault.reason}`;
    yield { at: fault.at, subject: `${server.key} ${fault.path}`, message, help: fault.help };
  }
}

function* misplaced(project: Project): Iterable<Problem> {
  const { claude, setup } = project;
  const isNamed = (local: string): boolean => claude.documents.some(({ text }) => text.includes(local));
  const files = claude.candidates
    .filter(({ local }) => MISPLACED_FILE.test(local) && !isNamed(local))
    .map(({ path, folder }) => ({ document: documentAt(project, path), folder }))
    .filter(({ document }) => !setup.mcpFiles.some((file) => file.document === document));
  for (const { document, folder } of [...setup.settings, ...files]) {
    const field = document && fieldOf(meantData(document), "mcpServers");
    const read = documentAt(project, childOf(folder ?? "", ".mcp.json"));
    const lost = fieldsOf(field?.value).filter(
      (server) => isServer(server) && !(read && valueOf(valueOf(meantData(read), "mcpServers"), server.key)),
    );
    if (!document || !field || !lost.length) continue;
    yield {
      at: field.keySpan,
      subject: "place",
      amount: lost.length,
      message: "Claude Code does not read MCP servers from this file",
      help:
        folder === undefined
          ? "Add them with `claude mcp add --scope user`."
          : `Move them to ${childOf(folder, ".mcp.json")}, where they start to run.`,
      ...(folder !== undefined && moveServers(project, document, lost, folder)),
    };
  }
}
