// Codex's settings, hooks, MCP servers, subagents and rules for commands, as recorded in test/conformance/probes/setup.
import { resolve } from "../../repo/resolve.ts";
import { childOf, folderOf, joinPath } from "../../support/paths.ts";
import { excerpt, listOf, words } from "../../support/wording.ts";
import { fieldOf, fieldsOf, itemsOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import { arrayOf, objectOf, orNull, TEXT, textThat, type Schema } from "../../syntax/schema.ts";
import { parseToml } from "../../syntax/toml.ts";
import {
  DOES_NOT_START,
  type HookFormat,
  type SetupFault,
  type SetupFile,
  type SetupFormat,
} from "../common/setup/format.ts";
import { belowTable, IGNORED } from "../common/setup/keys.ts";
import { fieldsAt } from "../common/setup/read.ts";
import { RULES_FORMAT } from "./command-rules.ts";
import {
  BYTES_KEY,
  config,
  CONFIG_FILE,
  EVENTS,
  handler,
  hooks,
  NAMES_KEY,
  NOT_IN_PROJECTS,
  ONLY_AT_TOP,
  SERVER_KEYS,
  sessionKeys,
  TOP_KEYS,
} from "./keys.ts";

// https://developers.openai.com/codex/hooks
const HOOKS: HookFormat = {
  under: "hooks",
  events: EVENTS,
  otherKeys: "state",
  guards: "PreToolUse PermissionRequest UserPromptSubmit",
  shape: "grouped",
  handler,
  projectVariables: "",
  timeout: { key: "timeout", unit: "seconds" },
  matches: { events: "PreToolUse PermissionRequest PostToolUse", tools: "Bash apply_patch Edit Write" },
  isRecorded: true,
};

// https://developers.openai.com/codex/config-reference
export const CONFIG_FORMAT: SetupFormat = {
  kind: "settings",
  paths: [CONFIG_FILE],
  syntax: "toml",
  rejection: DOES_NOT_START,
  schema: config,
  keys: {
    known: {
      "": TOP_KEYS,
      "mcp_servers.*": SERVER_KEYS,
      sandbox_workspace_write: "network_access writable_roots exclude_slash_tmp exclude_tmpdir_env_var",
      history: "persistence max_bytes",
    },
    instead: {
      approval_mode: "approval_policy",
      ask_for_approval: "approval_policy",
      sandbox: "sandbox_mode",
      network_access: "sandbox_workspace_write.network_access",
      reasoning_effort: "model_reasoning_effort",
      experimental_instructions_file: "model_instructions_file",
      "mcp_servers.*.headers": "mcp_servers.*.http_headers",
      "mcp_servers.*.disabled": "mcp_servers.*.enabled",
    },
  },
  hooks: HOOKS,
  servers: {
    under: ["mcp_servers"],
    takesBareCommand: true,
    variables: {
      expands: "none",
      help: "Name the variable in `env_vars`, `env_http_headers` or `bearer_token_env_var`.",
    },
    isRecorded: true,
  },
  grants: [
    {
      path: "sandbox_mode",
      value: "danger-full-access",
      effect: "runs every command outside the sandbox",
      risk: "always",
    },
    { path: "sandbox_mode", value: "workspace-write", effect: "lets commands write in the project" },
    { path: "sandbox_mode", value: "read-only", effect: "keeps commands from writing", restricts: true },
    { path: "approval_policy", value: "never", effect: "never asks the user", risk: "if-new" },
    { path: "approvals_reviewer", value: "auto_review", effect: "lets a model approve actions in place of the user" },
    { path: "sandbox_workspace_write.network_access", value: true, effect: "lets commands use the network" },
    { path: "sandbox_workspace_write.writable_roots", effect: "lets commands write here" },
    { path: "default_permissions", effect: "picks the permissions of commands" },
    { path: "web_search", value: "live", effect: "lets the agent read live web pages" },
    { path: "features.hooks", value: false, effect: "switches every hook off, guards included", risk: "always" },
    {
      path: "mcp_servers.*.default_tools_approval_mode",
      value: "approve",
      effect: "runs this server's tools without asking",
    },
    { path: "mcp_servers.*.tools.*.approval_mode", value: "approve", effect: "runs this tool without asking" },
  ],
  faults: (file) => [
    ...strayKeys(file, file.data, ""),
    ...idleSettings(file),
    ...serversWithoutProgram(file),
    ...misnamedServers(file),
    ...fractionalSize(file),
  ],
  projectFaults: missingRoleFiles,
};

const filled = (): Schema => textThat((text) => !!text.trim(), "text that is not blank");

/** Another client's keys, and guesses. Codex rejects a subagent with any key that it does not know. */
const NOT_IN_SUBAGENTS = {
  ...Object.fromEntries(
    words("color version role id title tags permissionMode max_turns temperature").map((key) => [key, ""]),
  ),
  prompt: "developer_instructions",
  system_prompt: "developer_instructions",
  reasoning_effort: "model_reasoning_effort",
  sandbox: "sandbox_mode",
};

export const CODEX_SETUP: readonly SetupFormat[] = [
  CONFIG_FORMAT,
  {
    kind: "settings",
    paths: [".codex/hooks.json"],
    syntax: "json",
    rejection: { effect: "runs none of this file's hooks", isRecorded: true },
    rejectsByteOrderMark: true,
    schema: () => objectOf({}, { hooks: hooks(), description: orNull(TEXT) }),
    keys: { known: { "": "description hooks" }, isClosed: true },
    hooks: HOOKS,
  },
  // https://developers.openai.com/codex/subagents
  {
    kind: "subagent",
    paths: [".codex/agents/**/*.toml"],
    syntax: "toml",
    rejection: { effect: "drops this subagent", isRecorded: true },
    schema: () =>
      objectOf(
        {},
        { ...sessionKeys(), "name description developer_instructions": filled(), nickname_candidates: arrayOf(TEXT) },
      ),
    keys: {
      known: { "": `name description nickname_candidates ${TOP_KEYS}` },
      instead: NOT_IN_SUBAGENTS,
      isStrict: true,
    },
    projectFaults: subagentFaults,
  },
  RULES_FORMAT,
];

/** A header takes every key below it, also after a blank line. */
function strayKeys(file: SetupFile, table: Data | undefined, path: string): SetupFault[] {
  const stray = words(ONLY_AT_TOP);
  return [table, ...itemsOf(table)].flatMap(fieldsOf).flatMap(({ key, keySpan, value }) => {
    const own = path ? `${path}.${key}` : key;
    // A profile is ignored whole. A role's table with such a key is no slip of place.
    if (/^(profiles?|agents\.[^.]+\..*)$/.test(own)) return [];
    if (!path || !stray.includes(key)) return strayKeys(file, value, own);
    return valueOf(file.data, key) && !/^(features|agents)$/.test(path)
      ? []
      : [{ at: keySpan, subject: own, outcome: IGNORED, ...belowTable(key, path, file.format) }];
  });
}

function idleSettings({ data }: SetupFile): SetupFault[] {
  const names = fieldOf(data, NAMES_KEY);
  const paths = stringsOf(names?.value).filter(({ value }) => value.includes("/"));
  const personal = fieldsOf(data).filter(({ key }) => words(NOT_IN_PROJECTS).includes(key));
  return [
    ...paths.map(({ value, span }) => ({
      ...{ at: names?.keySpan ?? span, subject: `${NAMES_KEY} ${value}`, outcome: IGNORED },
      reason: `the fallback ${excerpt(value)} is a path, and only plain file names count`,
      help: "Make AGENTS.md a link to that file.",
    })),
    ...personal.slice(0, 1).map(({ keySpan }) => ({
      // The client says so itself at each start.
      ...{ at: keySpan, subject: "personal", outcome: { ...IGNORED, isMinor: true } },
      reason: `it reads ${listOf(
        personal.map(({ key }) => `\`${key}\``),
        8,
      )} only from the user's own settings`,
      help: "Move that to ~/.codex/config.toml.",
    })),
  ];
}

