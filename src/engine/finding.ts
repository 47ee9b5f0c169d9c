import type { Problem, Rule, Safety, Severity } from "../../rules/define-rule.ts";
import { compareText } from "../support/collections.ts";
import { bodyStart } from "../syntax/body.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Edit, Position, Span } from "../syntax/span.ts";

export type { Safety, Severity };

/** A rule's problem, placed and weighed. Lines and columns count from 1; the end column is exclusive. */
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
  fix: { safety: Safety; edits: Edit[] } | undefined;
  /** See `Problem`. */
  subject: string;
  target: string | undefined;
  amount: number;
  /** True if it is about a piece of Markdown, which can move to another file by itself. */
  isAboutText: boolean;
  /** The other files that it depends on. Undefined if the message names its cause already. */
  involves: string[] | undefined;
  /**
   * Set if the baseline accepts it. "likely" if an entry only seems to mean it, as one for the file that it was in before
   * does. A run that judges a change ignores those, since the base shows for certain what is old.
   */
  baseline?: "accepted" | "likely" | undefined;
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
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** The same for a finding wherever its lines move within its file. */
export function identityOf({ rule, file, subject }: Pick<Finding, "rule" | "file" | "subject">): string {
  return [rule, file, subject].join("\0");
}

export function sortedByPlace(findings: readonly Finding[]): Finding[] {
  return findings.toSorted(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );
}

export function findingOf(
  { open }: Sources,
  rule: Rule,
  problem: Problem,
  severities: Pick<Finding, "severity" | "severityIfNew">,
): Finding {
  const { at, subject, target, amount = 0, message, help, related = [], edits, involves = [] } = problem;
  // The start of a file is known without opening it, which a link may not allow.
  const positionAt = ({ file }: Span, offset: number): Position =>
    offset ? open(file).positionAt(offset) : { line: 1, column: 1 };
  const end = positionAt(at, at.end);
  const document = at.end ? open(at.file) : undefined;
  const isWritable = (file: string): boolean => open(file).isUtf8 || !open(file).size;
  return {
    rule: rule.id,
    ...severities,
    message,
    help,
    file: at.file,
    ...positionAt(at, at.start),
    endLine: end.line,
    endColumn: end.column,
    sourceLine: document?.slice(document.lineAt(at.start)),
    related: related.map((place) => ({
      file: place.at.file,
      ...positionAt(place.at, place.at.start),
      message: place.message,
    })),
    fix:
      rule.fix && edits?.length && edits.every(({ file }) => isWritable(file))
        ? { safety: problem.safety ?? rule.fix.safety, edits }
        : undefined,
    subject,
    target,
    amount,
    isAboutText:
      rule.alsoSilencedAt !== "file" &&
      document !== undefined &&
      /\.mdc?$/i.test(at.file) &&
      at.start >= bodyStart(document),
    involves: [...involves, ...related.map((place) => place.at.file)],
  };
}
