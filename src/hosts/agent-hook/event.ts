// What Claude Code tells a hook.
import * as v from "valibot";
import { UsageError } from "../../support/errors.ts";

const optionalText = v.nullish(v.string());

const eventSchema = v.object({
  hook_event_name: v.string(),
  session_id: optionalText,
  /** Set inside a subagent. */
  agent_id: optionalText,
  agent_type: optionalText,
  cwd: optionalText,
  tool_name: optionalText,
  tool_input: v.nullish(v.object({ file_path: optionalText })),
  /** True if the agent is at work only because a Stop hook sent it back. */
  stop_hook_active: v.nullish(v.boolean()),
});

export type HookEvent = v.InferOutput<typeof eventSchema>;

/** Throws `UsageError`. */
export function parseEvent(input: string): HookEvent {
  let json: unknown;
  try {
    json = JSON.parse(input);
  } catch {
    throw new UsageError("the input is not JSON");
  }
  const { success, output, issues } = v.safeParse(eventSchema, json);
  if (!success) throw new UsageError(`the input has no valid ${v.getDotPath(issues[0]) ?? "hook_event_name"}`);
  return output;
}
