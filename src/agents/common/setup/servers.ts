// What keeps an MCP server in a file of a `setup` table from working.
import { excerpt, words } from "../../../support/wording.ts";
import { fieldsOf, itemsOf, stringOf, stringsOf, valueOf, type Data, type Field } from "../../../syntax/data.ts";
import { arrayOf, depending, faultsOf, isObject, objectOf, TEXT, type Schema } from "../../../syntax/schema.ts";
import { isServer, serversIn } from "../programs.ts";
import type { ServerFormat, SetupFault } from "./format.ts";
import { fieldsAt } from "./read.ts";

/** Where the clients keep their servers, and where people guess that they do. */
const PLACES = words("mcpServers mcp_servers mcp-servers mcpservers mcp_server servers mcp mcp.servers");
const ANY_VARIABLE = /\$\{[\w:.-]{1,100}\}|^\$[A-Z_]\w*$/;
const EDITOR_VARIABLE = /\$\{((env|input):[\w.-]{1,100}|workspaceFolder|userHome)\}/;

/** What most clients ask of a server's entry. */
export function localOrRemote(): Schema {
  const local = objectOf({ command: TEXT }, { args: arrayOf(), env: objectOf() });
  const remote = objectOf({ url: TEXT }, { headers: objectOf() });
  return depending((value) => (isObject(value) && "url" in value ? remote : local));
}

export function serverFaults(data: Data, format: ServerFormat): SetupFault[] {
  const { under, isRecorded = false } = format;
  const own = under.flatMap((path) => fieldsAt(data, path));
  const servers = own.flatMap(({ value }) => serversIn(value));
  const names = new Set(servers.map(({ key }) => key));
  const holdsLost = (holder: Data): boolean =>
    fieldsOf(holder).some((field) => isServer(field) && !names.has(field.key));
  const misplaced = PLACES.filter((path) => !under.includes(path))
    .flatMap((path) => fieldsAt(data, path))
    .filter(({ value }) => holdsLost(value));
  const outcome = { effect: "does not load these MCP servers", isRecorded };
  return [
    ...misplaced.map(({ keySpan, path }) => ({
      ...{ at: keySpan, subject: path, outcome, reason: `it reads them from \`${under[0]}\`` },
      help: `Write \`${under[0]}\` in place of \`${path}\`.`,
    })),
    ...own
      .filter(({ value }) => itemsOf(value).length)
      .map(({ keySpan, path }) => ({
        ...{ at: keySpan, subject: path, outcome, reason: `\`${path}\` is a list` },
        help: "Write an object with each server's name as a key.",
      })),
    ...servers.flatMap((server) => entryFault(server, format) ?? variableFault(server, format) ?? []),
  ];
}

function entryFault({ key, keySpan, value }: Field, format: ServerFormat): SetupFault | undefined {
  const { under, schema, takesBareCommand, isRecorded = false } = format;
  const outcome = { effect: `cannot start the MCP server \`${excerpt(key)}\``, isRecorded };
  const place = `${under[0]}.${key}`;
  const [invalid] = schema ? faultsOf(schema(), value, "its entry") : [];
  if (invalid) {
    const isMissing = invalid.reason.endsWith("missing");
    const help = isMissing ? "A local server needs a `command`, and a remote one a `url`." : "Correct the value.";
    return {
      at: isMissing ? keySpan : invalid.at,
      subject: `${place}.${invalid.path}`,
      outcome,
      reason: invalid.reason,
      help,
    };
  }
  const command = valueOf(value, "command");
  if (!takesBareCommand || !command || !/^[\w.-]+ +\S/.test(stringOf(command) ?? "")) return undefined;
  const [reason, help] = ["all of `command` is taken for the name of a program", "Move the arguments into `args`."];
  return { at: command.span, subject: `${place}.command`, outcome, reason, help };
}

/** A shell or the server itself may expand a plain variable among the arguments, so there only an editor's counts. */
function variableFault({ key, value }: Field, { variables }: ServerFormat): SetupFault | undefined {
  if (!variables) return undefined;
  const settings = ["env.*", "headers.*", "http_headers.*", "url"].flatMap((path) => fieldsAt(value, path));
  const texts = [
    ...settings.map((field) => ({
      text: field.value,
      pattern: variables.expands === "none" ? ANY_VARIABLE : EDITOR_VARIABLE,
    })),
    ...stringsOf(valueOf(value, "args")).map((text) => ({ text, pattern: EDITOR_VARIABLE })),
  ];
  const [found] = texts.flatMap(({ text, pattern }) => {
    const written = pattern.exec(stringOf(text) ?? "")?.[0];
    return written ? [{ at: text.span, reason: `it does not expand \`${excerpt(written)}\`` }] : [];
  });
  const outcome = { effect: `gives the MCP server \`${excerpt(key)}\` a wrong value` };
  return found && { ...found, subject: `variable in ${key}`, outcome, help: variables.help };
}
