// The `agents-lint extract` command that a finding suggests.
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { leavesRoot } from "../support/paths.ts";
import { outlineIn } from "./outline.ts";
import { detailFolderOf } from "./places.ts";

/** False for a file outside the project, and for one whose name a report cannot show as it is. */
export function canExtractFrom({ path, isUtf8 }: Document): boolean {
  return isUtf8 && !leavesRoot(path) && !/^~?\/|[\p{C}\u2028\u2029]|##\[/u.test(path);
}

/** Advice, and the command that moves the section under `heading` if there can be one. */
export function withCommand(
  advice: string,
  document: Document,
  heading: Block | undefined,
  destination?: string[],
): string {
  const section = heading && canExtractFrom(document) ? outlineIn(document).sectionOf(heading) : undefined;
  return section ? `${advice}: ${extractCommand(document, [section], destination)}` : `${advice}.`;
}

/** To be run at the project's root, in a POSIX shell. Without `destination`, each section goes to a detail file. */
export function extractCommand(
  document: Document,
  sections: readonly Branch[],
  destination: readonly string[] = ["--doc", `${detailFolderOf(document.path)}/`],
): string {
  const file = document.path.replace(/^-/, "./-");
  const named = sections.flatMap((section) => ["--section", outlineIn(document).nameOf(section)]);
  return ["agents-lint", "extract", file, ...named, ...destination].map(quoted).join(" ");
}

/** Always in single quotes, which keep a glob readable and mean the same in PowerShell. */
function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
