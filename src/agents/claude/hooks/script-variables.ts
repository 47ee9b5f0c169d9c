// Variables in which a hook's script expects its input. The input comes as JSON on stdin, and in no variable.
import { uniqueBy } from "../../../support/collections.ts";
import type { ClaudeSetup } from "../setup.ts";
import type { Weakness } from "./fragility.ts";
import type { Program } from "./programs.ts";

/** Each family of names, with the field of the input that holds it. Names that a team may well set itself are left out. */
const FIELDS: readonly [RegExp, string][] = [
  [/^(CLAUDE_(HOOK_)?)?TOOL_NAME$/, "tool_name"],
  [/^(CLAUDE_(HOOK_)?)?TOOL_(OUTPUT|RESULT|RESPONSE)/, "tool_response"],
  [
    /^(CLAUDE_(HOOK_)?)?TOOL_(INPUT|ARGS|PARAM)|^CLAUDE_(HOOK_INPUT|(TOOL_|EDITED_|CHANGED_)?FILE(S|_PATHS?)|(TOOL|BASH)_COMMAND)$/,
    "tool_input",
  ],
  [/^CLAUDE_USER_PROMPT$/, "prompt"],
  [/^CLAUDE_(HOOK_)?EVENT(_NAME|_TYPE)?$/, "hook_event_name"],
  [/^CLAUDE_SESSION_ID$/, "session_id"],
];

/** A variable is not reported if the script also looks in the input, or if a hook's command or the settings may set it. */
export function unsetVariablesIn({ script, text, hooks, outline, placeOf }: Program, setup: ClaudeSetup): Weakness[] {
  const fieldOf = (name: string): string | undefined => FIELDS.find(([names]) => names.test(name))?.[1];
  const files = [...setup.settings, ...hooks.map(({ set }) => set)].map(({ document }) => document);
  const isUnset = (name: string): boolean => {
    const field = fieldOf(name);
    if (!field) return false;
    // Other agents do set names without the client's prefix, so beside stdin they are a fallback.
    const isReadToo =
      /stdin|\bjq\b|\bcat\)|Sync\(0/i.test(text) &&
      (name.startsWith("TOOL_") || new RegExp(`[.'"]${field}\\b`).test(text));
    return !isReadToo && !files.some((file) => file.text.includes(`${name}=`) || file.text.includes(`"${name}"`));
  };
  const suspects = new Set([...new Set(script && text.match(/\b(CLAUDE|TOOL)_\w+/g))].filter(isUnset));
  const code = suspects.size ? outline() : undefined;
  // A file that the script sources may set a variable without the client's prefix.
  const unset = code?.variables.filter(
    ({ name }) => suspects.has(name) && (!code.delegates || name.startsWith("CLAUDE_")),
  );
  return uniqueBy(unset ?? [], ({ name }) => name).map((variable) => ({
    kind: `variable ${fieldOf(variable.name) === "session_id" ? "session" : "input"}`,
    // Without the session's id a hook still does its work.
    severity: fieldOf(variable.name) === "session_id" ? "advice" : undefined,
    at: placeOf(variable),
    message: `Claude Code never sets \`${variable.name}\`, so it is empty in this script`,
    help: `Read \`${fieldOf(variable.name)}\` from the JSON that the hook gets on stdin.`,
  }));
}
