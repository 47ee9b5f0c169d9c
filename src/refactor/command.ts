// The `agents-lint extract` command that a finding suggests.
import { isGenerated } from "../context/generated.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { leavesRoot } from "../support/paths.ts";
import { listOf } from "../support/wording.ts";
import { outlineIn } from "./outline.ts";
import { detailFolderOf } from "./places.ts";
import { markdownOf } from "../syntax/body.ts";

/** Whether `slim` may edit a file: it is in the project, is UTF-8 text within our limits, and no program writes it. */
export function canRewrite(document: Document): boolean {
  // Parsing notes the limits that the text exceeds.
  markdownOf(document);
  return (
    canExtractFrom(document) && !document.text.includes("\0") && !document.exceededLimits.size && !isGenerated(document)
  );
}

/** False for a file outside the project, and for one whose name a report cannot show as it is. */
function canExtractFrom({ path, isUtf8 }: Document): boolean {
  return isUtf8 && !leavesRoot(path) && !/^~?\/|[\p{C}\u2028\u2029]|##\[/u.test(path);
}

/**
 * Ends `advice` with the command that moves `section`, or with a full stop if there can be none. The command would take the
 * section's `bans` out of context, so if there are any, the advice names their lines instead. Without `destination`, the
 * section goes to a detail file.
 */
export function withCommand(
  advice: string,
  document: Document,
  { section, bans }: { section: Branch | undefined; bans: readonly Block[] },
  destination = ["--doc", `${detailFolderOf(document.path)}/`],
): string {
  const lines = bans.map(({ span }) => String(document.positionAt(span.start).line));
  if (lines.length)
    return `${advice}. But keep the bans and duties on ${lines.length > 1 ? "lines" : "line"} ${listOf(lines, 5)} in this file, because the agent needs them in every conversation.`;
  if (!section || !canExtractFrom(document)) return `${advice}.`;
  // The command is for a POSIX shell at the project's root.
  const named = [document.path.replace(/^-/, "./-"), "--section", outlineIn(document).nameOf(section)];
  return `${advice}: agents-lint extract ${[...named, ...destination].map(quoted).join(" ")}`;
}

/** Quotes a word for the shell if it needs that. Single quotes keep a glob readable, and mean the same in PowerShell. */
function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
