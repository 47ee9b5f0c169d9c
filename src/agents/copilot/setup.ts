// Copilot's hooks, MCP servers, custom agents, prompts and skills. What the CLI does is recorded in
// test/conformance/probes/setup. VS Code reads some of the same files and may be more lenient, so a file that only the CLI
// was seen to drop is no error.
import { nameOf } from "../../support/paths.ts";
import { valueOf } from "../../syntax/data.ts";
import {
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  isObject,
  kindsBy,
  NUMBER,
  numberThat,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  textOrList,
  textThat,
  type Schema,
} from "../../syntax/schema.ts";
import { isServer, serverPowers } from "../common/programs.ts";
import type { HookFormat, SetupFormat } from "../common/setup/format.ts";
import { VS_CODE_SETUP } from "./vs-code.ts";
import { COPILOT_PROTOCOL } from "./protocol.ts";

/** The files and folders of this table, for the agent's `files`. */
export const SETUP_FILES =
  /\.github\/((agents|prompts|chatmodes|hooks|skills|copilot)(\/.*)?|mcp\.json)|\.vscode\/\.?mcp\.json/;
/** One of these shows that a project uses Copilot. */
export const SETUP_SIGNS =
  /^\.github\/(.+\.(agent|prompt|chatmode)\.md|hooks\/.+\.json|skills\/.+\/SKILL\.md|(mcp|copilot\/settings)\.json)$|^\.vscode\/mcp\.json$/;
export const SETUP_FOLDERS = ["agents", "prompts", "chatmodes", "skills"].map((name) => `.github/${name}`);

const CLI = "Copilot CLI";
/** VS Code takes a command for each operating system too. */
const COMMAND_KEYS = ["bash", "command", "linux", "osx", "powershell", "windows", "exec"];

// https://docs.github.com/en/copilot/reference/hooks-reference
const HOOKS: HookFormat = {
  under: "hooks",
  events: `sessionStart sessionEnd userPromptSubmitted userPromptTransformed preToolUse postToolUse postToolUseFailure
    permissionRequest preCompact agentStop subagentStart subagentStop errorOccurred notification
    SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure PermissionRequest PreCompact Stop
    SubagentStart SubagentStop ErrorOccurred Notification`,
  guards: "preToolUse PreToolUse permissionRequest PermissionRequest",
  protocol: COPILOT_PROTOCOL,
  shape: "flat",
  takesBothShapes: true,
  handler() {
    const command = depending((value) => {
      const key = COMMAND_KEYS.find((each) => isObject(value) && each in value) ?? "bash";
      return objectOf({ [key]: TEXT }, { timeoutSec: NUMBER });
    });
    return kindsBy("type", { command, http: objectOf({ url: TEXT }), prompt: objectOf({ prompt: TEXT }) }, command);
  },
  commandKeys: "bash command linux osx",
  folderKey: "cwd",
  setsExecuteBit: true,
  projectVariables: "COPILOT_PROJECT_DIR CLAUDE_PROJECT_DIR",
  timeout: { key: "timeoutSec", unit: "seconds" },
  // Under an event's other name, such as PreToolUse, a matcher takes Claude Code's names of tools.
  matches: {
    events: "preToolUse postToolUse",
    tools: "bash powershell view create edit apply_patch grep glob web_fetch task ask_user",
  },
  isRecorded: true,
};

const atMost = (most: number): Schema => textThat((text) => text.length <= most, `text of at most ${most} characters`);

export const COPILOT_SETUP: readonly SetupFormat[] = [
  {
    kind: "settings",
    paths: [".github/hooks/**/*.json"],
    // Hook scripts keep their data and their logs there too.
    passesOver: ({ text }) => !/"(hooks|\w+ToolUse|[sS]essionStart)"\s*:/.test(text),
    syntax: "json",
    reader: CLI,
    rejection: { effect: "runs none of this file's hooks" },
    rejectsByteOrderMark: true,
    schema: () => objectOf({}, { version: numberThat((version) => version === 1, "the number 1") }),
    hooks: HOOKS,
  },
  // https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-config-dir-reference
  {
    kind: "settings",
    paths: [".github/copilot/settings.json", ".github/copilot/settings.local.json"],
    syntax: "json",
    reader: CLI,
    rejection: { effect: "cannot read this file" },
    hooks: HOOKS,
    grants: [
      { path: "disableAllHooks", value: true, effect: "switches every hook off, guards included", risk: "always" },
      {
        path: "enabledPlugins.*",
        value: true,
        effect: "switches this plugin on, with any hooks and servers that it has",
      },
    ],
  },
  // https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-command-reference
  {
    kind: "settings",
    paths: [".github/mcp.json"],
    syntax: "json",
    reader: CLI,
    rejection: { effect: "loads none of this file's servers", isRecorded: true },
    servers: { under: ["mcpServers"], schema: server, takesBareCommand: true, isRecorded: true },
    // The servers may also stand at the top.
    powers: ({ data }) =>
      data?.kind === "map" && !valueOf(data, "mcpServers")
        ? serverPowers({ ...data, fields: data.fields.filter(isServer) })
        : [],
  },
  // https://docs.github.com/en/copilot/reference/custom-agents-configuration
  {
    kind: "subagent",
    paths: [".github/agents/**/*.md"],
    passesOver: ({ text, start }, path) => !nameOf(path).endsWith(".agent.md") && !text.startsWith("---", start),
    syntax: "front-matter",
    reader: CLI,
    rejection: { effect: "drops this custom agent" },
    schema: () =>
      objectOf({ description: TEXT }, { tools: textOrList(), "user-invocable": FLAG, "mcp-servers": objectOf() }),
    keys: { known: { "": "name description tools model target mcp-servers disable-model-invocation" } },
    servers: { under: ["mcp-servers"] },
    tools: { key: "tools" },
  },
  // https://agentskills.io/specification
  {
    kind: "skill",
    paths: [".github/skills/**/SKILL.md"],
    syntax: "front-matter",
    reader: CLI,
    rejection: { effect: "drops this skill" },
    schema: skill,
    grants: [{ path: "allowed-tools", effect: "lets the agent use these tools without asking" }],
  },
  ...VS_CODE_SETUP,
];

function server(): Schema {
  const type = oneOf("local stdio http sse streamable-http");
  const local = objectOf({ command: TEXT }, { type, args: arrayOf(), env: recordOf(TEXT) });
  return depending((value) => (isObject(value) && "url" in value ? ANYTHING : local));
}

/** Either of `name` and `description` will do. */
function skill(): Schema {
  const name = textThat(
    (text) => text.length <= 64 && !text.includes("/"),
    "text of at most 64 characters, without `/`",
  );
  const description = atMost(1024);
  const others = { "argument-hint": TEXT, "user-invocable": FLAG };
  const [named, unnamed] = [objectOf({ name }, { ...others, description }), objectOf({ description }, others)];
  return depending((value) => (isObject(value) && "name" in value ? named : unnamed));
}
