import type { ClaimKind } from "./claim.ts";

/** Every kind of claim. `reference-removed` holds each of them against a change. */
export const CLAIM_KINDS: readonly ClaimKind[] = [
  // One line for each kind.
];
