// Judges a change: the findings of the new state less those of its base, plus those about the change itself.
import { Change, pastOf } from "../change/change.ts";
import type { History } from "../repo/history.ts";
import { lazy, uniqueBy } from "../support/collections.ts";
import { listOf } from "../support/wording.ts";
import { identityOf, sortedByPlace, type Finding, type LintResult } from "./finding.ts";
import type { Inspection } from "./inspection.ts";
import { mergedByCause } from "./same-cause.ts";
import { introduced, withoutIdentical, withoutRegrouped } from "./subtract.ts";

/** A state that the change starts from. A merge has several, and a finding is new only if none of them had it. */
export interface Parent {
  inspection: Inspection;
  change: Change;
}

export function compare(
  now: Inspection,
  parents: readonly Parent[],
  history: History | undefined,
): Pick<LintResult, "findings" | "baselined" | "preexisting"> {
  const changes = parents.map(({ change }) => change);
  const all = now.findings();
  const isAccepted = ({ baseline }: Finding): boolean => baseline === "accepted";
  // A base is linted only by the rules that have something to report.
  const rules = new Set(all.flatMap((finding) => (isAccepted(finding) ? [] : finding.rule)));

  let changed = all.filter(({ rule }) => rules.has(rule));
  const remainders = parents.map(({ inspection, change }) => {
    const { before, after } = withoutIdentical({ before: inspection.findings(rules), after: changed }, change);
    changed = after;
    return { inspection, change, before };
  });

  const revised = now.withPast(changed, pastOf(history, changes));
  const fresh = remainders.reduce((after, { inspection, change, before }) => {
    const left = new Set(after.map(({ rule }) => rule));
    const rivals = before.filter(({ rule }) => left.has(rule));
    // Both sides are judged by one standard, or an old finding would look graver and so new.
    const past = { ...pastOf(history), endsInChange: true };
    const unmatched = introduced({ before: inspection.withPast(rivals, past), after }, change);
    return withoutRegrouped({ before: inspection.findings(rules), after: unmatched }, change);
  }, revised);

  const aboutChange = findingsAbout(now, parents);
  // A finding about the change replaces other findings at its place, unless it is about a file as a whole.
  const placed = aboutChange.filter(({ sourceLine }) => sourceLine !== undefined);
  const taken = new Set(placed.flatMap((finding) => [finding, ...finding.related]).map(placeOf));
  const isReplaced = (finding: Finding): boolean => !finding.isLocked && taken.has(placeOf(finding));
  const findings = [...aboutChange, ...fresh.filter((finding) => !isAccepted(finding) && !isReplaced(finding))];
  const [first] = changes;
  const countShown = (list: readonly Finding[]): number =>
    list.filter(({ severity, baseline }) => severity !== "advice" && !baseline).length;
  return {
    findings: sortedByPlace(first ? findings.map(withCause(first)) : findings),
    baselined: all.filter(isAccepted),
    preexisting: countShown(all) - countShown(changed) + countShown(revised) - countShown(fresh),
  };
}

/** The findings of the rules about changes. In a merge, those that another parent's commits caused are left out. */
function findingsAbout(now: Inspection, parents: readonly Parent[]): Finding[] {
  const findings = parents.flatMap((parent) => {
    const inherited = parents
      .filter((other) => other !== parent)
      .flatMap(({ inspection }) => inspection.findingsAbout(new Change(parent.change.before, inspection.project)));
    const old = new Set(inherited.map(identityOf));
    return now.findingsAbout(parent.change).filter((finding) => !old.has(identityOf(finding)));
  });
  return mergedByCause(uniqueBy(findings, (finding) => `${placeOf(finding)} ${identityOf(finding)}`));
}

function placeOf({ file, line, column }: Pick<Finding, "file" | "line" | "column">): string {
  return `${line}:${column} ${file}`;
}

/**
 * Gives a new finding its severity. If its file is untouched, its message also says what the change did to cause it: to
 * the files that the finding involves, or else to the agent files and the .gitignore.
 */
function withCause(change: Change): (finding: Finding) => Finding {
  const describeAll = (paths: readonly string[]): string[] => [
    ...new Set(paths.flatMap((path) => change.describe(path) ?? [])),
  ];
  const general = lazy(() => {
    const documents = [...change.after.documents, ...change.before.documents];
    return describeAll([...new Set(documents.map(({ path }) => path))].sort().concat(".gitignore"));
  });
  return (finding) => {
    const isInChangedFile = change.describe(finding.file) !== undefined;
    const fresh = { ...finding, severity: finding.severityIfNew, isInChangedFile };
    if (isInChangedFile || !finding.involves) return fresh;
    const particular = describeAll(finding.involves);
    const causes = particular.length ? particular : general();
    return causes.length ? { ...fresh, message: `${finding.message} (this change ${listOf(causes)})` } : fresh;
  };
}
