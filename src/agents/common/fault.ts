import type { Span } from "../../syntax/span.ts";

/** Something in an agent's files that keeps them from working. */
export interface Fault {
  at: Span;
  /** A clause without a capital or a full stop. */
  reason: string;
  help: string;
  /** True for a skill that breaks the Agent Skills specification, and not just one client's rules. */
  breaksSpec?: boolean;
}
