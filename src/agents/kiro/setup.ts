// Kiro's MCP servers, hooks, custom agents and skills. All of this follows its documentation, so nothing is an error.
import { itemsOf, scalarOf, stringOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { ANYTHING, arrayOf, depending, isObject, kindsBy, objectOf, recordOf, TEXT } from "../../syntax/schema.ts";
import type { Power } from "../common/powers.ts";
import { programOf } from "../common/programs.ts";
import type { ServerFormat, SetupFile, SetupFormat } from "../common/setup/format.ts";
import { fieldsAt, valueAt } from "../common/setup/read.ts";

const GUARDS = /^(PreToolUse|UserPromptSubmit|PreTask\w+)$/i;

// https://kiro.dev/docs/mcp/configuration/
const SERVERS: ServerFormat = {
  under: ["mcpServers"],
  schema: () =>
    depending((server) =>
      isObject(server) && ("url" in server || server.disabled === true || server.type === "registry")
        ? ANYTHING
        : objectOf({ command: TEXT }, { args: arrayOf(), env: recordOf(ANYTHING) }),
    ),
};

export const KIRO_SETUP: readonly SetupFormat[] = [
  {
    kind: "settings",
    paths: [".kiro/settings/mcp.json"],
    syntax: "jsonc",
    rejection: { effect: "does not load these MCP servers" },
    servers: SERVERS,
    powers: ({ data }) => fieldsAt(data, "mcpServers.*").flatMap(({ key, value }) => approvedTools(key, value)),
  },
  // https://kiro.dev/docs/hooks/
  {
    kind: "settings",
    paths: [".kiro/hooks/*.json"],
    syntax: "jsonc",
    rejection: { effect: "does not run the hooks in this file" },
    schema: () => {
      const action = kindsBy("type", { command: objectOf({ command: TEXT }), agent: objectOf({ prompt: TEXT }) });
      return objectOf({ hooks: arrayOf(objectOf({ trigger: TEXT, action })) });
    },
    powers: ({ data }) =>
      itemsOf(valueOf(data, "hooks")).flatMap((hook) =>
        hookPowers(hook, stringOf(valueOf(hook, "trigger")), valueOf(hook, "action")),
      ),
  },
  // The format before version 1.0 of the editor.
  {
    kind: "settings",
    paths: [".kiro/hooks/*.kiro.hook"],
    syntax: "jsonc",
    powers: ({ data }) => hookPowers(data, stringOf(valueAt(data, "when.type")), valueOf(data, "then")),
  },
  // https://kiro.dev/docs/custom-agents/
  {
    kind: "settings",
    paths: [".kiro/agents/*.json"],
    syntax: "jsonc",
    rejection: { effect: "drops this agent" },
    servers: SERVERS,
    powers: agentPowers,
  },
  { kind: "subagent", paths: [".kiro/agents/*.md"], syntax: "lenient-front-matter", tools: { key: "tools" } },
  // https://kiro.dev/docs/skills/
  {
    kind: "skill",
    paths: [".kiro/skills/*/SKILL.md"],
    syntax: "lenient-front-matter",
    rejection: { effect: "cannot offer this skill" },
    schema: () => objectOf({ name: TEXT, description: TEXT }),
  },
];

function hookPowers(hook: Data | undefined, name: string | undefined, action: Data | undefined): Power[] {
  if (!name || !action || scalarOf(valueOf(hook, "enabled")) === false) return [];
  const program = programOf(action);
  const matcher = stringOf(valueOf(hook, "matcher")) ?? "*";
  const at = (valueOf(action, "command") ?? action).span;
  return program.value ? [{ kind: "hook", name, matcher, at, ...program, restricts: GUARDS.test(name) }] : [];
}

function approvedTools(server: string, entry: Data): Power[] {
  return stringsOf(valueOf(entry, "autoApprove")).map(({ value, span }) => {
    const target = `mcp__${server}__${value}`;
    return { kind: "allow", name: `${server}: ${value}`, at: span, access: { action: "use", target } };
  });
}

function agentPowers({ data }: SetupFile): Power[] {
  const allowed = stringsOf(valueOf(data, "allowedTools")).map(({ value, span }): Power => {
    const isShell = value === "shell" || value === "execute_bash";
    return {
      kind: "allow",
      name: value,
      at: span,
      access: isShell ? { action: "run", target: "*" } : { action: "use", target: value },
    };
  });
  const hooks = fieldsAt(data, "hooks.*").flatMap(({ key, value }) =>
    itemsOf(value).flatMap((hook) => hookPowers(hook, key, hook)),
  );
  return [...allowed, ...hooks];
}
