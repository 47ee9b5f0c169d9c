import type { Finding } from "../engine/finding.ts";

const SEVERITIES = ["error", "warning", "advice"];

/** Errors first. Within a severity the rules alternate, so that a rule with many findings does not push out the others. */
export function byImportance(findings: readonly Finding[]): Finding[] {
  const seen = new Map<string, number>();
  return findings
    .toSorted((a, b) => Number(b.isInChangedFile ?? false) - Number(a.isInChangedFile ?? false))
    .map((finding) => {
      const turn = seen.get(finding.rule) ?? 0;
      seen.set(finding.rule, turn + 1);
      return { finding, turn, severity: SEVERITIES.indexOf(finding.severity) };
    })
    .sort((a, b) => a.severity - b.severity || a.turn - b.turn)
    .map(({ finding }) => finding);
}
