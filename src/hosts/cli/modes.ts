import fs from "node:fs";
import { join } from "node:path";
import type { TreeChange } from "../../repo/tree-change.ts";

export function createsFile(change: TreeChange): boolean {
  return "after" in change && change.before === undefined;
}

/**
 * Gives each new file the mode of the file that its text comes from, so that text which only its owner may read stays that
 * way. A new file is never executable.
 */
export function withModes<Change extends TreeChange>(
  root: string,
  changes: readonly Change[],
  sourceOf: (file: string) => string | undefined,
): Change[] {
  return changes.map((change) => {
    const source = createsFile(change) ? sourceOf(change.file) : undefined;
    return source === undefined ? change : { ...change, mode: fs.statSync(join(root, source)).mode & 0o666 };
  });
}
