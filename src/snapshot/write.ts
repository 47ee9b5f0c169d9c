import fs from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { systemReason } from "../support/errors.ts";
import { leavesRoot } from "../support/paths.ts";
import { projectPath } from "./resolve.ts";

export interface FileChange {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

/**
 * The same change for the file as it is on disk, which git may have checked out with CRLF.
 * Undefined if the file holds anything else, because writing would then lose work.
 */
export function matchToDisk(root: string, change: FileChange): FileChange | undefined {
  const path = join(root, change.file);
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  if (change.before === undefined) return stats ? undefined : change;
  if (!stats?.isFile()) return undefined;

  const onDisk = fs.readFileSync(path);
  if (onDisk.equals(Buffer.from(change.before))) return change;
  const crlf = (text: string): string => text.replace(/\r?\n/g, "\r\n");
  const before = crlf(change.before);
  return onDisk.equals(Buffer.from(before)) ? { file: change.file, before, after: crlf(change.after) } : undefined;
}

/** Writes one change, or returns why it did not. */
export function writeChange(root: string, change: FileChange): string | undefined {
  const path = join(root, change.file);
  try {
    if (leavesRoot(projectPath(root, fs.realpathSync(dirname(path))))) return "it lies outside the project";
    const matched = matchToDisk(root, change);
    if (!matched) return "it changed after it was read";
    // Replacing a file would cut it off from its other hard links.
    if (matched.before !== undefined && fs.statSync(path).nlink > 1) fs.writeFileSync(path, matched.after);
    else writeFileAtomic.sync(path, matched.after);
    return undefined;
  } catch (error) {
    return systemReason(error);
  }
}