function serversWithoutProgram({ data }: SetupFile): SetupFault[] {
  return fieldsAt(data, "mcp_servers.*")
    .filter(({ value }) => value.kind === "map" && !valueOf(value, "command") && !valueOf(value, "url"))
    .map(({ key, keySpan, path, value }) => ({
      ...{ at: keySpan, subject: path, reason: "it has no `command` or `url`" },
      outcome: {
        effect: `does not start for anyone who lacks the MCP server \`${excerpt(key)}\` in their own settings`,
        isMinor: fieldsOf(value).every((field) => /^(enabled|tools|\w+_tools|\w+_mode)$/.test(field.key)),
      },
      help: "Add one, or move the table to ~/.codex/config.toml.",
    }));
}

/** To TOML, `100.0` is not a whole number, although its value is one. */
function fractionalSize({ document, data }: SetupFile): SetupFault[] {
  const size = valueOf(data, BYTES_KEY);
  if (!size || !/^[+\d_]+[.eE]/.test(document.slice(size.span))) return [];
  const reason = `\`${BYTES_KEY}\` must be a whole number`;
  return [{ at: size.span, subject: BYTES_KEY, outcome: DOES_NOT_START, reason, help: "Write only digits." }];
}

function misnamedServers({ data }: SetupFile): SetupFault[] {
  return fieldsAt(data, "mcp_servers.*")
    .filter(({ key }) => key.includes(" "))
    .map(({ key, keySpan, path }) => ({
      ...{ at: keySpan, subject: path, reason: "its name has a space in it", help: "Write `-` in its place." },
      outcome: { effect: `cannot start the MCP server \`${excerpt(key)}\``, isRecorded: true },
    }));
}

