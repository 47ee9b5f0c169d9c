import * as v from "valibot";
import { fieldsOf, scalarOf, toPlain, type Data, type Field } from "../../documents/data.ts";
import { GUARD_EVENTS } from "./tables.ts";

const timeout = v.optional(v.pipe(v.number(), v.gtValue(0)));

const handler = v.variant("type", [
  v.object({ type: v.literal("command"), command: v.string(), timeout }),
  v.object({ type: v.picklist(["prompt", "agent"]), prompt: v.string(), timeout }),
  v.object({ type: v.literal("http"), url: v.string(), timeout }),
  v.object({ type: v.literal("mcp_tool"), timeout }),
]);

const groups = v.array(v.object({ matcher: v.optional(v.string()), hooks: v.array(handler) }));

/** The first guard event under `hooks` that is malformed. The client would rather drop the file than skip a guard. */
export function malformedGuard(hooks: Data | undefined): Field | undefined {
  return fieldsOf(hooks).find(
    ({ key, value }) => GUARD_EVENTS.includes(key) && scalarOf(value) !== null && !v.is(groups, toPlain(value)),
  );
}
