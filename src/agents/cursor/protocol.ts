// What Cursor gives a guard, and what stops it, as its documentation describes: https://cursor.com/docs/hooks
// It also takes Claude Code's answers: https://cursor.com/docs/reference/third-party-hooks
import { scalarOf, valueOf } from "../../syntax/data.ts";
import { BEFORE_PROMPT, BEFORE_TOOL, maySay, type GuardEvent, type Protocol } from "../common/guards/protocol.ts";

const FIELDS = `conversation_id generation_id session_id model model_params hook_event_name cursor_version workspace_roots
  user_email transcript_path cwd`;

function eventOf(fields: string, own?: Partial<GuardEvent>): GuardEvent {
  return {
    ...BEFORE_TOOL,
    fields: `${FIELDS} ${fields}`,
    answer: '{"permission": "deny"}',
    blocksOn: (answer) =>
      maySay(answer, "continue", false) ||
      ["permission", "decision", "permissionDecision", "hookSpecificOutput.permissionDecision"].some((path) =>
        maySay(answer, path, "deny", "block", "ask"),
      ),
    ...own,
  };
}

export const CURSOR_PROTOCOL: Protocol = {
  client: "Cursor",
  events: new Map([
    ["preToolUse", eventOf("tool_name tool_input tool_use_id agent_message")],
    ["beforeShellExecution", eventOf("command sandbox", { judged: "command" })],
    ["beforeMCPExecution", eventOf("tool_name tool_input mcp_server_name url command")],
    ["beforeReadFile", eventOf("file_path content attachments", { judged: "file_path" })],
    ["beforeSubmitPrompt", eventOf("prompt attachments", { ...BEFORE_PROMPT, answer: '{"continue": false}' })],
  ]),
  failsClosed: (handler) => scalarOf(valueOf(handler, "failClosed")) === true,
  mayBlockOnAnyOutput: true,
  hasOwnFieldNames: true,
};
