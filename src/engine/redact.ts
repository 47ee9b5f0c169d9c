import type { Project } from "../context/project.ts";
import { redactorOf } from "../secrets/redact.ts";
import type { Finding } from "./finding.ts";

/** No rule's finding shows a secret, whether or not the rule `secret` is on. Baselines store the subject. */
export function redacted({ documents }: Project, findings: Finding[]): Finding[] {
  if (!findings.length) return findings;
  const files = new Set(findings.flatMap(({ file, related }) => [file, ...related.map((place) => place.file)]));
  const redact = redactorOf(documents.filter(({ path }) => files.has(path)));
  return findings.map((finding) => ({
    ...finding,
    message: redact(finding.message),
    help: redact(finding.help),
    subject: redact(finding.subject),
    sourceLine: finding.sourceLine && redact(finding.sourceLine),
    related: finding.related.map((place) => ({ ...place, message: redact(place.message) })),
  }));
}
