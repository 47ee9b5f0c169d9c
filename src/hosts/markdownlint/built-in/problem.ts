// Converts an error of markdownlint to a problem for the engine.
import { createHash } from "node:crypto";
import type { FixInfo, LintError } from "markdownlint";
import type { Problem } from "../../../../rules/define-rule.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Edit } from "../../../syntax/span.ts";

export function problemOf(document: Document, error: LintError): Problem {
  const { lineNumber, errorRange, errorDetail, ruleDescription, ruleInformation, ruleNames, fixInfo } = error;
  const line = document.line(lineNumber);
  const [column, length = 0] = errorRange ?? [];
  // Numbers are left out of the identity, because they are counts that an edit elsewhere can change.
  const identity = `${errorDetail?.replace(/\d+/g, "")}\n${document.slice(line)}`;
  return {
    at: column ? document.span(line.start + column - 1, line.start + column - 1 + length) : line,
    subject: createHash("sha256").update(identity).digest("hex").slice(0, 12),
    message: errorDetail ? `${ruleDescription} [${errorDetail}]` : ruleDescription,
    help: `See markdownlint's ${ruleNames[1] ?? ruleNames[0]}${ruleInformation ? `: ${ruleInformation}` : "."}`,
    edits: fixInfo ? [editOf(document, fixInfo.lineNumber ?? lineNumber, fixInfo)] : undefined,
  };
}

/** A fix as an edit by offsets. markdownlint's own `applyFixes` is not used, as it would rewrite every line end. */
function editOf(document: Document, line: number, { editColumn = 1, deleteCount = 0, insertText = "" }: FixInfo): Edit {
  const { start, end } = document.wholeLine(line);
  if (deleteCount === -1) {
    // The last line has no line end, so the line end before it is deleted instead.
    const from = line === document.lineCount && line > 1 ? document.line(line - 1).end : start;
    return { ...document.span(from, end), text: "" };
  }
  const from = start + editColumn - 1;
  const to = Math.min(from + deleteCount, document.line(line).end);
  return { ...document.span(from, to), text: insertText.replace(/\r?\n/g, document.lineEnd) };
}
