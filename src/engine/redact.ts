import type { Project } from "../context/project.ts";
import { withoutPasswords } from "../secrets/passwords.ts";
import { redactorOf } from "../secrets/redact.ts";
import { cached } from "../support/collections.ts";
import type { Finding } from "./finding.ts";

/**
 * The findings with stars in place of every secret, whether or not the rule `secret` is on. That includes the subject,
 * which the baseline stores.
 */
export function redacted({ documents, open }: Project, findings: Finding[]): Finding[] {
  if (!findings.length) return findings;
  // Any file can be quoted, not only one that a client reads. A finding about a file as a whole may be on a link, which cannot be opened.
  const quoted = findings.flatMap(({ file, sourceLine, related }) => [
    ...(sourceLine === undefined ? [] : [file]),
    ...related.flatMap((place) => (place.line > 1 || place.column > 1 ? place.file : [])),
  ]);
  // Secrets are collected from all files, because a value that one file labels as a key may appear unlabelled in another.
  const withoutSecrets = redactorOf([...documents, ...[...new Set(quoted)].map((file) => open(file))]);
  // Many findings share their help, or one very long line.
  const known = new Map<string, string>();
  const redact = (text: string): string => cached(known, text, () => withoutPasswords(withoutSecrets(text)));
  return findings.map(({ sourceLine, ...finding }) => ({
    ...finding,
    message: redact(finding.message),
    help: redact(finding.help),
    subject: redact(finding.subject),
    cause: finding.cause && redact(finding.cause),
    sourceLine: sourceLine && redact(sourceLine),
    related: finding.related.map((place) => ({ ...place, message: redact(place.message) })),
  }));
}
