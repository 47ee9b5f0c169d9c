import type { Finding } from "../engine/finding.ts";
import { groupBy } from "../support/collections.ts";

const FEWEST_FILES = 3;
/** Names, paths, quotations and numbers: what differs between two messages about one mistake. */
const PARTICULARS = /`[^`]*`|"[^"]*"|\S*[/\d]\S*/g;

/**
 * Groups the findings that make the same mistake in several files. Every other finding is a group of its own. The order is
 * kept.
 */
export function groupByCause(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const causeOf = (finding: Finding): unknown => {
    const { rule, severity, message, help, file, related, fix } = finding;
    // A finding that involves another file is not grouped, because only its full form shows that file.
    if (related.some((place) => place.file !== file)) return finding;
    return [rule, severity, message.replace(PARTICULARS, ""), help, fix?.safety].join("\0");
  };
  const groups = [...groupBy(findings, causeOf).values()].filter(
    (group) => new Set(group.map(({ file }) => file)).size >= FEWEST_FILES,
  );
  const followers = new Map(groups.map(([first, ...others]) => [first, others]));
  const listed = new Set([...followers.values()].flat());
  return findings
    .filter((finding) => !listed.has(finding))
    .map((finding) => [finding, ...(followers.get(finding) ?? [])]);
}
