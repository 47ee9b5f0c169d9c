// Keeps the findings that a change introduces or makes worse.
import type { Change } from "../snapshot/change.ts";
import { groupBy, lazy } from "../support/collections.ts";
import type { Finding } from "./finding.ts";
import type { Linter } from "./lint.ts";

export function changeLinter(linter: Linter, change: Change): Linter {
  const before = lazy(async () => {
    const { snapshot, renames } = await change.loadBase();
    const { findings } = await linter(snapshot);
    return findings.map((finding) => ({ ...finding, file: renames.get(finding.file) ?? finding.file }));
  });
  return async (snapshot) => {
    const result = await linter(snapshot);
    const findings = result.findings.length ? introduced(await before(), result.findings) : [];
    return { ...result, findings, preexisting: result.findings.length - findings.length };
  };
}

/** Findings are matched by rule, file and subject, never by line. Each old one excuses one new one. */
export function introduced(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const identity = ({ rule, file, subject }: Finding): string => [rule, file, subject].join("\0");
  const unmatched = groupBy(before, identity);
  const isExcused = (finding: Finding, fits: (old: Finding) => boolean): boolean => {
    const candidates = unmatched.get(identity(finding)) ?? [];
    const index = candidates.findIndex((old) => old.amount >= finding.amount && fits(old));
    if (index >= 0) candidates.splice(index, 1);
    return index >= 0;
  };
  // Of several alike, those on an unchanged line are the old ones.
  return after
    .filter((finding) => !isExcused(finding, (old) => old.sourceLine === finding.sourceLine))
    .filter((finding) => !isExcused(finding, () => true));
}
