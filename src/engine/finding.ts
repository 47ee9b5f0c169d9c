import type { FileMove, Rule, Safety, Severity } from "../../rules/define-rule.ts";
import type { ListedPower } from "../change/power-list.ts";
import { compareText, groupBy } from "../support/collections.ts";
import type { Edit } from "../syntax/span.ts";

export type { Safety, Severity };

/** See `Problem`. If a fix has moves, its edits must not be applied without them. */
export interface Fix {
  safety: Safety;
  edits: Edit[];
  moves?: FileMove[] | undefined;
}

export const WEIGHTS: Readonly<Record<Severity, number>> = { advice: 0, warning: 1, error: 2 };

/** A rule's problem with its line, column and severity. Lines and columns count from 1; the end column is exclusive. */
export interface Finding {
  rule: string;
  severity: Severity;
  /** Its severity if the change being judged turns out to have introduced it. */
  severityIfNew: Severity;
  message: string;
  help: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The text of `line`. Undefined for a finding about a file as a whole. */
  sourceLine: string | undefined;
  related: { file: string; line: number; column: number; message: string }[];
  fix: Fix | undefined;
  /** See `Problem`. */
  subject: string;
  target: string | undefined;
  amount: number;
  cause?: string | undefined;
  /** True if it is about a piece of Markdown, which can move to another file by itself. */
  isAboutText: boolean;
  /** The other files that it depends on. Undefined if the message names its cause already. */
  involves: string[] | undefined;
  /**
   * Set if the baseline accepts it. It is "likely" if the match is a guess, as when the entry names a file that the text has
   * since left. A run that judges a change ignores such guesses, since the base shows for certain what is old.
   */
  baseline?: "accepted" | "likely" | undefined;
  /** True if no baseline can accept it. */
  isLocked?: boolean | undefined;
  /** The file whose lock on the rule gave this finding. */
  lockedBy?: string | undefined;
  /** In a run that judges a change. */
  isInChangedFile?: boolean;
}

export interface LintResult {
  /** The agent files, sorted. */
  checked: string[];
  /** Sorted by place. */
  findings: Finding[];
  /** Those that the baseline accepts. */
  baselined: Finding[];
  /** The rules that ran besides ours. */
  addedRules?: readonly Rule[];
  /** Estimated, for a client launched at the root. */
  startupTokens: number;
  /** In a run that judges a change: how many older errors and warnings were left out. */
  preexisting?: number;
  /** What the change lets the agent do. In a full run, all that the project grants. */
  powers?: ListedPower[];
  /** In a full run: true if some claim could not be judged, because there is no git or the clone is shallow. */
  lacksHistory?: boolean | undefined;
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** The same for a finding wherever its lines move within its file. */
export function identityOf({ rule, file, subject }: Pick<Finding, "rule" | "file" | "subject">): string {
  return [rule, file, subject].join("\0");
}

/** Tells a finding from all others of its run. */
export function placedIdentityOf(finding: Finding): string {
  return `${finding.line}:${finding.column} ${identityOf(finding)}`;
}

/**
 * Returns a key that pairs the findings of two runs on one state. The place counts only where a run has several alike,
 * because another option can move a finding, as a higher limit moves that of `max-lines`.
 */
export function pairingKeyFor(...runs: (readonly Finding[])[]): (finding: Finding) => string {
  const groups = runs.map((run) => groupBy(run, identityOf));
  return (finding) => {
    const identity = identityOf(finding);
    return groups.some((group) => group.get(identity)?.[1]) ? placedIdentityOf(finding) : identity;
  };
}

export function sortedByPlace(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );
}
