// The `agents-lint extract` command that a finding suggests.
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { leavesRoot } from "../support/paths.ts";
import { outlineIn } from "./outline.ts";
import { detailFolderOf } from "./places.ts";
import { isGenerated } from "./standing.ts";
import { markdownOf } from "../syntax/body.ts";

/** Whether `slim` may edit a file: it is in the project, is UTF-8 text within our limits, and no program writes it. */
export function canRewrite(document: Document): boolean {
  markdownOf(document);
  return (
    canExtractFrom(document) && !document.text.includes("\0") && !document.exceededLimits.size && !isGenerated(document)
  );
}

/** False for a file outside the project, and for one whose name a report cannot show as it is. */
function canExtractFrom({ path, isUtf8 }: Document): boolean {
  return isUtf8 && !leavesRoot(path) && !/^~?\/|[\p{C}\u2028\u2029]|##\[/u.test(path);
}

/** Appends to `advice` the command that moves the section under `heading`, or a full stop if there can be no command. */
export function withCommand(
  advice: string,
  document: Document,
  heading: Block | undefined,
  destination?: string[],
): string {
  const section = heading && canExtractFrom(document) ? outlineIn(document).sectionOf(heading) : undefined;
  return section ? `${advice}: ${extractCommand(document, section, destination)}` : `${advice}.`;
}

/** To be run at the project's root, in a POSIX shell. Without `destination`, the section goes to a detail file. */
function extractCommand(
  document: Document,
  section: Branch,
  destination: readonly string[] = ["--doc", `${detailFolderOf(document.path)}/`],
): string {
  const file = document.path.replace(/^-/, "./-");
  const named = ["--section", outlineIn(document).nameOf(section)];
  return ["agents-lint", "extract", file, ...named, ...destination].map(quoted).join(" ");
}

/** Quotes a word for the shell if it needs that. Single quotes keep a glob readable, and mean the same in PowerShell. */
function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
