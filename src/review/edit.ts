// What a change did, for a review with --since.
import type { Problem } from "../../rules/define-rule.ts";
import type { Change } from "../change/change.ts";
import { documentAt, type Sources } from "../syntax/document-cache.ts";
import type { ReviewedText } from "./texts.ts";

export interface Edit {
  /** The lines that each agent text has gained and lost. A text that has neither is not listed. */
  lines: Map<string, { added: string[]; removed: string[] }>;
  /** The other files that the change touched, each with what it did to them, as in "deletes src/a.ts". */
  otherFiles: Map<string, string>;
}

/** `paths` are those that may differ. A line that only moved within its file counts as unchanged. */
export function editOf(change: Change, texts: readonly ReviewedText[], paths: readonly string[]): Edit {
  const lines: Edit["lines"] = new Map();
  for (const { document, text } of texts) {
    const before = linesOf(documentAt(change.before, change.oldPathOf(document.path))?.text ?? "");
    const [old, now] = [before, linesOf(document.text)].map((all) => new Set(all.map((line) => line.trim())));
    const added = linesOf(text).filter((line) => !old?.has(line.trim()));
    const removed = before.filter((line) => !now?.has(line.trim()));
    if (added.length || removed.length) lines.set(document.path, { added, removed });
  }
  const otherFiles = paths
    .filter((path) => !lines.has(path))
    .flatMap((path) => {
      const description = change.describe(path);
      return description ? [[path, description] as const] : [];
    });
  return { lines, otherFiles: new Map(otherFiles) };
}

/**
 * Whether the change may have caused the problem. That is so if it wrote one of the quoted lines, or if the problem
 * `dependsOnCode` and the change touched any other file.
 */
export function mayBeNew(
  { open }: Sources,
  edit: Edit,
  { at, related = [] }: Problem,
  dependsOnCode: boolean,
): boolean {
  if (dependsOnCode && edit.otherFiles.size) return true;
  return [at, ...related.map((place) => place.at)].some(({ file, start, end }) => {
    const document = open(file);
    const quoted = document.text.slice(document.lineAt(start).start, document.lineAt(end - 1).end);
    const lines = new Set(linesOf(quoted).map((line) => line.trim()));
    return edit.otherFiles.has(file) || edit.lines.get(file)?.added.some((line) => lines.has(line.trim()));
  });
}

/** The lines that are not blank. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).filter((line) => line.trim());
}
