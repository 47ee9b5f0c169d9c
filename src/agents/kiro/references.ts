// The `#[[file:PATH]]` references in a steering file.
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { folderOf, joinPath } from "../../support/paths.ts";
import type { Span } from "../../syntax/span.ts";
import type { Load } from "../common/agent.ts";

export interface Reference {
  at: Span;
  /** The project path that it names. */
  path: string;
  parent: Load;
}

/** The path may end in a range of lines, as in `#[[file:docs/api.md:10-20]]`. */
const REFERENCE = /#\[\[file: ?([^\n:#]{1,300}?)(?:[:#][\w-]{1,50})?\]\](?!\])/g;
/** A path beyond the project, or one that only shows the syntax. */
const NO_PROJECT_PATH = /^[~/]|[<>*{$]|\.\.\.$|^(relative|path\b|file_?name)/i;

export function referencesOf(snapshot: Snapshot, parent: Load): Reference[] {
  const { document, folder } = parent;
  return [...document.text.matchAll(REFERENCE)].flatMap(({ 0: whole, 1: written = "", index }) => {
    if (NO_PROJECT_PATH.test(written)) return [];
    // The documentation's examples start at the workspace, and it does not rule out the steering file's own folder.
    const fromWorkspace = joinPath(folder, written.trim());
    const paths = [fromWorkspace, joinPath(folderOf(parent.path), written.trim())];
    const exists = (path: string): boolean => ["file", "folder"].includes(resolve(snapshot, path).kind);
    return { at: document.span(index, index + whole.length), path: paths.find(exists) ?? fromWorkspace, parent };
  });
}
