// The claims that a change makes false.
import type { Change } from "../change/change.ts";
import { cached } from "../support/collections.ts";
import { falseClaimsOf, heldBetter, type Claim, type Removal } from "./claim.ts";
import { CLAIM_KINDS } from "./registry.ts";

export interface LostClaim extends Removal {
  claim: Claim;
}

const known = new WeakMap<Change, LostClaim[]>();

/** Each claim that was true before the change and is false after it, with what its kind says about that. */
export function lostClaims(change: Change): LostClaim[] {
  return cached(known, change, () => findLost(change));
}

function findLost(change: Change): LostClaim[] {
  const { before, after } = change;
  return CLAIM_KINDS.flatMap((kind) =>
    (kind.removal ? falseClaimsOf(kind, after) : []).flatMap(({ claim, text, verdict }) => {
      if (before === after) return [];
      const { document } = text;
      const oldFile = change.oldPathOf(document.path);
      if (after.settings.ignores(document.path) || !heldBetter(kind.verify(claim, before, oldFile), verdict)) return [];
      const removal = kind.removal?.(claim, change, text);
      if (!removal) return [];
      // A line that the same change writes may well say, in any language, that the thing is gone.
      const line = document.slice(document.lineAt(claim.span.start)).trim();
      const isOldLine = before.snapshot.entry(oldFile)?.kind === "file" && before.open(oldFile).text.includes(line);
      return [
        { ...removal, claim, isCertain: removal.isCertain && isOldLine, edits: isOldLine ? removal.edits : undefined },
      ];
    }),
  );
}
