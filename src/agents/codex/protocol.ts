// What Codex gives a guard, and what stops it: https://developers.openai.com/codex/hooks
// The answers are recorded in test/conformance/probes/setup.
import type { Printed } from "../../scripts/outline.ts";
import { BEFORE_PROMPT, BEFORE_TOOL, maySay, wrongEventName, type Protocol } from "../common/guards/protocol.ts";

const FIELDS = "session_id turn_id transcript_path cwd hook_event_name model permission_mode agent_id agent_type";

export const CODEX_PROTOCOL: Protocol = {
  client: "Codex",
  events: new Map([
    [
      "PreToolUse",
      {
        ...BEFORE_TOOL,
        fields: `${FIELDS} tool_name tool_input tool_use_id`,
        answer: '{"decision": "block", "reason": "…"}',
        blocksOn: (answer) =>
          maySay(answer, "decision", "block") || maySay(answer, "hookSpecificOutput.permissionDecision", "deny"),
        rejectionOf: (answer) =>
          wrongDecision(answer) ?? wrongEventName("PreToolUse", answer) ?? wrongPermission(answer),
      },
    ],
    [
      "UserPromptSubmit",
      {
        ...BEFORE_PROMPT,
        fields: `${FIELDS} prompt`,
        answer: '{"decision": "block", "reason": "…"}',
        blocksOn: (answer) => maySay(answer, "decision", "block") || maySay(answer, "continue", false),
        rejectionOf: wrongDecision,
      },
    ],
  ]),
  // Edit and Write stand for apply_patch, whose `command` is the patch. MultiEdit matches no tool.
  toolInputs: new Map([
    ["Bash", "command"],
    ["apply_patch", "command"],
    ["Edit", "command"],
    ["Write", "command"],
    ["MultiEdit", ""],
  ]),
  // The lines of a patch that name its files.
  searchesInput: /\b(Add|Update|Delete)\b.{0,30} File\b|Begin Patch/,
  hasAsync: true,
  needsStderr: true,
  needsSuccess: true,
  isRecorded: true,
};

function wrongDecision(answer: Printed): string | undefined {
  if (answer.decision === "deny") return '`decision` does not take "deny"';
  return answer.decision === "block" && !("reason" in answer) ? "its answer has no `reason`" : undefined;
}

function wrongPermission(answer: Printed): string | undefined {
  if ("permissionDecision" in answer) return "an answer with `permissionDecision` at the top level is discarded";
  const own = answer.hookSpecificOutput;
  if (typeof own !== "object") return undefined;
  if (own.permissionDecision === "ask") return '`permissionDecision` does not take "ask"';
  const lacksReason = own.permissionDecision === "deny" && !("permissionDecisionReason" in own);
  return lacksReason ? "its answer has no `permissionDecisionReason`" : undefined;
}
