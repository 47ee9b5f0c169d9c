// What a hook is given, and which answers stop the client. The fields are those of the vendor's Agent SDK for the client
// version in ../tables.ts, and the answers are recorded in test/conformance/probes/guards.jsonl.
import type { Printed } from "../../../scripts/outline.ts";
import { stringOf, valueOf } from "../../../syntax/data.ts";
import {
  BEFORE_PROMPT,
  BEFORE_TOOL,
  maySay,
  wrongEventName,
  type GuardEvent,
  type Protocol,
} from "../../common/guards/protocol.ts";

const COMMON_FIELDS = `hook_event_name session_id transcript_path cwd prompt_id permission_mode agent_id agent_type effort
  model context_window`;
const TOOL_FIELDS = "tool_name tool_input mcp_server";
const STOP_FIELDS = "stop_hook_active last_assistant_message background_tasks session_crons";

const AT_STOP = { stops: "stop", judged: "last_assistant_message" } as const;

export const CLAUDE_PROTOCOL: Protocol = {
  client: "Claude Code",
  events: new Map([
    eventOf("PreToolUse", {
      ...BEFORE_TOOL,
      fields: `${TOOL_FIELDS} tool_use_id`,
      answer: '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}',
      blocksOn: (answer) => maySay(answer, "hookSpecificOutput.permissionDecision", "deny", "ask", "defer"),
    }),
    eventOf("PermissionRequest", {
      ...BEFORE_TOOL,
      goesOn: "the request is not denied",
      fields: `${TOOL_FIELDS} permission_suggestions`,
      answer: '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny"}}}',
      blocksOn: ({ hookSpecificOutput: own }) =>
        typeof own === "object" && (typeof own.decision === "object" || maySay(own, "decision")),
    }),
    eventOf("UserPromptSubmit", { ...BEFORE_PROMPT, fields: "prompt source session_title attachments" }),
    eventOf("Stop", { ...AT_STOP, goesOn: "the agent stops", fields: STOP_FIELDS }),
    eventOf("SubagentStop", {
      ...AT_STOP,
      goesOn: "the subagent stops",
      fields: `${STOP_FIELDS} agent_transcript_path`,
    }),
  ]),
  toolInputs: new Map([
    ["Bash", "command timeout description run_in_background dangerouslyDisableSandbox"],
    ["Read", "file_path offset limit pages allow_large"],
    ["Edit", "file_path old_string new_string replace_all"],
    ["MultiEdit", "file_path edits"],
    ["Write", "file_path content"],
    ["NotebookEdit", "notebook_path cell_id new_source cell_type edit_mode"],
    ["WebFetch", "url prompt offset"],
  ]),
  failsClosed: (handler) => stringOf(valueOf(handler, "onFailure")) === "block",
  hasAsync: true,
  isRecorded: true,
};

/** Adds the fields and the answers that all events share. */
function eventOf(
  name: string,
  own: Omit<GuardEvent, "answer" | "blocksOn"> & Partial<GuardEvent>,
): [string, GuardEvent] {
  const blocksOn = (answer: Printed): boolean =>
    maySay(answer, "decision", "block") ||
    maySay(answer, "continue", false) ||
    maySay(answer, "hookSpecificOutput") ||
    !!own.blocksOn?.(answer);
  return [
    name,
    {
      answer: '{"decision": "block", "reason": "…"}',
      ...own,
      fields: `${COMMON_FIELDS} ${own.fields}`,
      blocksOn,
      rejectionOf: (answer) => rejectionOf(name, answer),
    },
  ];
}

function rejectionOf(event: string, answer: Printed): string | undefined {
  const { decision, hookSpecificOutput: own } = answer;
  if (typeof decision === "string" && !["block", "approve"].includes(decision))
    return '`decision` takes only "block" or "approve"';
  const permission = typeof own === "object" && own.permissionDecision;
  const isUnknown = typeof permission === "string" && !/^(allow|deny|ask|defer)$/.test(permission);
  return (
    wrongEventName(event, answer) ??
    (isUnknown ? '`permissionDecision` takes only "allow", "deny", "ask" or "defer"' : undefined)
  );
}
