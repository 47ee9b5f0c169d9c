// The keys of settings.json that grant or restrict, besides hooks.
import { canonical, lastFieldsOf, scalarOf, stringOf, stringsOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { Power } from "../../common/powers.ts";
import { ruleFaultOf } from "../settings/permission-faults.ts";
import { PERMISSION_LISTS } from "../settings/schema.ts";
import { accessOf } from "./access.ts";

type Meaning = Pick<Power, "effect" | "risk" | "restricts">;

/** A setting is a power when it has the value given here. Where that is undefined, each item of its list is a power. */
const SETTINGS: readonly [path: string, value: unknown, Meaning][] = [
  ["disableAllHooks", true, { effect: "switches every hook off, guards included", risk: "always" }],
  ["enableAllProjectMcpServers", true, { effect: "starts every server in .mcp.json without asking" }],
  ["enabledMcpjsonServers", undefined, { effect: "starts this MCP server without asking" }],
  ["disabledMcpjsonServers", undefined, { effect: "keeps this MCP server off", restricts: true }],
  ["disableSkillShellExecution", true, { effect: "keeps skills from running commands", restricts: true }],
  ["permissions.disableBypassPermissionsMode", "disable", { effect: "forbids skipping prompts", restricts: true }],
  ["permissions.disableAutoMode", "disable", { effect: "forbids auto mode", restricts: true }],
  ["disableAutoMode", "disable", { effect: "forbids auto mode", restricts: true }],
  ["permissions.blockReadsOutsideWorkingDirectories", true, { effect: "keeps reads in the project", restricts: true }],
  ["permissions.blockWritesOutsideWorkingDirectories", true, { effect: "keeps edits in the project", restricts: true }],
  ["allowedHttpHookUrls", undefined, { effect: "lets hooks post to this address" }],
  ["httpHookAllowedEnvVars", undefined, { effect: "lets hooks send this variable" }],
  ["sandbox.enabled", true, { effect: "runs commands in a sandbox", restricts: true }],
  ["sandbox.allowUnsandboxedCommands", false, { effect: "keeps every command in the sandbox", restricts: true }],
  ["sandbox.autoAllowBashIfSandboxed", false, { effect: "asks before a sandboxed command", restricts: true }],
  ["sandbox.excludedCommands", undefined, { effect: "runs this command outside the sandbox" }],
  ["sandbox.network.allowedDomains", undefined, { effect: "lets commands reach this domain" }],
  ["sandbox.network.deniedDomains", undefined, { effect: "keeps commands from this domain", restricts: true }],
  ["sandbox.network.allowUnixSockets", undefined, { effect: "lets commands use this socket" }],
  ["sandbox.network.allowAllUnixSockets", true, { effect: "lets commands use every socket" }],
  ["sandbox.filesystem.disabled", true, { effect: "lets sandboxed commands use every file", risk: "if-new" }],
  ["sandbox.filesystem.allowRead", undefined, { effect: "lets commands read here" }],
  ["sandbox.filesystem.allowWrite", undefined, { effect: "lets commands write here" }],
  ["sandbox.filesystem.denyRead", undefined, { effect: "keeps commands from reading here", restricts: true }],
  ["sandbox.filesystem.denyWrite", undefined, { effect: "keeps commands from writing here", restricts: true }],
];

/** The client runs the value of each as a command. */
const COMMAND_KEYS = `apiKeyHelper customHeadersHelper proxyAuthHelper otelHeadersHelper awsCredentialExport
  awsAuthRefresh gcpAuthRefresh processWrapper statusLine.command fileSuggestion.command`;

const MODES = new Map<string, Meaning>([
  ["acceptEdits", { effect: "accepts edits without asking" }],
  ["auto", { effect: "lets a model approve actions in place of the user" }],
  ["bypassPermissions", { effect: "asks to skip every permission prompt", risk: "if-new" }],
]);

export function settingsPowers(data: Data | undefined): Power[] {
  const at = (path: string): Data | undefined => path.split(".").reduce(valueOf, data);
  const switches = SETTINGS.flatMap(([name, wanted, meaning]) => {
    const found = at(name);
    const values = wanted === undefined ? stringsOf(found) : found && scalarOf(found) === wanted ? [found] : [];
    return values.map((item): Power => ({
      kind: "setting",
      name,
      value: String(scalarOf(item)),
      at: item.span,
      ...meaning,
    }));
  });
  const commands = COMMAND_KEYS.split(/\s+/).flatMap((name) =>
    stringsOf(at(name)).map(({ value, span }): Power => ({
      ...{ kind: "setting", name, value, at: span },
      ...{ command: value, effect: "runs this command without asking" },
    })),
  );
  const folders = stringsOf(at("permissions.additionalDirectories")).map(({ value, span }): Power => ({
    ...{ kind: "setting", name: "permissions.additionalDirectories", value, at: span },
    access: { action: "read", target: `${value.replace(/\/+$/, "")}/**` },
    effect: "lets the agent work in this folder",
  }));
  const modes = modePowers("permissions.defaultMode", at("permissions.defaultMode")).map((mode) =>
    mode.value === "acceptEdits" ? mode : { ...mode, ignored: "Claude Code ignores this mode in a project's settings" },
  );
  return [
    ...PERMISSION_LISTS.flatMap((kind) =>
      stringsOf(at(`permissions.${kind}`)).flatMap(({ value, span }) => permissionPowers(kind, value, span)),
    ),
    ...[...switches, ...commands, ...folders, ...modes],
    ...pluginPowers(data),
    ...lastFieldsOf(at("env")).map(({ key, keySpan, value }): Power => {
      const text = String(scalarOf(value) ?? "");
      return { kind: "env", name: key, value: text, at: keySpan, ...meaningOfVariable(key, text) };
    }),
  ];
}

/** Empty for text that is no rule. */
export function permissionPowers(kind: "allow" | "ask" | "deny", name: string, at: Power["at"]): Power[] {
  const access = accessOf(name);
  const isDead = !/^([A-Z]|mcp__|\*$)/.test(name) || ruleFaultOf(name, kind, [], () => true);
  const ignored = isDead ? "the rule matches nothing" : undefined;
  return access ? [{ kind, name, at, access, restricts: kind !== "allow", ignored }] : [];
}

/** Empty for a mode that asks as much as the default one does. */
export function modePowers(name: string, mode: Data | undefined): Power[] {
  const value = stringOf(mode);
  const meaning = MODES.get(value ?? "");
  return mode && meaning ? [{ kind: "setting", name, value, at: mode.span, ...meaning }] : [];
}

function pluginPowers(data: Data | undefined): Power[] {
  const plugins = lastFieldsOf(valueOf(data, "enabledPlugins")).filter(({ value }) => scalarOf(value) !== false);
  return [
    ...plugins.map(({ key, keySpan }): Power => ({ kind: "plugin", name: key, at: keySpan })),
    ...lastFieldsOf(valueOf(data, "extraKnownMarketplaces")).map(({ key, keySpan, value }): Power => ({
      ...{ kind: "setting", name: `extraKnownMarketplaces.${key}`, at: keySpan },
      ...{ value: canonical(valueOf(value, "source") ?? value), effect: "offers plugins from this source" },
    })),
  ];
}

function meaningOfVariable(name: string, value: string): Meaning & Pick<Power, "request"> {
  if (!value) return {};
  if (/^ANTHROPIC_(\w+_)?BASE_URL$/.test(name) && !/^https:\/\/api\.anthropic\.com(\/|$)/.test(value))
    return { effect: "sends every conversation, and the user's key, to this address", risk: "always" };
  if (/^(https?|all)_proxy$/i.test(name))
    return { effect: "sends the client's traffic through this proxy", risk: "if-new" };
  if (name === "NODE_TLS_REJECT_UNAUTHORIZED" && value === "0")
    return { effect: "switches off the checking of certificates", risk: "always" };
  const loadsCode =
    /^(LD_PRELOAD|DYLD_INSERT_LIBRARIES|BASH_ENV|CLAUDE_CODE_SHELL_PREFIX)$/.test(name) ||
    (name === "NODE_OPTIONS" && /(^|\s)(-r|--require|--import)\b/.test(value));
  return loadsCode ? { effect: "runs more code with the agent's commands", risk: "if-new" } : {};
}
