import type { Claim, FalseClaim } from "../../src/claims/claim.ts";
import { groupBy } from "../../src/support/collections.ts";
import type { Problem } from "../define-rule.ts";

export type ClaimInText<C extends Claim> = Pick<FalseClaim<C>, "claim" | "text">;

export interface Cause<C extends Claim> extends ClaimInText<C> {
  /** Every claim with this cause, the first included. */
  claims: C[];
  place: Pick<Problem, "at" | "subject" | "related">;
}

/** Groups the false claims that have one cause. The first of each group is reported, and the others are its related places. */
export function causesOf<C extends Claim>(
  found: readonly ClaimInText<C>[],
  keyOf: (each: ClaimInText<C>) => string,
): Cause<C>[] {
  return [...groupBy(found, keyOf).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const related = others.map(({ claim }) => ({ at: claim.span, message: "also said here" }));
    const claims = [first, ...others].map(({ claim }) => claim);
    return { ...first, claims, place: { at: first.claim.span, subject: first.claim.name, related } };
  });
}

/** The `cause` of the problems about a name that a change gives up. */
export function causeOfLost(name: string): string {
  return `This change gives up \`${name}\``;
}

/** The end of a message that says since when it holds. Empty if that is not known. */
export function since(commit: string | undefined): string {
  return commit ? ` (since ${commit})` : "";
}
