// A hook that is meant to stop something, and a reason why it cannot.
import type { Outline } from "../../../scripts/outline.ts";
import type { Span } from "../../../syntax/span.ts";
import type { Program } from "./programs.ts";
import type { GuardEvent } from "./protocol.ts";

export interface GuardFault {
  /** Faults of one kind in one program have one cause. */
  kind: string;
  at: Span;
  /** Completes "This guard does not block: …". */
  reason: string;
  help: string;
  /** False if the author may not have meant to block there, or the guard has other ways to. */
  isCertain: boolean;
}

/** A program, at the one event that it serves. */
export interface Listener extends Program {
  name: string;
  event: GuardEvent;
}

export interface Guard extends Listener {
  code: Outline;
  /** True if some branch has an exit or an answer that blocks. */
  blocks: boolean;
  /** True if it has a way to block, or one that we cannot follow. */
  mayBlock: boolean;
}
