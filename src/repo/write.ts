// Writes one file, so that it is never left half written and nobody's edit is lost.
import fs from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { systemReason } from "../support/errors.ts";
import { leavesRoot } from "../support/paths.ts";
import { projectPath } from "./resolve.ts";
import type { FileChange } from "./tree-change.ts";

export type { FileChange };

export const CHANGED = "it changed after it was read";

type Content = string | Buffer;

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
  return writeInside(root, change.file, (path) => {
    const matched = matchToDisk(root, change);
    if (!matched) throw new Error(CHANGED);
    writeWhole(path, matched, change.mode);
  });
}

/** Replaces a file that we generate, whatever bytes it holds now, or returns why it did not. */
export function writeGenerated(root: string, file: string, text: string): string | undefined {
  return writeInside(root, file, (path) => {
    const before = fs.existsSync(path) ? fs.readFileSync(path) : undefined;
    if (!before?.equals(Buffer.from(text))) writeWhole(path, { before, after: text });
  });
}

/** Calls `write` with the file's absolute path, unless a link leads it out of the project. Returns why it failed. */
function writeInside(root: string, file: string, write: (path: string) => void): string | undefined {
  const path = join(root, file);
  try {
    checkInside(root, path);
    write(path);
    return undefined;
  } catch (error) {
    return systemReason(error);
  }
}

/** Throws if a link leads the folder of this absolute path out of the project. */
export function checkInside(root: string, path: string): void {
  if (leavesRoot(projectPath(root, fs.realpathSync(dirname(path))))) throw new Error("it lies outside the project");
}

/** Makes the file hold `after`, or throws and leaves it as it is. It must still hold `before`. */
export function writeWhole(
  path: string,
  { before, after }: { before: Content | undefined; after: Content },
  mode?: number,
): void {
  const check = (): void => {
    const isAsRead =
      before === undefined
        ? !fs.lstatSync(path, { throwIfNoEntry: false })
        : fs.readFileSync(path).equals(Buffer.from(before));
    if (!isAsRead) throw new Error(CHANGED);
  };
  if (before !== undefined && fs.statSync(path).nlink > 1) return writeInPlace(path, before, after, check);
  // write-file-atomic does not notice a partial write, as on a full disk. So it gets an empty text, and we fill the
  // temporary file ourselves.
  writeFileAtomic.sync(path, "", {
    mode,
    tmpfileCreated(temporary) {
      fs.writeFileSync(temporary, after, { flush: true });
      check();
    },
  });
}

/** Replacing a file would cut it off from its other hard links. A copy holds the old text until the new one is whole. */
function writeInPlace(path: string, before: Content, after: Content, check: () => void): void {
  const copy = `${path}.${Date.now()}.orig`;
  const overwrite = (text: Content): void => {
    fs.writeFileSync(path, text, { flag: "r+" });
    fs.truncateSync(path, Buffer.byteLength(text));
  };
  fs.accessSync(path, fs.constants.W_OK);
  writeWhole(copy, { before: undefined, after: before }, fs.statSync(path).mode);
  let isTouched = false;
  try {
    check();
    isTouched = true;
    overwrite(after);
  } catch (error) {
    if (isTouched) overwrite(before);
    fs.rmSync(copy);
    throw error;
  }
  fs.rmSync(copy);
}
