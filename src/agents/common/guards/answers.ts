// What a client makes of the JSON object that a guard prints.
import type { Printed } from "../../../scripts/outline.ts";
import type { GuardEvent } from "./protocol.ts";

export function mayBlock(event: GuardEvent, answer: Printed): boolean {
  return !event.rejectionOf?.(answer) && event.blocksOn(answer);
}

/** Why the client does not block on an answer that is evidently meant to. Undefined for any other answer. */
export function whyIgnored(name: string, event: GuardEvent, answer: Printed): string | undefined {
  const refusal = refusalIn(answer);
  if (!refusal || mayBlock(event, answer)) return undefined;
  const place = refusal.includes(".") ? "" : " at the top level";
  return event.rejectionOf?.(answer) ?? `a ${name} hook's \`${refusal}\`${place} is not read`;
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
          : value === false && /^(allow|approve|continue$)/.test(key);
    if (saysNo) return key;
  }
  return undefined;
}
