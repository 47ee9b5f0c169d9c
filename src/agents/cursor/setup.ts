// Cursor's hooks, MCP servers, permissions, subagents, commands and skills, as its documentation describes them.
import { excerpt, words } from "../../support/wording.ts";
import { stringsOf } from "../../syntax/data.ts";
import { arrayOf, kindsBy, NUMBER, objectOf, TEXT } from "../../syntax/schema.ts";
import type { Access } from "../common/powers.ts";
import type { SetupFault, SetupFile, SetupFormat } from "../common/setup/format.ts";
import { meantBy, SAME_TOOLS } from "../common/setup/names.ts";
import { fieldsAt } from "../common/setup/read.ts";
import { localOrRemote } from "../common/setup/servers.ts";
import { CURSOR_PROTOCOL } from "./protocol.ts";

const ACTIONS = new Map<string, Access["action"]>([
  ["Shell", "run"],
  ["Read", "read"],
  ["Write", "edit"],
  ["WebFetch", "fetch"],
  ["Mcp", "use"],
]);

/** Its documentation does not say whether comments do harm, so they are let pass. */
const JSON_FILE = { kind: "settings", syntax: "jsonc", rejection: { effect: "cannot read this file" } } as const;

export const CURSOR_SETUP: readonly SetupFormat[] = [
  // https://cursor.com/docs/hooks
  {
    ...JSON_FILE,
    paths: [".cursor/hooks.json"],
    schema: () => objectOf({}, { version: NUMBER }),
    hooks: {
      under: "hooks",
      events: `sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop
        beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
        beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit
        workspaceOpen`,
      guards: "preToolUse subagentStart beforeShellExecution beforeMCPExecution beforeReadFile beforeSubmitPrompt",
      protocol: CURSOR_PROTOCOL,
      shape: "flat",
      handler() {
        const command = objectOf({ command: TEXT }, { timeout: NUMBER });
        return kindsBy("type", { command, prompt: objectOf({ prompt: TEXT }) }, command);
      },
      projectVariables: "CURSOR_PROJECT_DIR CLAUDE_PROJECT_DIR",
      timeout: { key: "timeout", unit: "seconds" },
      matches: {
        events: "preToolUse postToolUse postToolUseFailure",
        tools: "Shell Read Write Grep Delete Task StrReplace",
      },
    },
  },
  // https://cursor.com/docs/mcp
  { ...JSON_FILE, paths: [".cursor/mcp.json"], servers: { under: ["mcpServers"], schema: localOrRemote } },
  // https://cursor.com/docs/cli/reference/permissions
  {
    ...JSON_FILE,
    paths: [".cursor/cli.json"],
    reader: "Cursor's CLI",
    schema: () => objectOf({}, { permissions: objectOf({}, { "allow deny": arrayOf(TEXT) }) }),
    keys: { known: { "": "permissions" }, instead: { allow: "permissions.allow", deny: "permissions.deny" } },
    permissions: { allow: "permissions.allow", deny: "permissions.deny", accessOf },
    faults: foreignPermissions,
  },
  // https://cursor.com/docs/subagents
  {
    kind: "subagent",
    paths: [".cursor/agents/*.md"],
    syntax: "lenient-front-matter",
    keys: { known: { "": "name description model readonly is_background" } },
    grants: [{ path: "readonly", value: true, effect: "keeps it from changing anything", restricts: true }],
  },
  { kind: "command", paths: [".cursor/commands/**/*.md"], syntax: "text" },
  // https://cursor.com/docs/skills
  {
    kind: "skill",
    paths: [".cursor/skills/**/SKILL.md"],
    syntax: "lenient-front-matter",
    rejection: { effect: "may not offer this skill" },
    schema: () => objectOf({ description: TEXT }),
    keys: { known: { "": "name description paths disable-model-invocation" } },
  },
];

/** `Shell(git)` stands for every git command, and `Shell(curl:-I*)` for some of curl's. */
function accessOf(entry: string): Access | undefined {
  const [, tool = "", target = ""] = /^(\w+)\((.*)\)$/s.exec(entry) ?? [];
  const action = ACTIONS.get(tool);
  if (action !== "run" || /^\*+$/.test(target)) return action && { action, target: action === "run" ? "*" : target };
  return { action, target: /^[\w./-]+:/.test(target) ? target.replace(":", " ") : `${target} *` };
}

/** One finding for each list and name, such as Claude Code's `Bash(…)`. */
function foreignPermissions({ data }: SetupFile): SetupFault[] {
  return fieldsAt(data, "permissions.*").flatMap(({ key, value: list }) =>
    stringsOf(list).flatMap(({ value, span }) => {
      const [name = ""] = words(value.replace("(", " "));
      const meant = meantBy(name, [...ACTIONS.keys()], SAME_TOOLS);
      const outcome = { effect: `does not apply this ${excerpt(key)} rule` };
      const reason = `it has no permission called \`${excerpt(name)}\``;
      return meant ? [{ at: span, subject: `${key} ${name}`, outcome, reason, help: `Write \`${meant}(…)\`.` }] : [];
    }),
  );
}
