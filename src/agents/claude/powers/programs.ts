// What Claude Code's hooks may do.
import { isTrue, stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Power } from "../../common/powers.ts";
import { matchersOf, mayBlock, programOf } from "../../common/programs.ts";
import type { PlacedHook } from "../setup.ts";
import { GUARD_EVENTS, HOOK_EVENTS } from "../tables.ts";

/** One power for each tool that the hook is for. `scripts` are those of its scripts that the project has. */
export function hookPowers({ event, group, handler, line }: PlacedHook, scripts: readonly Document[]): Power[] {
  const program = programOf(handler);
  const isKnown = HOOK_EVENTS.includes(event.key);
  const canBlock = GUARD_EVENTS.includes(event.key) && !isTrue(valueOf(handler, "async"));
  return matchersOf(stringOf(valueOf(group, "matcher"))).map((matcher): Power => ({
    ...{ kind: "hook", name: event.key, at: (valueOf(handler, "command") ?? handler).span, ...program },
    matcher,
    restricts: canBlock && mayBlock(program.command, line, scripts),
    ignored: isKnown ? undefined : "Claude Code has no such event",
  }));
}
