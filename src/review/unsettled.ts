// The claims of the texts that the repository does not confirm. Many are too weak to report, and a reader can tell which matter.
import { CLAIM_KINDS } from "../claims/registry.ts";
import type { Verdict } from "../claims/claim.ts";
import type { Project } from "../context/project.ts";
import { excerpt } from "../support/wording.ts";
import { fitting, type Piece } from "./parts.ts";

const MOST_CHARACTERS = 6_000;
/** In the order in which they are worth a reader's time. */
const OUTCOMES: [Verdict, string][] = [
  ["false", "not found"],
  ["nearly", "found only elsewhere"],
  ["unknown", "could not be checked"],
];

/** One line for each claim in the pieces, as in "CLAUDE.md: src/tax.ts (not found)". */
export function unsettledClaims(project: Project, pieces: readonly Piece[]): string[] {
  const claims = pieces.flatMap(({ of, text }) =>
    CLAIM_KINDS.flatMap((kind) =>
      kind
        .extract(of, project)
        .map((claim) => ({ claim, of, text, verdict: kind.verify(claim, project, of.document.path) })),
    ),
  );
  const lines = OUTCOMES.flatMap(([wanted, outcome]) =>
    claims
      .filter(({ claim, of, text, verdict }) => verdict === wanted && text.includes(of.document.slice(claim.span)))
      .map(({ claim, of }) => `${of.document.path}: ${excerpt(of.document.slice(claim.span))} (${outcome})`),
  );
  return fitting([...new Set(lines)], ({ length }) => length, MOST_CHARACTERS);
}
