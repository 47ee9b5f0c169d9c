// The hooks and MCP servers that the client starts or calls.
import { isTrue, itemsOf, stringOf, stringsOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { startOf } from "../../../syntax/span.ts";
import type { Power } from "../../common/powers.ts";
import { serversIn } from "../settings/mcp.ts";
import type { PlacedHook } from "../setup.ts";
import { GUARD_EVENTS, HOOK_EVENTS } from "../tables.ts";
import { canonical, lastFieldsOf } from "./settings.ts";

/** These keys are in a power's value, or change nothing that it may do. */
const NOT_DETAILS = /^(type|command|args|url|prompt|statusMessage|description|[_$/#].*)$/;
/** A failing exit, or a word of a decision. Code without either only watches. */
const MAY_BLOCK =
  /\bexit(Code)?\b[ (=]{0,4}[^0\s();]|\breturn 2\b|\b(deny|block|ask)\b|\b(exec|source|import) \W?[.$]/i;
const ONLY_WATCHES = /^(echo|printf|true|:|exit|touch|cat|tee|date|logger|mkdir|cd|jq)$/;

/** One power for each tool that the hook is for. `scripts` are those of its scripts that the project has. */
export function hookPowers(hook: PlacedHook, scripts: readonly Document[]): Power[] {
  const { event, group, handler } = hook;
  const program = programOf(handler);
  const isKnown = HOOK_EVENTS.includes(event.key);
  return matchersOf(stringOf(valueOf(group, "matcher"))).map((matcher): Power => ({
    ...{ kind: "hook", name: event.key, at: (valueOf(handler, "command") ?? handler).span, ...program },
    matcher,
    restricts: GUARD_EVENTS.includes(event.key) && mayBlock(hook, program.command, scripts),
    ignored: isKnown ? undefined : "Claude Code has no such event",
  }));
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

/** A hook and an MCP server have the same fields for what they run or call. */
function programOf(data: Data): Pick<Power, "value" | "details" | "command" | "request"> {
  const text = (key: string): string | undefined => stringOf(valueOf(data, key));
  const args = stringsOf(valueOf(data, "args")).map(({ value }) =>
    /^[\w@%+=:,./${}~-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`,
  );
  const command = text("command") === undefined ? undefined : [text("command")?.trim(), ...args].join(" ");
  const url = text("url");
  const details = lastFieldsOf(data)
    .filter(({ key }) => !NOT_DETAILS.test(key))
    .flatMap(({ key, value }): [string, string][] =>
      value.kind === "map"
        ? lastFieldsOf(value).map((inner) => [`${key}.${inner.key}`, canonical(inner.value)])
        : [[key, canonical(value)]],
    );
  const headers = lastFieldsOf(valueOf(data, "headers")).map(({ key, value }) => [key, canonical(value)] as const);
  return {
    value: command ?? url ?? text("prompt") ?? text("tool"),
    details: Object.fromEntries(details),
    command,
    request: url === undefined ? undefined : { url, headers: Object.fromEntries(headers) },
  };
}

function matchersOf(matcher = ""): string[] {
  const names = /[([]/.test(matcher) ? [matcher] : matcher.split(/[|,]/).map((name) => name.trim());
  return /^(\.?\*)?$/.test(matcher) ? ["*"] : [...new Set(names)];
}

/** False only where we can see all that the hook runs, and nothing in it could refuse. */
function mayBlock({ handler, line }: PlacedHook, command: string | undefined, scripts: readonly Document[]): boolean {
  if (isTrue(valueOf(handler, "async"))) return false;
  if (command === undefined || !line) return true;
  const others = line.commands.filter(([program = ""]) => !ONLY_WATCHES.test(program));
  return (
    others.length > scripts.length || [command, ...scripts.map(({ text }) => text)].some((text) => MAY_BLOCK.test(text))
  );
}
