// Codex's settings, hooks, MCP servers, subagents and rules for commands, as recorded in test/conformance/probes/setup.
import { words } from "../../support/wording.ts";
import { arrayOf, objectOf, orNull, TEXT, textThat, type Schema } from "../../syntax/schema.ts";
import { DOES_NOT_START, type HookFormat, type SetupFormat } from "../common/setup/format.ts";
import { RULES_FORMAT } from "./command-rules.ts";
import { missingRoleFiles, settingsFaults, subagentFaults } from "./faults.ts";
import { config, CONFIG_FILE, EVENTS, handler, hooks, SERVER_KEYS, sessionKeys, TOP_KEYS } from "./keys.ts";
import { CODEX_PROTOCOL } from "./protocol.ts";

// https://developers.openai.com/codex/hooks
const HOOKS: HookFormat = {
  under: "hooks",
  events: EVENTS,
  otherKeys: "state",
  guards: "PreToolUse PermissionRequest UserPromptSubmit",
  protocol: CODEX_PROTOCOL,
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
  faults: settingsFaults,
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
