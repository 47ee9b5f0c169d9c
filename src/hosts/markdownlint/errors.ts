import type { RuleOnErrorFixInfo, RuleOnErrorInfo, RuleParams } from "markdownlint";
import type { Document } from "../../syntax/document.ts";
import type { Finding } from "../../engine/finding.ts";
import { oneLine } from "../buffers.ts";

/** A finding as a markdownlint error. One inside the front matter goes on the body's first line, as markdownlint requires. */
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

/**
 * Undefined unless the fix is one edit within a line, or deletes one line, which is all that markdownlint can express.
 * Unsafe fixes are left out, because markdownlint applies every fix without asking.
 */
function fixInfoOf(
  { fix, file }: Finding,
  document: Document,
  { frontMatterLines, lines }: RuleParams,
): RuleOnErrorFixInfo | undefined {
  const [edit, ...others] = fix?.safety === "safe" && !fix.moves?.length ? fix.edits : [];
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
