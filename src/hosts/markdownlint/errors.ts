import type { RuleOnErrorFixInfo, RuleOnErrorInfo, RuleParams } from "markdownlint";
import type { Document } from "../../syntax/document.ts";
import type { Finding } from "../../engine/finding.ts";
import { oneLine } from "../buffers.ts";

/** markdownlint counts lines from the end of the front matter, and refuses a place inside it. */
export function errorOf(finding: Finding, document: Document, params: RuleParams): RuleOnErrorInfo {
  const { line, column, endLine, endColumn } = finding;
  const lineNumber = line - params.frontMatterLines.length;
  const text = params.lines[lineNumber - 1];
  const detail = `${lineNumber < 1 ? `Line ${line}, in the front matter: ` : ""}${oneLine(finding)}`;
  if (text === undefined) return { lineNumber: 1, detail };
  const length = Math.min(endLine === line ? endColumn : Infinity, text.length + 1) - column;
  return {
    lineNumber,
    detail,
    range: length > 0 ? [column, length] : undefined,
    fixInfo: fixInfoOf(finding, document, params),
  };
}

/** markdownlint can express one edit, within one line or of one whole line. It applies all it gets, so only safe ones pass. */
function fixInfoOf(
  { fix, file }: Finding,
  document: Document,
  { frontMatterLines, lines }: RuleParams,
): RuleOnErrorFixInfo | undefined {
  const [edit, ...others] = fix?.safety === "safe" ? fix.edits : [];
  if (edit?.file !== file || others.length) return undefined;
  const [start, end] = [document.positionAt(edit.start), document.positionAt(edit.end)];
  const lineNumber = start.line - frontMatterLines.length;
  const text = lines[lineNumber - 1];
  if (text === undefined) return undefined;
  if (start.line === end.line && end.column <= text.length + 1) {
    return {
      lineNumber,
      editColumn: start.column,
      deleteCount: end.column - start.column,
      insertText: edit.text.replaceAll("\r\n", "\n"),
    };
  }
  const removesLine = !edit.text && start.column === 1 && end.column === 1 && end.line === start.line + 1;
  return removesLine ? { lineNumber, deleteCount: -1 } : undefined;
}
