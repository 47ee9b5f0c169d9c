// The table in which a client says what its guards are given, and which of their answers stop it.
import type { Printed } from "../../../scripts/outline.ts";
import type { Data } from "../../../syntax/data.ts";

export interface Protocol {
  /** The client's name in messages. */
  client: string;
  /** The events whose hooks are judged as guards. */
  events: ReadonlyMap<string, GuardEvent>;
  /** The fields of `tool_input`, for each name in a matcher. The first is the one that we suggest. */
  toolInputs?: ReadonlyMap<string, string>;
  /** What shows that a script finds its way in `tool_input` without naming a field. */
  searchesInput?: RegExp;
  /** Whether an exit code blocks. By default only 2 does. */
  blocksOnExit?(code: number): boolean;
  /** Whether a hook's entry makes every failure block. */
  failsClosed?(handler: Data): boolean;
  /** True if it does not wait for a hook with `async`. */
  hasAsync?: boolean;
  /** True if an exit blocks only with a reason on stderr. */
  needsStderr?: boolean;
  /** True if an answer counts only after an exit with 0. */
  needsSuccess?: boolean;
  /** True if an answer on stderr counts too. */
  readsStderr?: boolean;
  /** True if it may block on output that it does not understand, so that no answer is surely ignored. */
  mayBlockOnAnyOutput?: boolean;
  /** True if its input does not always call the tool `tool_name` and the arguments `tool_input`. */
  hasOwnFieldNames?: boolean;
  /** True if every client that reads these hooks was seen to act so. Only then is a fault an error. */
  isRecorded?: boolean;
}

export interface GuardEvent {
  /** What a guard stops here: an action of the agent, the user's prompt, or the end of a turn. */
  stops: "action" | "prompt" | "stop";
  /** What happens if the hook does not block. */
  goesOn: string;
  /** All fields of the input. */
  fields: string;
  /** The field that holds what a guard judges. */
  judged: string;
  /** An answer that blocks, for a help text. */
  answer: string;
  /** Whether an answer that the client does not discard may block. */
  blocksOn(answer: Printed): boolean;
  /** Why the client discards a whole answer. */
  rejectionOf?(answer: Printed): string | undefined;
}

export const BEFORE_TOOL = { stops: "action", goesOn: "the tool call goes ahead", judged: "tool_input" } as const;
export const BEFORE_PROMPT = { stops: "prompt", goesOn: "the prompt is sent", judged: "prompt" } as const;

/** Whether an answer has one of these values at a path such as `a.b`. A value that is computed is taken to be one. */
export function maySay(answer: Printed, path: string, ...values: (string | boolean)[]): boolean {
  const [key = "", ...rest] = path.split(".");
  const value = answer[key];
  if (value === undefined) return key in answer;
  if (typeof value === "object") return rest.length > 0 && maySay(value, rest.join("."), ...values);
  return !rest.length && values.includes(value);
}

/** Why a client that takes Claude Code's `hookSpecificOutput` discards it. */
export function wrongEventName(event: string, { hookSpecificOutput: own }: Printed): string | undefined {
  if (typeof own !== "object") return undefined;
  if (!("hookEventName" in own)) return "`hookSpecificOutput` has no `hookEventName`";
  return (own.hookEventName ?? event) === event ? undefined : `its \`hookEventName\` is not ${event}`;
}
