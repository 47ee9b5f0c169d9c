// GitLab's Code Quality report.
import { fingerprinter } from "./fingerprints.ts";
import type { Report } from "./report.ts";
import { safeJson } from "./safe-text.ts";

const SEVERITIES = { error: "major", warning: "minor", advice: "info" } as const;

export function formatGitlab({ shown, prefix }: Report): string {
  const fingerprintOf = fingerprinter(prefix);
  return safeJson(
    shown.map((finding) => ({
      description: finding.message,
      check_name: finding.rule,
      fingerprint: fingerprintOf(finding),
      severity: SEVERITIES[finding.severity],
      location: { path: prefix + finding.file, lines: { begin: finding.line, end: finding.endLine } },
    })),
  );
}
