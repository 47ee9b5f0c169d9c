import type { Problem, Rule } from "../../rules/define-rule.ts";
import { bodyStart } from "../syntax/body.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Position, Span } from "../syntax/span.ts";
import type { Finding } from "./finding.ts";

/** A rule's problem with its lines and columns. Its fix is dropped if a file to edit is not in UTF-8. */
export function findingOf(
  { open }: Sources,
  rule: Rule,
  problem: Problem,
  severities: Pick<Finding, "severity" | "severityIfNew">,
): Finding {
  const { at, subject, target, amount = 0, message, help, related = [], edits = [], moves, involves = [] } = problem;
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
      rule.fix && (edits.length || moves?.length) && edits.every(({ file }) => isWritable(file))
        ? { safety: problem.safety ?? rule.fix.safety, edits, ...(moves && { moves }) }
        : undefined,
    subject,
    target,
    amount,
    cause: problem.cause,
    isAboutText:
      rule.alsoSilencedAt !== "file" &&
      document !== undefined &&
      /\.mdc?$/i.test(at.file) &&
      at.start >= bodyStart(document),
    involves: [...involves, ...related.map((place) => place.at.file)],
  };
}
