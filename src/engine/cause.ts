import type { ChangeView } from "../change/change-view.ts";
import { lazy } from "../support/collections.ts";
import { listOf } from "../support/wording.ts";
import type { Finding } from "./finding.ts";

/**
 * Adds to a finding in an untouched file what the change did to cause it: to the files that the finding involves, or
 * else to the agent files (`checked`), or else to the .gitignore.
 */
export function withCause(change: ChangeView, checked: readonly string[]): (finding: Finding) => Finding {
  const describeAll = (paths: readonly string[]): string[] => [
    ...new Set(paths.flatMap((path) => change.describe(path) ?? [])),
  ];
  const general = lazy(() => describeAll([...checked, ".gitignore"]));
  return (finding) => {
    const isInChangedFile = change.describe(finding.file) !== undefined;
    if (isInChangedFile || !finding.involves) return { ...finding, isInChangedFile };
    const particular = describeAll(finding.involves);
    const causes = particular.length ? particular : general();
    return causes.length ? { ...finding, message: `${finding.message} (this change ${listOf(causes)})` } : finding;
  };
}
