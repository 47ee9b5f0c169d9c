import type { Finding } from "../engine/finding.ts";
import { groupBy } from "../support/collections.ts";

const FEWEST_FILES = 3;
/** Names, paths, quotations and numbers: what differs between two messages about one mistake. */
const PARTICULARS = /`[^`]*`|"[^"]*"|\S*[/\d]\S*/g;

/**
 * Groups the findings to which their rule gives one cause, and then those that make the same mistake in several files.
 * Every other finding is a group of its own. The order is kept.
 */
export function groupByCause(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const byCause = groupBy(findings, (each): unknown =>
    each.cause ? [each.rule, each.severity, each.cause].join("\0") : each,
  );
  const named = [...byCause.values()].filter((group) => group.length > 1);
  const isNamed = new Set(named.flat());
  const mistakeOf = (finding: Finding): unknown => {
    const { rule, severity, message, help, file, related, fix } = finding;
    // A finding that involves another file is not grouped, because only its full form shows that file.
    if (related.some((place) => place.file !== file)) return finding;
    return [rule, severity, message.replace(PARTICULARS, ""), help, fix?.safety].join("\0");
  };
  const byMistake = groupBy(
    findings.filter((each) => !isNamed.has(each)),
    mistakeOf,
  );
  const alike = [...byMistake.values()].filter((group) => new Set(group.map(({ file }) => file)).size >= FEWEST_FILES);
  const followers = new Map([...named, ...alike].map(([first, ...others]) => [first, others]));
  const listed = new Set([...followers.values()].flat());
  return findings
    .filter((finding) => !listed.has(finding))
    .map((finding) => [isNamed.has(finding) ? headedByCause(finding) : finding, ...(followers.get(finding) ?? [])]);
}

function headedByCause(finding: Finding): Finding {
  return { ...finding, message: finding.cause ?? finding.message };
}
