// Finds two versions of one product.
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import { isWithin } from "../../support/paths.ts";
import { isAboutProject, isAsserted } from "../lines.ts";
import { actualVersion, versionsIn, type VersionClaim } from "../version.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

export function* versionDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const claims = graph
    .texts()
    .flatMap((text) => (text.role !== "plugin" && isAboutProject(text) ? versionsIn(text.document) : []))
    .filter(({ isPlain }) => isPlain);
  for (const [subject, all] of groupBy(claims, ({ product }) => product.title)) {
    if (all.every(({ version }) => version === all[0]?.version)) continue;
    const stated = all
      .slice(0, MOST_SIDES)
      .filter(({ span }) => isAsserted(open(span.file), span))
      .map((claim) => ({ claim, actual: actualVersion(claim, project) }));
    const pairs = stated.flatMap(({ claim, actual }) => {
      // An instruction sets the version for its own folder. Without a manifest's word, another may be a special case.
      const other = stated.find(
        ({ claim: { span }, claim: rival, actual: isWrong }) =>
          !isWrong &&
          differ(claim, rival) &&
          isWithin(ownerOf(span.file), claim.span.file) &&
          (actual ? graph.fileAt(span.file) || graph.fileAt(claim.span.file) : graph.fileAt(span.file) && !graph.fileAt(claim.span.file)),
      );
      return other ? { claim, actual, other: other.claim } : [];
    });
    const [first, ...rest] = pairs.sort((a, b) => Number(!a.actual) - Number(!b.actual));
    if (!first) continue;
    const proof = first.actual && `${first.actual.file} has ${first.actual.written}`;
    const sides = [first.claim, first.other, ...rest.map(({ claim }) => claim)].map(sideOf);
    yield { sides, subject, proof, evidence: proof ? "strong" : "weak" };
  }
}

/** Compares the first two numbers. "3" and "3.12" agree, and so do "18 or later" and "20". */
function differ(a: VersionClaim, b: VersionClaim): boolean {
  const theirs = b.version.split(".");
  const gaps = a.version.split(".", 2).map((part, index) => Number(part) - Number(theirs[index] ?? part));
  const order = gaps.find(Boolean) ?? 0;
  return order !== 0 && (a.isMinimum === b.isMinimum || !(order < 0 ? a : b).isMinimum);
}

function sideOf({ span, name, isMinimum }: VersionClaim): Side {
  return { span, says: isMinimum ? `${name} or later` : name };
}
