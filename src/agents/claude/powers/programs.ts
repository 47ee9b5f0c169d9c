// What Claude Code's hooks may do.
import { isTrue, stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Power } from "../../common/powers.ts";
import { matchersOf, mayBlock, programOf } from "../../common/programs.ts";
import { CLAUDE_PROTOCOL } from "../hooks/protocol.ts";
import type { PlacedHook } from "../setup.ts";
import { GUARD_EVENTS, HOOK_EVENTS } from "../tables.ts";

const BLOCKS = /\bexit[ (]2\b|decision\W{1,6}block\b/;

/** One power for each tool that the hook is for. `scripts` are those of its scripts that the project has. */
export function hookPowers({ event, group, handler, line }: PlacedHook, scripts: readonly Document[]): Power[] {
  const program = programOf(handler);
  const isKnown = HOOK_EVENTS.includes(event.key);
  const isGuardEvent = GUARD_EVENTS.includes(event.key);
  // Most hooks at a prompt or a stop only notify, so such a hook counts as a guard only if its code blocks.
  const blocks = isGuardEvent
    ? mayBlock(program.command, line, scripts)
    : CLAUDE_PROTOCOL.events.has(event.key) &&
      [program.command ?? "", ...scripts.map(({ text }) => text)].some((text) => BLOCKS.test(text));
  return matchersOf(stringOf(valueOf(group, "matcher"))).map((matcher): Power => ({
    ...{ kind: "hook", name: event.key, at: (valueOf(handler, "command") ?? handler).span, ...program },
    matcher,
    restricts: blocks && !isTrue(valueOf(handler, "async")),
    isMinor: !isGuardEvent,
    ignored: isKnown ? undefined : "Claude Code has no such event",
  }));
}
