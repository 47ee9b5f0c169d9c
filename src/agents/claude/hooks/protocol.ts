// What a hook is given, and which answers stop the client. The fields are those of the vendor's Agent SDK for the client
// version in ../tables.ts, and the answers are recorded in test/conformance/probes/guards.jsonl.
import type { Printed } from "../../../scripts/outline.ts";
import { words } from "../../../support/wording.ts";

const COMMON_FIELDS = `hook_event_name session_id transcript_path cwd prompt_id permission_mode agent_id agent_type effort
  model context_window`;
const TOOL_FIELDS = "tool_name tool_input mcp_server";
const STOP_FIELDS = "stop_hook_active last_assistant_message background_tasks session_crons";

/**
 * The events at which a hook can stop something, each with what happens if the hook does not block, and the input fields
 * that only this event has.
 */
export const BLOCKING_EVENTS: ReadonlyMap<string, { goesOn: string; fields: string }> = new Map([
  ["PreToolUse", { goesOn: "the tool call goes ahead", fields: `${TOOL_FIELDS} tool_use_id` }],
  ["PermissionRequest", { goesOn: "the request is not denied", fields: `${TOOL_FIELDS} permission_suggestions` }],
  ["UserPromptSubmit", { goesOn: "the prompt is sent", fields: "prompt source session_title attachments" }],
  ["Stop", { goesOn: "the agent stops", fields: STOP_FIELDS }],
  ["SubagentStop", { goesOn: "the subagent stops", fields: `${STOP_FIELDS} agent_transcript_path` }],
]);

/** The fields of `tool_input`. */
export const TOOL_INPUTS: ReadonlyMap<string, string> = new Map([
  ["Bash", "command timeout description run_in_background dangerouslyDisableSandbox"],
  ["Read", "file_path offset limit pages allow_large"],
  ["Edit", "file_path old_string new_string replace_all"],
  ["MultiEdit", "file_path edits"],
  ["Write", "file_path content"],
  ["NotebookEdit", "notebook_path cell_id new_source cell_type edit_mode"],
  ["WebFetch", "url prompt offset"],
]);

export function carries(event: string, field: string): boolean {
  return words(`${COMMON_FIELDS} ${BLOCKING_EVENTS.get(event)?.fields ?? ""}`).includes(field);
}

/** The answer that blocks at an event, for a help text. */
export function blockingAnswer(event: string): string {
  if (event === "PermissionRequest")
    return `{"hookSpecificOutput": {"hookEventName": "${event}", "decision": {"behavior": "deny"}}}`;
  return event === "PreToolUse"
    ? `{"hookSpecificOutput": {"hookEventName": "${event}", "permissionDecision": "deny"}}`
    : '{"decision": "block", "reason": "…"}';
}

/** Whether the client may block on this answer. A value that is computed is taken to be the right one. */
export function mayBlock(event: string, answer: Printed): boolean {
  if (rejectionOf(event, answer)) return false;
  const may = (object: Printed, key: string, ...values: unknown[]): boolean =>
    key in object && [undefined, ...values].includes(object[key]);
  const own = answer.hookSpecificOutput;
  if (may(answer, "decision", "block") || may(answer, "continue", false) || may(answer, "hookSpecificOutput"))
    return true;
  if (typeof own !== "object") return false;
  if (event === "PermissionRequest") return typeof own.decision === "object" || may(own, "decision");
  return event === "PreToolUse" && may(own, "permissionDecision", "deny", "ask", "defer");
}

/** Why the client does not block on an answer that is evidently meant to. Undefined for any other answer. */
export function whyIgnored(event: string, answer: Printed): string | undefined {
  const refusal = refusalIn(answer);
  if (!refusal || mayBlock(event, answer)) return undefined;
  const place = refusal.includes(".") ? "" : " at the top level";
  return rejectionOf(event, answer) ?? `a ${event} hook's \`${refusal}\`${place} is not read`;
}

/** Why the client discards the whole answer. */
function rejectionOf(event: string, { decision, hookSpecificOutput: own }: Printed): string | undefined {
  if (typeof decision === "string" && !["block", "approve"].includes(decision))
    return '`decision` takes only "block" or "approve"';
  if (typeof own !== "object") return undefined;
  if (!("hookEventName" in own)) return "`hookSpecificOutput` has no `hookEventName`";
  if ((own.hookEventName ?? event) !== event) return `its \`hookEventName\` is not ${event}`;
  const isUnknown =
    typeof own.permissionDecision === "string" && !/^(allow|deny|ask|defer)$/.test(own.permissionDecision);
  return isUnknown ? '`permissionDecision` takes only "allow", "deny", "ask" or "defer"' : undefined;
}

/** The keys that lead to a value that says no, as in `"permission": "deny"` or `"block": true`. */
function refusalIn(answer: Printed): string | undefined {
  for (const [key, value] of Object.entries(answer)) {
    const inner = typeof value === "object" && /^(hook_?specific_?output|decision)$/i.test(key) && refusalIn(value);
    if (inner) return `${key}.${inner}`;
    const saysNo =
      typeof value === "string"
        ? /decision|^(permission|action|behavior|result|status)$/i.test(key) &&
          /^(block|deny|denied|reject|ask$)/i.test(value)
        : value === true
          ? /^(block|deny)/.test(key)
          : value === false && /^(allow|approve)/.test(key);
    if (saysNo) return key;
  }
  return undefined;
}
