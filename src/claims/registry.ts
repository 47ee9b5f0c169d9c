import type { ClaimKind } from "./claim.ts";
import { commandClaims } from "./commands/kind.ts";
import { linkClaims } from "./links.ts";
import { pathClaims } from "./paths/kind.ts";
import { patternClaims } from "./patterns.ts";
import { counts } from "./count.ts";
import { dependencies } from "./dependency.ts";
import { listCounts } from "./list-count.ts";
import { namedDefinitions } from "./named-definitions.ts";
import { ownVersions } from "./own-version.ts";
import { packageNames } from "./package-name.ts";
import { versions } from "./version.ts";

/** Every kind of claim. `reference-removed` holds each of them against a change. */
export const CLAIM_KINDS: readonly ClaimKind[] = [
  // One line for each kind.
  pathClaims,
  patternClaims,
  commandClaims,
  linkClaims,
  versions,
  ownVersions,
  dependencies,
  packageNames,
  counts,
  listCounts,
  namedDefinitions,
];
