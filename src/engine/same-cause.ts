// Two rules about a change can notice one mistake, as when a name is replaced in the code and in one of several lines.
import { groupBy } from "../support/collections.ts";
import { WEIGHTS, type Finding } from "./finding.ts";

/**
 * Merges the findings of different rules that have one cause and share a line. The graver one stays, or else the one with
 * a fix, and it lists the places of both. A locked finding always stays.
 */
export function mergedByCause(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, (finding): unknown => finding.cause ?? finding).values()].flatMap((group) => {
    const kept: Finding[] = [];
    for (const finding of group.sort((a, b) => rankOf(b) - rankOf(a))) {
      const places = placesOf(finding);
      const own = new Set(places.map(lineOf));
      const sharesLine = (other: Finding): boolean => placesOf(other).some((place) => own.has(lineOf(place)));
      const index = finding.isLocked ? -1 : kept.findIndex((each) => each.rule !== finding.rule && sharesLine(each));
      const keeper = kept[index];
      if (keeper) kept[index] = withPlaces(keeper, places);
      else kept.push(finding);
    }
    return kept;
  });
}

function rankOf({ severity, fix }: Finding): number {
  return WEIGHTS[severity] * 2 + Number(fix !== undefined);
}

function placesOf({ file, line, column, related }: Finding): Finding["related"] {
  return [{ file, line, column, message: "also named here" }, ...related];
}

function withPlaces(finding: Finding, places: Finding["related"]): Finding {
  const listed = new Set(placesOf(finding).map(lineOf));
  return { ...finding, related: [...finding.related, ...places.filter((place) => !listed.has(lineOf(place)))] };
}

function lineOf({ file, line }: Pick<Finding, "file" | "line">): string {
  return `${line} ${file}`;
}
