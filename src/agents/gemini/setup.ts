// Gemini CLI's settings, hooks, MCP servers, subagents and commands, as recorded in test/conformance/probes/setup.
import { nameOf } from "../../support/paths.ts";
import { words } from "../../support/wording.ts";
import { frontMatterAt } from "../../syntax/front-matter.ts";
import {
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  isObject,
  NUMBER,
  numberThat,
  objectOf,
  oneOf,
  orNull,
  recordOf,
  TEXT,
  textOrList,
  textThat,
  type Schema,
} from "../../syntax/schema.ts";
import type { Access } from "../common/powers.ts";
import { DOES_NOT_START, type SetupFormat } from "../common/setup/format.ts";
import { GEMINI_PROTOCOL } from "./protocol.ts";

export const SETTINGS_FILE = ".gemini/settings.json";

// https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/tools/tool-names.ts
const TOOLS = `run_shell_command read_file read_many_files write_file replace glob grep_search list_directory web_fetch
  google_web_search write_todos ask_user activate_skill invoke_agent get_internal_docs enter_plan_mode exit_plan_mode
  update_topic complete_task read_mcp_resource list_mcp_resources tracker_create_task tracker_update_task tracker_get_task
  tracker_list_tasks tracker_add_dependency tracker_visualize`;
/** A subagent may also use the older name of `grep_search`. */
const SUBAGENT_TOOLS = `${TOOLS} search_file_content`;

const ACTIONS = new Map<string, Access["action"]>([
  ["run_shell_command", "run"],
  ["ShellTool", "run"],
  ["read_file", "read"],
  ["write_file", "edit"],
  ["replace", "edit"],
  ["web_fetch", "fetch"],
]);

// https://github.com/google-gemini/gemini-cli/blob/main/schemas/settings.schema.json
export const SETTINGS_FORMAT: SetupFormat = {
  kind: "settings",
  paths: [SETTINGS_FILE],
  syntax: "json-with-comments",
  rejection: DOES_NOT_START,
  rejectsByteOrderMark: true,
  schema: () =>
    objectOf(
      {},
      {
        context: depending((value) => (isObject(value) ? objectOf({}, { fileName: orNull(textOrList()) }) : ANYTHING)),
      },
    ),
  checks: [
    {
      schema: () =>
        objectOf(
          {},
          {
            "model context security ui": objectOf(),
            general: objectOf({}, { defaultApprovalMode: oneOf("default auto_edit plan") }),
            tools: objectOf({}, { "core allowed exclude confirmationRequired": arrayOf(TEXT) }),
            hooksConfig: objectOf({}, { enabled: FLAG }),
          },
        ),
      outcome: { effect: "reports its settings as invalid at each start" },
    },
  ],
  keys: {
    known: {
      "": "general tools model context security hooks hooksConfig mcpServers skills agents experimental advanced",
      tools: "core allowed exclude confirmationRequired sandbox shell discoveryCommand callCommand",
      "mcpServers.*": "command args env cwd url httpUrl headers type timeout trust includeTools excludeTools oauth",
    },
    // The client no longer reads the flat keys of its first settings format.
    instead: {
      coreTools: "tools.core",
      allowedTools: "tools.allowed",
      excludeTools: "tools.exclude",
      sandbox: "tools.sandbox",
      checkpointing: "general.checkpointing",
      fileFiltering: "context.fileFiltering",
      includeDirectories: "context.includeDirectories",
      allowMCPServers: "mcp.allowed",
      excludeMCPServers: "mcp.excluded",
      "permissions.allow": "tools.allowed",
      "permissions.deny": "tools.exclude",
    },
  },
  // https://github.com/google-gemini/gemini-cli/blob/main/docs/hooks/reference.md
  hooks: {
    under: "hooks",
    events: `BeforeTool AfterTool BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection SessionStart SessionEnd
      PreCompress Notification`,
    otherKeys: "enabled disabled notifications",
    guards: "BeforeTool BeforeAgent BeforeModel",
    protocol: GEMINI_PROTOCOL,
    shape: "grouped",
    takesSingleEntry: true,
    handler: () => objectOf({ type: oneOf("command"), command: TEXT }),
    projectVariables: "GEMINI_PROJECT_DIR GEMINI_CWD CLAUDE_PROJECT_DIR",
    timeout: { key: "timeout", unit: "milliseconds" },
    matches: { events: "BeforeTool AfterTool", tools: TOOLS },
    isRecorded: true,
  },
  servers: {
    under: ["mcpServers"],
    schema: () =>
      depending((value) =>
        isObject(value) && ["url", "httpUrl", "tcp"].some((key) => key in value)
          ? ANYTHING
          : objectOf({ command: TEXT }, { args: arrayOf(), env: recordOf(TEXT) }),
      ),
    takesBareCommand: true,
    variables: { expands: "shell", help: "Write a variable as ${NAME}, and a path from the project's root." },
    isRecorded: true,
  },
  permissions: { allow: "tools.allowed", ask: "tools.confirmationRequired", deny: "tools.exclude", accessOf },
  grants: [
    { path: "general.defaultApprovalMode", value: "auto_edit", effect: "accepts edits without asking" },
    { path: "mcpServers.*.trust", value: true, effect: "runs this server's tools without asking" },
    { path: "hooksConfig.enabled", value: false, effect: "switches every hook off, guards included", risk: "always" },
    { path: "hooksConfig.disabled", effect: "switches this hook off" },
    { path: "context.includeDirectories", effect: "lets the agent work in this folder" },
    { path: "tools.sandbox", value: true, effect: "runs commands in a sandbox", restricts: true },
    { path: "tools.sandbox", effect: "runs commands in a sandbox", restricts: true },
    { path: "tools.sandboxNetworkAccess", value: true, effect: "lets commands use the network" },
    { path: "tools.sandboxAllowedPaths", effect: "lets sandboxed commands use this path" },
    { path: "security.disableYoloMode", value: true, effect: "forbids skipping prompts", restricts: true },
    { path: "mcp.excluded", effect: "keeps this MCP server off", restricts: true },
    ...words("tools.discoveryCommand tools.callCommand mcp.serverCommand").map((path) => ({
      ...{ path, isCommand: true, effect: "runs this command without asking" },
    })),
  ],
};

