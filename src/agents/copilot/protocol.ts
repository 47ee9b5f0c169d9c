// What Copilot CLI gives a guard, and what stops it: https://docs.github.com/en/copilot/reference/hooks-reference
// The answers are recorded in test/conformance/probes/setup. VS Code runs the same hooks and was not recorded, so no fault
// is an error, and `"continue": false`, which only VS Code heeds, is let pass.
import type { Printed } from "../../scripts/outline.ts";
import { BEFORE_TOOL, maySay, type Protocol } from "../common/guards/protocol.ts";

const ANSWER = '{"permissionDecision": "deny", "permissionDecisionReason": "…"}';

const denies = (answer: Printed): boolean =>
  maySay(answer, "permissionDecision", "deny", "ask") || maySay(answer, "continue", false);

export const COPILOT_PROTOCOL: Protocol = {
  client: "Copilot CLI",
  // The spelling of the event picks the form of the input and of the answer.
  events: new Map([
    [
      "preToolUse",
      {
        ...BEFORE_TOOL,
        fields: "sessionId timestamp cwd toolName toolArgs",
        judged: "toolArgs",
        answer: ANSWER,
        blocksOn: denies,
      },
    ],
    [
      "PreToolUse",
      {
        ...BEFORE_TOOL,
        fields: "hook_event_name session_id timestamp cwd tool_name tool_input tool_use_id transcript_path",
        answer: ANSWER,
        blocksOn: (answer) => denies(answer) || maySay(answer, "hookSpecificOutput.permissionDecision", "deny", "ask"),
      },
    ],
  ]),
  blocksOnExit: (code) => code !== 0,
  hasOwnFieldNames: true,
};
