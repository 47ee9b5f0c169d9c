// What Gemini CLI gives a guard, and what stops it:
// https://github.com/google-gemini/gemini-cli/blob/main/docs/hooks/reference.md
// The answers are recorded in test/conformance/probes/setup.
import type { Printed } from "../../scripts/outline.ts";
import { BEFORE_PROMPT, BEFORE_TOOL, maySay, type Protocol } from "../common/guards/protocol.ts";

const FIELDS = "session_id transcript_path cwd hook_event_name timestamp";
const ANSWERS = {
  answer: '{"decision": "deny", "reason": "…"}',
  blocksOn: (answer: Printed): boolean =>
    maySay(answer, "decision", "deny", "block", "ask") || maySay(answer, "continue", false),
};

export const GEMINI_PROTOCOL: Protocol = {
  client: "Gemini CLI",
  events: new Map([
    [
      "BeforeTool",
      { ...BEFORE_TOOL, ...ANSWERS, fields: `${FIELDS} tool_name tool_input mcp_context original_request_name` },
    ],
    ["BeforeAgent", { ...BEFORE_PROMPT, ...ANSWERS, fields: `${FIELDS} prompt` }],
  ]),
  // Its documentation names only 2.
  blocksOnExit: (code) => code > 1,
  readsStderr: true,
  isRecorded: true,
};
