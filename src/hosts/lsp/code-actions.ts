import {
  CodeActionKind,
  type CodeAction,
  type CodeActionParams,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { Document } from "../../syntax/document.ts";
import type { Edit } from "../../syntax/span.ts";
import type { Finding } from "../../engine/finding.ts";
import { changesIn, onlyEdits, planFixes } from "../../engine/fix.ts";
import { textsOf } from "../../repo/tree-change.ts";
import type { Linter } from "../../engine/lint.ts";
import { safeText } from "../../report/safe-text.ts";
import { groupBy } from "../../support/collections.ts";
import { diagnosticOf } from "./diagnostics.ts";
import { rangeOf, urisOf } from "./places.ts";
import type { View } from "./workspace.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.agents-lint`;

/** What the editor can do with an edit. */
export interface EditSupport {
  versions: boolean;
  newFiles: boolean;
}

export async function codeActionsAt(
  view: View,
  file: string,
  params: CodeActionParams,
  support: EditSupport,
): Promise<CodeAction[]> {
  const { range, context, textDocument } = params;
  const isWanted = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const editOf = (edits: Edit[]): WorkspaceEdit | undefined =>
    workspaceEdit(view, edits, (each) => (each === file ? textDocument.uri : urisOf(view, each)[0]), support);
  const fixable = (await view.findings()).filter(
    (finding) => finding.file === file && finding.fix && onlyEdits(finding.fix),
  );

  const quickFixes = fixable
    .filter(({ line, endLine }) => line - 1 <= range.end.line && range.start.line <= endLine - 1)
    .map((finding): CodeAction => ({
      title: titleOf(finding),
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticOf(view, finding)],
      isPreferred: finding.fix?.safety === "safe",
      edit: editOf(finding.fix?.edits ?? []),
    }));
  // "Fix all" runs the rules again, so it is computed only on request, and not at each move of the cursor.
  const all = context.only && isWanted(FIX_ALL) && fixable.length ? await safeFixesOf(view, file) : [];
  return [
    ...(isWanted(CodeActionKind.QuickFix) ? quickFixes : []),
    ...(all.length ? [{ title: "Apply the safe fixes of agents-lint", kind: FIX_ALL, edit: editOf(all) }] : []),
  ].filter(({ edit }) => edit);
}

function titleOf({ rule, message, help, fix }: Finding): string {
  // markdownlint's help is a link.
  const action = rule.startsWith("markdownlint") ? `Fix: ${message}` : help;
  return safeText(`${action} (${rule}${fix?.safety === "safe" ? "" : ", unsafe"})`);
}

/** What --fix does to one file, as one edit from the first line that changes to the last. */
async function safeFixesOf({ project, linter }: View, file: string): Promise<Edit[]> {
  const inFile: Linter = async (snapshot) => {
    const result = await linter(snapshot);
    return { ...result, findings: result.findings.filter(({ fix }) => fix?.edits.every((edit) => edit.file === file)) };
  };
  const changes = changesIn(await planFixes(project.snapshot, inFile, false, false));
  return changes.map(textsOf).map(({ before = "", after = "" }) => {
    const [oldLines, newLines] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
    const shorter = Math.min(oldLines.length, newLines.length);
    let [head, tail] = [0, 0];
    while (head < shorter && oldLines[head] === newLines[head]) head++;
    while (head + tail < shorter && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++;
    const start = Math.max(oldLines.slice(0, head).join("").length, project.open(file).start);
    const kept = oldLines.slice(oldLines.length - tail).join("").length;
    return { file, start, end: before.length - kept, text: after.slice(start, after.length - kept) };
  });
}

/** Undefined if the editor cannot apply it. */
function workspaceEdit(
  { project, buffers }: View,
  edits: Edit[],
  uriOf: (file: string) => string,
  support: EditSupport,
): WorkspaceEdit | undefined {
  const files = [...groupBy(edits, ({ file }) => file)].map(([file, inFile]) => {
    const isNew = !project.snapshot.entry(file);
    const document = isNew ? new Document(file, { bytes: Buffer.alloc(0) }) : project.open(file);
    const textEdits = inFile.map((edit): TextEdit => ({ range: rangeOf(document, edit), newText: edit.text }));
    return { uri: uriOf(file), isNew, textEdits };
  });
  if (!support.newFiles && files.some(({ isNew }) => isNew)) return undefined;
  if (!support.versions) return { changes: Object.fromEntries(files.map(({ uri, textEdits }) => [uri, textEdits])) };
  return {
    documentChanges: files.flatMap(({ uri, isNew, textEdits }) => [
      ...(isNew ? [{ kind: "create" as const, uri }] : []),
      {
        textDocument: { uri, version: buffers.find((buffer) => buffer.uri === uri)?.version ?? null },
        edits: textEdits,
      },
    ]),
  };
}
