import fs from "node:fs";
import { join, sep } from "node:path";
import { cached } from "../support/collections.ts";
import { systemReason } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";
import { childOf, folderOf, isPersonal, nameOf } from "../support/paths.ts";
import { gitignoreOf } from "./gitignore.ts";
import { searchIn } from "./path-search.ts";
import type { Contents, Entry, Snapshot } from "./snapshot.ts";

export const HAS_EXECUTE_BITS = process.platform !== "win32";

/** On macOS git composes the accents in a name, and the disk takes either form. */
const spelling = (name: string): string => (process.platform === "darwin" ? name.normalize() : name);

/** All that is on disk below `root`, as a client sees it. Only `files` leaves out what git would ignore. */
export function diskSnapshot(root: string): Snapshot {
  const listings = new Map<string, Map<string, fs.Dirent>>();
  const rawNames = new Map<string, Map<string, Buffer>>();
  const contents = new Map<string, Contents>();

  // Entries come from their folder's listing, so names are case-sensitive on every file system.
  const listing = (folder: string): Map<string, fs.Dirent> =>
    cached(listings, folder, () => new Map(disk.entry(folder)?.kind === "folder" ? readFolder(onDisk(folder)) : []));
  // Bytes of a name that are not UTF-8 are shown as U+FFFD, as git's output is, so the name itself comes from its folder.
  const onDisk = (path: string): string | Buffer => {
    if (!path.includes("\uFFFD") || !listing(folderOf(path)).has(nameOf(path))) return join(root, path);
    const folder = onDisk(folderOf(path));
    const names = cached(
      rawNames,
      folderOf(path),
      () => new Map(fs.readdirSync(folder, "buffer").map((name) => [spelling(name.toString()), name])),
    );
    return Buffer.concat([Buffer.from(folder), Buffer.from(sep), names.get(nameOf(path)) ?? Buffer.from(nameOf(path))]);
  };

  const disk: Snapshot = {
    root,
    ...searchIn(() => walk(disk)),
    entry(path): Entry | undefined {
      if (!path) return { kind: "folder" };
      const found = listing(folderOf(path)).get(nameOf(path));
      if (found?.isSymbolicLink()) return { kind: "link", target: fs.readlinkSync(onDisk(path)).replaceAll(sep, "/") };
      return found && { kind: found.isDirectory() ? "folder" : "file" };
    },
    list: (folder) => [...listing(folder).keys()].sort(),
    read: (path) => cached(contents, path, () => readFile(onDisk(path))),
    isHidden: () => false,
    isIncomplete: () => false,
    isTracked: () => false,
    isExecutable: (path) =>
      !HAS_EXECUTE_BITS || ((fs.statSync(onDisk(path), { throwIfNoEntry: false })?.mode ?? 0o100) & 0o100) > 0,
    existsOutside: (path) => fs.existsSync(join(root, path)),
  };
  return disk;
}

function readFolder(path: string | Buffer): [string, fs.Dirent][] {
  try {
    return fs.readdirSync(path, { withFileTypes: true }).map((entry) => [spelling(entry.name), entry]);
  } catch {
    // A folder that may not be listed shows the client nothing either.
    return [];
  }
}

function readFile(path: string | Buffer): Contents {
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile()) return { failure: "unreadable", reason: "it is not a regular file" };
    return stats.size > LIMITS.fileBytes
      ? { failure: "too-large", size: stats.size }
      : { bytes: fs.readFileSync(path) };
  } catch (error) {
    return { failure: "unreadable", reason: systemReason(error) };
  }
}

/** What git would track if this were a repository, plus the `*.local.*` files beside it. */
function walk(disk: Snapshot): string[] {
  const isIgnored = gitignoreOf(disk);
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const name of disk.list(folder)) {
      if (name === ".git" || name === "node_modules") continue;
      const path = childOf(folder, name);
      if (disk.entry(path)?.kind === "folder") {
        if (!isIgnored(`${path}/`)) folders.push(path);
      } else if (isPersonal(name) || !isIgnored(path)) files.push(path);
    }
  }
  return files;
}

/** Where an absolute path leads once its links are followed. Undefined if nothing is there. */
export function realPathOf(path: string): string | undefined {
  return fs.existsSync(path) ? fs.realpathSync(path) : undefined;
}
