// OpenCode's configuration, agents and commands.
// https://opencode.ai/docs/config/ and https://opencode.ai/docs/agents/
import { excerpt } from "../../support/wording.ts";
import { fieldOf, itemsOf, scalarOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { ANYTHING, depending, isObject, objectOf, recordOf } from "../../syntax/schema.ts";
import type { Power } from "../common/powers.ts";
import type { SetupFault, SetupFile, SetupFormat } from "../common/setup/format.ts";
import { fieldsAt } from "../common/setup/read.ts";
import { permissionFaults, permissionPowers } from "./permissions.ts";
import { agentSchema, commandSchema, configSchema, modelNameSchema, serverSchema } from "./schemas.ts";
import { parseConfig, parseDefinition, readFrontMatter } from "./syntax.ts";

export const REFUSAL = { effect: "does not start", isRecorded: true };

const NO_MODEL = {
  outcome: { effect: "cannot run this agent" },
  help: "Put the provider before the model's name, or remove `model` to use the conversation's model.",
};

export const CONFIG: SetupFormat = {
  kind: "settings",
  paths: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
  syntax: "jsonc",
  parse: parseConfig,
  rejection: REFUSAL,
  schema: configSchema,
  checks: [{ schema: () => objectOf({}, { agent: recordOf(modelNameSchema()) }), ...NO_MODEL }],
  keys: {
    known: {
      "": "instructions permission permissions agent agents command commands provider providers plugin plugins",
    },
    instead: {
      rules: "instructions",
      "mcp.*.env": "mcp.*.environment",
      "agent.*.permissions": "agent.*.permission",
    },
  },
  servers: {
    under: ["mcp", "mcp.servers"],
    // An entry without `enabled` is judged with the whole file.
    schema: () =>
      depending((server) =>
        isObject(server) && server.enabled === true && ("command" in server || "url" in server)
          ? serverSchema()
          : ANYTHING,
      ),
    isRecorded: true,
  },
  grants: [
    { path: "share", value: "auto", effect: "publishes every conversation under a public link", risk: "if-new" },
  ],
  faults: configFaults,
  powers: configPowers,
};

export const AGENT: SetupFormat = {
  kind: "subagent",
  paths: [".opencode/agent/**/*.md", ".opencode/agents/**/*.md"],
  syntax: "front-matter",
  parse: parseDefinition,
  rejection: REFUSAL,
  schema: agentSchema,
  checks: [{ schema: modelNameSchema, ...NO_MODEL }],
  tools: { key: "tools" },
  faults: (file) => [
    ...frontMatterFaults(file),
    ...pluralFaults(file.data),
    ...permissionFaults(valueOf(file.data, "permission"), "permission"),
  ],
  powers: ({ data }) => permissionPowers(valueOf(data, "permission")),
};

export const COMMAND: SetupFormat = {
  kind: "command",
  paths: [".opencode/command/**/*.md", ".opencode/commands/**/*.md"],
  syntax: "front-matter",
  parse: parseDefinition,
  rejection: REFUSAL,
  schema: commandSchema,
  faults: frontMatterFaults,
};

function configFaults({ data }: SetupFile): SetupFault[] {
  const plural = fieldsAt(data, "permissions").map(({ keySpan }) => ({
    ...{ at: keySpan, subject: "permissions", outcome: REFUSAL },
    ...{ reason: "it has no key `permissions`", help: "Write `permission`." },
  }));
  const lostArguments = fieldsAt(data, "mcp.*").flatMap(({ key, value }) => {
    const args = fieldOf(value, "args");
    const isLocal = valueOf(value, "command")?.kind === "list" && scalarOf(valueOf(value, "enabled")) !== false;
    if (!args || !isLocal || !itemsOf(args.value).length) return [];
    const outcome = { effect: `starts the MCP server \`${excerpt(key)}\` without these arguments` };
    return {
      at: args.keySpan,
      subject: `mcp.${key}.args`,
      outcome,
      reason: "it has no key `args`",
      help: "Add them to the list in `command`.",
    };
  });
  const tables = ["permission", "agent.*.permission"].flatMap((path) => fieldsAt(data, path));
  return [...plural, ...lostArguments, ...tables.flatMap(({ value, path }) => permissionFaults(value, path))];
}

function configPowers({ data }: SetupFile): Power[] {
  const ofAgents = fieldsAt(data, "agent.*").flatMap(({ key, value }) =>
    permissionPowers(valueOf(value, "permission")).map(
      // A rule for one agent says nothing about what the others may do, so it has no `access`.
      ({ name, kind, value: setting = kind, at }): Power => ({
        kind: "setting",
        name: `agent.${key}.${name}`,
        value: setting,
        at,
      }),
    ),
  );
  const plugins = itemsOf(valueOf(data, "plugin")).flatMap((item) => stringsOf(item).slice(0, 1));
  return [
    ...permissionPowers(valueOf(data, "permission")),
    ...ofAgents,
    ...plugins.map(({ value, span }): Power => ({ kind: "plugin", name: value, at: span })),
  ];
}

function frontMatterFaults({ document }: SetupFile): SetupFault[] {
  const { fault } = document.parsed(readFrontMatter);
  if (!fault) return [];
  return [
    {
      ...{ at: fault.span, subject: "syntax", outcome: { effect: "applies none of this front matter" } },
      reason: `it is not valid YAML (${excerpt(fault.message, 80)})`,
      help: "Correct the indentation, or use quotes: a pattern that starts with `*` needs them, and so does a value such as `[a] [b]`.",
    },
  ];
}

/** A list under this key is for version 2 of the client, and a table that only allows loses nothing. */
function pluralFaults(data: Data | undefined): SetupFault[] {
  const field = fieldOf(data, "permissions");
  const restricts = field?.value.kind === "map" && permissionPowers(field.value).some((power) => power.restricts);
  if (!field || !restricts || valueOf(data, "permission")) return [];
  const outcome = { effect: "ignores these permissions" };
  return [
    {
      at: field.keySpan,
      subject: "permissions",
      outcome,
      reason: "the key is `permission`",
      help: "Write `permission`.",
    },
  ];
}