const DROPS_SUBAGENT = { effect: "drops this subagent", isRecorded: true };

export const GEMINI_SETUP: readonly SetupFormat[] = [
  SETTINGS_FORMAT,
  // https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/agents/agentLoader.ts
  {
    kind: "subagent",
    paths: [".gemini/agents/*.md"],
    syntax: "front-matter",
    // A remote subagent has other keys, and several of them may stand in one list.
    passesOver(document, path) {
      const block = frontMatterAt(document, document.start);
      return (
        nameOf(path).startsWith("_") || (!!block && /^[ -]*agent_card_(url|json):/m.test(document.slice(block.inner)))
      );
    },
    rejection: DROPS_SUBAGENT,
    schema: subagent,
    keys: {
      known: { "": "name description kind display_name tools mcp_servers model temperature max_turns timeout_mins" },
      isClosed: true,
    },
    servers: { under: ["mcp_servers"] },
    tools: { key: "tools", names: SUBAGENT_TOOLS, outcome: DROPS_SUBAGENT },
  },
  // https://github.com/google-gemini/gemini-cli/blob/main/docs/cli/custom-commands.md
  {
    kind: "command",
    paths: [".gemini/commands/**/*.toml"],
    syntax: "toml",
    rejection: { effect: "drops this command", isRecorded: true },
    rejectsByteOrderMark: true,
    schema: () => objectOf({ prompt: TEXT }, { description: TEXT }),
  },
];

function subagent(): Schema {
  const name = textThat((text) => /^[a-z\d_-]+$/.test(text), "lower-case letters, digits, `-` and `_`");
  const isTool = (text: string): boolean =>
    words(SUBAGENT_TOOLS).includes(text) || /^(\*$|mcp_[^_]|discovered_tool_)/.test(text);
  return objectOf(
    { name, description: textThat((text) => text !== "", "text") },
    {
      tools: arrayOf(textThat(isTool, "the name of one of the client's tools")),
      kind: oneOf("local remote"),
      "model display_name": TEXT,
      temperature: NUMBER,
      "max_turns timeout_mins": numberThat((value) => Number.isInteger(value) && value > 0, "a whole number"),
      mcp_servers: objectOf(),
    },
  );
}

/** `run_shell_command(git status)` stands for every command that starts so. */
function accessOf(entry: string): Access {
  const [, tool = entry, start] = /^(\w+)\((.*)\)$/s.exec(entry) ?? [];
  const action = ACTIONS.get(tool);
  if (!action) return { action: "use", target: entry };
  return { action, target: !start || start === "*" ? "*" : action === "run" ? `${start} *` : start };
}
