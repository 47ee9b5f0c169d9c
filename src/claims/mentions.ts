// What the rules about stale claims share: one finding for all mentions in a file, and the words for "since when".
import { groupBy } from "../support/collections.ts";
import type { Span } from "../syntax/span.ts";
import type { Claim, FalseClaim } from "./claim.ts";
import type { Evidence } from "./evidence.ts";

/** The mentions of each thing in each file. No group is empty. */
export function mentionsOf<C extends Claim>(
  claims: readonly FalseClaim<C>[],
  keyOf: (claim: C) => string,
): [FalseClaim<C>, ...FalseClaim<C>[]][] {
  const groups = groupBy(claims, ({ claim }) => `${claim.span.file}\0${keyOf(claim)}`);
  return [...groups.values()] as [FalseClaim<C>, ...FalseClaim<C>[]][];
}

/** The places of a finding: `first`, and the other mentions as related places. */
export function placesOf(
  first: Claim,
  mentions: readonly { claim: Claim }[],
): { at: Span; related: { at: Span; message: string }[] } {
  const others = mentions.filter(({ claim }) => claim !== first);
  return { at: first.span, related: others.map(({ claim }) => ({ at: claim.span, message: "also named here" })) };
}

/** Such as ": it was renamed to vat.ts in abc1234". Empty if history shows no commit that made the claim false. */
export function sinceWhen({ brokenIn }: Evidence, successor?: string): string {
  if (!brokenIn) return "";
  return `: it was ${successor ? `renamed to ${successor}` : "removed"} in ${brokenIn}`;
}
