import { formatPatch as formatFile, structuredPatch, type StructuredPatch } from "diff";
import type { TreeChange } from "../repo/tree-change.ts";
import { safeText } from "./safe-text.ts";

const LINK_MODE = "120000";

/** A patch for `git apply`, run at the project's root. It is exact unless it is meant for a terminal. */
export function formatPatch(changes: readonly TreeChange[], forTerminal: boolean): string {
  const patch = changes
    .flatMap(patchesOf)
    .map((file) => formatFile(file))
    .join("");
  return forTerminal ? patch.split(/\r?\n/).map(safeText).join("\n") : patch;
}

function patchesOf(change: TreeChange): StructuredPatch[] {
  const { file } = change;
  if ("from" in change) {
    const { before = "", after = "" } = change.edit ?? {};
    return [{ ...between(`a/${change.from}`, `b/${file}`, before, after), isRename: true }];
  }
  const created = (text: string, newMode: string): StructuredPatch => ({
    ...between("/dev/null", `b/${file}`, "", text),
    isCreate: true,
    newMode,
  });
  if ("link" in change) {
    const deleted = { ...between(`a/${file}`, "/dev/null", change.before, ""), isDelete: true };
    return change.link === undefined ? [deleted] : [deleted, created(change.link, LINK_MODE)];
  }
  const { before, after, mode = 0 } = change;
  if (before === undefined) return [created(after, mode & 0o100 ? "100755" : "100644")];
  return before === after ? [] : [between(`a/${file}`, `b/${file}`, before, after)];
}

function between(oldName: string, newName: string, before: string, after: string): StructuredPatch {
  return { ...structuredPatch(oldName, newName, before, after, undefined, undefined, { context: 3 }), isGit: true };
}
