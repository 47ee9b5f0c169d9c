// The instructions that have a fact right where another text has it wrong. A finding about a stale fact shows them.
import { ownerOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { CHOICES } from "../../prose/data/choices.ts";
import { uniqueBy } from "../../support/collections.ts";
import { isWithin } from "../../support/paths.ts";
import type { Span } from "../../syntax/span.ts";
import type { Claim, ClaimKind } from "../claim.ts";
import { dependencies, type DependencyClaim } from "../dependency.ts";
import { isAsserted } from "../lines.ts";
import { pathClaims } from "../paths/kind.ts";
import { tailOf } from "../paths/locate.ts";
import { versions, type VersionClaim } from "../version.ts";

/** A related place of a finding. */
interface RightPlace {
  at: Span;
  message: string;
}

const MOST_PLACES = 3;

/** Where instructions give the version that the manifests have. */
export function rightVersionsOf(wrong: VersionClaim, project: Project): RightPlace[] {
  const isAlike = ({ product, isPlain }: VersionClaim): boolean => isPlain && product.title === wrong.product.title;
  return rightPlaces(versions, wrong, project, isAlike);
}

/** Where instructions name the tool that the manifests have for the same job. A text that names both offers a choice. */
export function rightToolsOf(wrong: DependencyClaim, project: Project): RightPlace[] {
  const keyOf = ({ name }: Claim): string => name.toLowerCase().replace(" orm", "");
  const rivals = CHOICES.flatMap(({ values }) => (values.includes(keyOf(wrong)) ? values : []));
  const { text } = project.open(wrong.span.file);
  const isRival = (claim: DependencyClaim): boolean =>
    rivals.includes(keyOf(claim)) && !text.toLowerCase().includes(keyOf(claim));
  return rivals.length ? rightPlaces(dependencies, wrong, project, isRival) : [];
}

/** Where instructions name `meant`, which is the path that a wrong one stands for. */
export function rightPathsOf(wrong: Claim, meant: string, project: Project): RightPlace[] {
  return rightPlaces(pathClaims, wrong, project, ({ name }) => tailOf(name) === tailOf(meant));
}

function rightPlaces<C extends Claim>(
  kind: ClaimKind<C>,
  wrong: Claim,
  project: Project,
  isAlike: (claim: C) => boolean,
): RightPlace[] {
  const texts = project.graph
    .texts()
    .filter(({ document, role }) => role === "instructions" && isWithin(ownerOf(document.path), wrong.span.file));
  const right = texts.flatMap((text) =>
    uniqueBy(kind.extract(text, project).filter(isAlike), ({ name }) => name)
      .filter((claim) => kind.verify(claim, project, text.document.path) === "true")
      .filter(({ span }) => isAsserted(text.document, span)),
  );
  return right.slice(0, MOST_PLACES).map(({ span, name }) => ({ at: span, message: `says ${name}, which is right` }));
}
