// Finds two versions of a product of which no manifest says anything. Where one does, `stale-version` reports the wrong one.
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import { isAboutProject, isAsserted } from "../lines.ts";
import { actualVersion, versionsIn, type VersionClaim } from "../version.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

export function* versionDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const claims = graph
    .texts()
    .flatMap((text) => (text.role !== "plugin" && isAboutProject(text) ? versionsIn(text.document) : []))
    .filter(({ isPlain }) => isPlain);
  // A nested file sets the version for its own folder.
  for (const all of groupBy(claims, ({ product, span }) => `${product.title} ${ownerOf(span.file)}`).values()) {
    if (all.every(({ version }) => version === all[0]?.version)) continue;
    const stated = all.slice(0, MOST_SIDES).filter(({ span }) => isAsserted(open(span.file), span));
    if (stated.some((claim) => actualVersion(claim, project))) continue;
    // A file that gives both versions knows of both.
    const knows = ({ span }: VersionClaim, { version }: VersionClaim): boolean =>
      all.some((each) => each.span.file === span.file && each.version === version);
    const rivalsOf = (main: VersionClaim): VersionClaim[] =>
      stated.filter((other) => differ(main, other) && !knows(main, other) && !knows(other, main));
    const main = stated.find((claim) => graph.fileAt(claim.span.file) && rivalsOf(claim).length);
    const [first, ...rest] = main ? rivalsOf(main) : [];
    if (!main || !first) continue;
    // Two lower bounds can both be true.
    const evidence = main.isMinimum && first.isMinimum ? "weak" : "strong";
    yield { sides: [first, main, ...rest].map(sideOf), subject: main.product.title, evidence };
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
