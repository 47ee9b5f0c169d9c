// The hooks and MCP servers that a client starts or calls, as powers.
import {
  canonical,
  fieldsOf,
  itemsOf,
  lastFieldsOf,
  stringOf,
  stringsOf,
  valueOf,
  type Data,
  type Field,
} from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import type { ShellLine } from "../../syntax/shell.ts";
import { startOf } from "../../syntax/span.ts";
import type { Power } from "./powers.ts";

/** What the clients call a remote server's address, and the headers that go there. */
const URL_KEYS = ["url", "httpUrl", "serverUrl"];
const HEADER_KEYS = ["headers", "http_headers"];
/** These keys are in a power's value, or change nothing that it may do. */
const NOT_DETAILS = /^(type|args|url|httpUrl|serverUrl|prompt|statusMessage|description|comment|[_$/#].*)$/;
/** A failing exit, or a word of a decision. Code without either only watches. */
const MAY_BLOCK =
  /\bexit(Code)?\b[ (=]{0,4}[^0\s();]|\breturn 2\b|\b(deny|block|ask)\b|\b(exec|source|import) \W?[.$]/i;
const ONLY_WATCHES = /^(echo|printf|true|:|exit|touch|cat|tee|date|logger|mkdir|cd|jq)$/;

export function isServer({ value }: Field): boolean {
  return ["command", ...URL_KEYS].some((key) => valueOf(value, key));
}

/** Keys such as `_comment` hold notes, and are not servers. */
export function serversIn(servers: Data | undefined): Field[] {
  return fieldsOf(servers).filter((field) => isServer(field) || !/^[_$/#]|^comment/.test(field.key));
}

export function scriptPower({ path, text }: Document): Power {
  const command = /^#!.*\b(ba|z|da)?sh\b/.test(text) || /\.(ba|z)?sh$/.test(path) ? text : undefined;
  // Git may check a file out with other line ends.
  return { kind: "script", name: path, at: startOf(path), details: { text: text.replaceAll("\r\n", "\n") }, command };
}

/** `servers` is an object with a key for each server, or in front matter a list of such objects. */
export function serverPowers(servers: Data | undefined): Power[] {
  return [servers, ...itemsOf(servers)]
    .flatMap((data) => [...new Map(serversIn(data).map((field) => [field.key, field])).values()])
    .filter(({ value }) => value.kind === "map")
    .map(({ key, keySpan, value }) => ({ kind: "mcp-server", name: key, at: keySpan, ...programOf(value) }));
}

/** A hook and an MCP server have the same fields for what they run or call. The command may be a list of words. */
export function programOf(
  data: Data,
  commandKey = "command",
): Pick<Power, "value" | "details" | "command" | "request"> {
  const text = (key: string): string | undefined => stringOf(valueOf(data, key));
  const [program, ...rest] = stringsOf(valueOf(data, commandKey));
  const args = [...rest, ...stringsOf(valueOf(data, "args"))].map(({ value }) =>
    /^[\w@%+=:,./${}~-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`,
  );
  const command = program && [program.value.trim(), ...args].join(" ");
  const url = URL_KEYS.map(text).find((each) => each !== undefined);
  const details = lastFieldsOf(data)
    .filter(({ key }) => key !== commandKey && !NOT_DETAILS.test(key))
    .flatMap(({ key, value }): [string, string][] =>
      value.kind === "map"
        ? lastFieldsOf(value).map((inner) => [`${key}.${inner.key}`, canonical(inner.value)])
        : [[key, canonical(value)]],
    );
  const headers = HEADER_KEYS.flatMap((key) => lastFieldsOf(valueOf(data, key))).map(
    ({ key, value }) => [key, canonical(value)] as const,
  );
  return {
    value: command ?? url ?? text("prompt") ?? text("tool"),
    details: Object.fromEntries(details),
    command,
    request: url === undefined ? undefined : { url, headers: Object.fromEntries(headers) },
  };
}

/** The tools that a hook's matcher names, or `*` for all. */
export function matchersOf(matcher = ""): string[] {
  const names = /[([]/.test(matcher) ? [matcher] : matcher.split(/[|,]/).map((name) => name.trim());
  return /^(\.?\*)?$/.test(matcher) ? ["*"] : [...new Set(names)];
}

/** False only where we can see all that a hook runs, and nothing in it could refuse. */
export function mayBlock(
  command: string | undefined,
  line: ShellLine | undefined,
  scripts: readonly Document[],
): boolean {
  if (command === undefined || !line) return true;
  const others = line.commands.filter(([program = ""]) => !ONLY_WATCHES.test(program));
  return (
    others.length > scripts.length || [command, ...scripts.map(({ text }) => text)].some((text) => MAY_BLOCK.test(text))
  );
}
