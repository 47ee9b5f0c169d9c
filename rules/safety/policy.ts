import * as v from "valibot";
import { claudeCode } from "../../src/agents/claude/agent.ts";
import { accessOf } from "../../src/agents/claude/powers/access.ts";
import { GUARD_EVENTS } from "../../src/agents/claude/tables.ts";
import type { Power } from "../../src/agents/common/powers.ts";
import { coverageBy } from "../../src/change/power-coverage.ts";
import { hookInWords, quoterOf } from "../../src/change/power-list.ts";
import { powersOf } from "../../src/change/powers.ts";
import { parseShell } from "../../src/syntax/shell.ts";
import { startOf } from "../../src/syntax/span.ts";
import { CONFIG_NAME } from "../../src/support/paths.ts";
import { matchesWildcards } from "../../src/support/wildcards.ts";
import { listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

const SETTINGS = ".claude/settings.json";
const EXAMPLE_POLICY = '{ "rules": { "policy": ["error", { "deny": ["Read(./.env)"] }] } }\n';

const DENY_RULE = v.pipe(
  v.string(),
  v.check((rule) => !!accessOf(rule), "expected a rule such as Read(./.env)"),
);
const HOOK = v.strictObject(
  { event: v.string(), matcher: v.optional(v.string()), command: v.optional(v.string()) },
  "expected an object with `event`, and optionally `matcher` and `command`",
);
const SERVER = v.union(
  [v.string(), v.strictObject({ name: v.string(), runs: v.string() })],
  "expected a name, or an object with `name` and `runs`",
);

export default defineRule({
  id: "policy",
  severity: "error",
  summary: "A required deny rule or hook is absent, or an MCP server is not on the list",
  explanation: `This rule holds a project to what its team requires, and reports nothing until its options say what that
is. It is meant for a [shared configuration](../policy.md) that locks it.

Deny rules and hooks are looked for in Claude Code's shared settings at the root. They count only if they take effect,
so not in a file that the client discards, nor under \`disableAllHooks\`. A hook does not count if it has an \`if\`, if
it runs before a tool and has \`async\`, or if the required text appears only in a comment or an \`echo\`. A wider deny
rule or matcher satisfies a narrower one. The list of MCP servers holds for every agent and folder.`,
  options: {
    deny: v.optional(v.pipe(v.array(DENY_RULE), v.description("The deny rules that the project must have.")), []),
    hooks: v.optional(
      v.pipe(
        v.array(HOOK),
        v.description(
          "The hooks that it must have. Each has an `event`, and may have a `matcher` and a text that its `command` must contain.",
        ),
      ),
      [],
    ),
    mcpServers: v.optional(
      v.pipe(
        v.nullable(v.array(SERVER)),
        v.description(
          "The only MCP servers that it may have: each a name, or a `name` and the command line or address that it `runs`. `*` stands for any text. With null, all are allowed.",
        ),
      ),
      null,
    ),
  },
  examples: () => ({
    bad: { [CONFIG_NAME]: EXAMPLE_POLICY, [SETTINGS]: "{}\n" },
    good: { [CONFIG_NAME]: EXAMPLE_POLICY, [SETTINGS]: '{ "permissions": { "deny": ["Read(./.env)"] } }\n' },
  }),
  *check(project) {
    const quote = quoterOf(project);
    const { deny, hooks } = project.optionsFor(SETTINGS);
    const powers = powersOf(project);
    const written = powers.filter(({ agent, scope }) => agent === claudeCode && !scope);
    const inForce = written.filter(({ ignored }) => !ignored);
    const at = startOf(SETTINGS);
    /** Why a requirement is not met, or undefined if it is. */
    const absence = (isMetBy: (powers: Power[]) => boolean): string | undefined => {
      if (isMetBy(inForce)) return undefined;
      const reason = isMetBy(written) && written.find(({ ignored, kind }) => ignored && kind !== "setting")?.ignored;
      return reason ? `which has no effect: ${reason}` : "which the project's settings lack";
    };

    for (const name of deny) {
      const reason = absence((held) => coverageBy(held)({ kind: "deny", name, at, access: accessOf(name) }));
      if (reason)
        yield {
          at,
          subject: `deny ${name}`,
          message: `The policy requires the deny rule ${quote(name)}, ${reason}`,
          help: `Add it to \`permissions.deny\` in ${SETTINGS}.`,
        };
    }
    for (const { event, matcher, command = "" } of hooks) {
      const tools = matcher?.split(/\s*[|,]\s*/) ?? [];
      const reason = absence((held) => {
        const alike = held.filter((hook) => hook.kind === "hook" && hook.name === event && runsInFull(hook, command));
        const matchers = alike.map((hook) => hook.matcher);
        return alike.length > 0 && (matchers.includes("*") || tools.every((tool) => matchers.includes(tool)));
      });
      const hook = `${hookInWords({ kind: "hook", name: event, at }, tools, quote)}${command && ` that runs ${quote(command)}`}`;
      if (reason)
        yield {
          at,
          subject: `hook ${event} ${tools.join("|")} ${command}`,
          message: `The policy requires a ${hook}, ${reason}`,
          help: `Add it under \`hooks\` in ${SETTINGS}.`,
        };
    }
    for (const { kind, name, value = "", at: place } of powers) {
      const servers = kind === "mcp-server" ? project.optionsFor(place.file).mcpServers : null;
      const allowed = servers?.map((server) => (typeof server === "string" ? { name: server, runs: "*" } : server));
      const named = allowed?.filter((server) => matchesWildcards(server.name, name)) ?? [];
      if (!allowed || named.some(({ runs }) => matchesWildcards(runs, value))) continue;
      const choices = named.length ? named.map(({ runs }) => runs) : allowed.map((server) => server.name);
      yield {
        at: place,
        subject: `server ${name}`,
        message: `The policy does not allow the MCP server ${quote(name)}${named.length ? ` to run ${quote(value)}` : ""}`,
        help: `Remove it, or ask for the policy to be changed. It allows ${listOf(choices.map(quote), 8) || "none"}.`,
      };
    }
  },
});

/** Whether the hook runs `text` for every call that its matcher covers, and the client waits for a guard's answer. */
function runsInFull({ name, value, command, details = {} }: Power, text: string): boolean {
  const isMuted = "if" in details || (details.async === "true" && GUARD_EVENTS.includes(name));
  if (isMuted || !value?.includes(text)) return false;
  const commands = command && text && !/^(echo|printf)\b/.test(text) ? parseShell(command)?.commands : undefined;
  return commands?.some(([program = ""]) => !/^(echo|printf|true|:|exit)$/.test(program)) ?? true;
}
