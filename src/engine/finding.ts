import type { Rule, Safety, Severity } from "../../rules/define-rule.ts";
import type { Edit } from "../syntax/span.ts";

export type { Safety, Severity };

/** A rule's problem, placed and weighed. Lines and columns count from 1; the end column is exclusive. */
export interface Finding {
  rule: string;
  severity: Severity;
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
  fix: { safety: Safety; edits: Edit[] } | undefined;
  /** See `Problem`. */
  subject: string;
  amount: number;
  /** The other files that it depends on. Undefined if the message names its cause already. */
  involves: string[] | undefined;
  isBaselined?: boolean;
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
  /** In a run that judges a change: how many older findings were left out; 0 if no rule had to run. */
  preexisting?: number;
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}