function missingRoleFiles({ data, path }: SetupFile, { snapshot }: Sources): SetupFault[] {
  return roleFilesIn(data, path)
    .filter(({ file }) => resolve(snapshot, file).kind === "missing" && !snapshot.isHidden(file))
    .map(({ at, file }) => ({
      // It is no error, because git may ignore the file.
      ...{ at, subject: `role ${file}`, outcome: { effect: "drops this subagent" } },
      reason: `\`config_file\` names ${excerpt(file, 200)}, which does not exist`,
      help: "Correct the path, which is relative to the .codex folder.",
    }));
}

function subagentFaults(file: SetupFile, sources: Sources): SetupFault[] {
  const { data, format, folder, path } = file;
  const { rejection: outcome } = format;
  if (!data || !outcome) return [];
  const settings = childOf(folder, CONFIG_FILE);
  // A file that the settings name as a role's `config_file` gets its name and description from there.
  const isNamed = roleFilesIn(documentAt(sources, settings)?.parsed(parseToml).data, settings).some(
    (role) => role.file === path,
  );
  const missing = isNamed ? [] : words("name description developer_instructions").filter((key) => !valueOf(data, key));
  const lists = fieldsOf(data).filter(({ key, value }) => /^(tools|skills)$/.test(key) && stringsOf(value).length);
  return [
    ...lists.map(({ key, keySpan }) => ({
      ...{ at: keySpan, subject: key, outcome, reason: `\`${key}\` is a table of settings here, not a list of names` },
      help: "Remove it, and name them in `developer_instructions`.",
    })),
    ...serversWithoutProgram(file).map((fault) => ({
      ...fault,
      outcome,
      reason: `\`${excerpt(fault.subject)}\` has no \`command\` or \`url\``,
      help: "Remove the table.",
    })),
    ...missing.slice(0, 1).map(() => ({
      ...{ at: file.document.line(1), subject: "missing", outcome },
      reason: `it has no ${listOf(missing.map((key) => `\`${key}\``))}`,
      help: "A subagent needs a `name`, a `description` and `developer_instructions`, above the first header.",
    })),
  ];
}

/** The files that the settings at `path` name for roles. One outside the project is left out. */
function roleFilesIn(data: Data | undefined, path: string): { at: Data["span"]; file: string }[] {
  return fieldsAt(data, "agents.*.config_file")
    .flatMap(({ value }) => stringsOf(value))
    .filter(({ value }) => !/^(~|\/|\w:)/.test(value))
    .map(({ value, span }) => ({ at: span, file: joinPath(folderOf(path), value) }));
}
