import { isAbsolute, join, relative, resolve as resolveAbsolute, sep } from "node:path";
import { cached } from "../support/collections.ts";
import { childOf, folderOf, isMachinePath, isNormalised, joinPath, leavesRoot } from "../support/paths.ts";
import type { Entry, Machine, Snapshot } from "./snapshot.ts";

/** Where a path ends up once every link is followed. `path` is the real path, or how far we got. */
export interface Resolution {
  kind: "file" | "folder" | "missing" | "loop" | "outside";
  path: string;
}

/** The most links that Linux follows in one path. */
const MAX_LINKS = 40;

/** An absolute or root-relative path as a project path. It starts with `..` if it leaves the root. */
export function projectPath(root: string, path: string): string {
  const result = relative(root, resolveAbsolute(root, path)).replaceAll(sep, "/");
  // Another drive has no relative form.
  return isAbsolute(result) ? `../${result}` : result;
}

/** Whether a path names a file beyond the project that this snapshot may read. */
export function isOnMachine({ machine }: Snapshot, path: string): boolean {
  return machine !== undefined && isMachinePath(path);
}

export function absolutePath({ root, machine }: Snapshot, path: string): string {
  return machine && path.startsWith("~/") ? join(machine.home, path.slice(2)) : resolveAbsolute(root, path);
}

/** An absolute path as `~/…`, if it is below the home folder. */
export function machinePath({ machine }: Snapshot, absolute: string): string {
  const fromHome = machine && projectPath(machine.home, absolute);
  return fromHome && !leavesRoot(fromHome) ? `~/${fromHome}` : absolute.replaceAll(sep, "/");
}

/** Resolves a path outside the project, following links anywhere. If it leads into the project, the project path is returned. */
function resolveOnMachine(snapshot: Snapshot, machine: Machine, path: string): Resolution {
  const { kind, path: real } = machine.follow(absolutePath(snapshot, path));
  const inProject = projectPath(snapshot.root, real);
  return { kind, path: !leavesRoot(inProject) && snapshot.entry(inProject) ? inProject : machinePath(snapshot, real) };
}

export function resolve(snapshot: Snapshot, path: string): Resolution {
  if (snapshot.machine && isMachinePath(path)) return resolveOnMachine(snapshot, snapshot.machine, path);
  const plain = isNormalised(path) ? plainKindOf(snapshot, path, cached(plainFolders, snapshot, newSet)) : "link";
  return plain === "link" ? followLinks(snapshot, path) : { kind: plain, path };
}

/** For each snapshot, the folders that have been reached without a link. Most paths lie in one of them. */
const plainFolders = new WeakMap<Snapshot, Set<string>>();

function newSet(): Set<string> {
  return new Set([""]);
}

/** What is at a path. It is "link" if the way there has one. */
function plainKindOf(snapshot: Snapshot, path: string, folders: Set<string>): Entry["kind"] | "missing" {
  if (folders.has(path)) return "folder";
  let end = folders.has(folderOf(path)) ? -1 : path.indexOf("/");
  for (; end >= 0; end = path.indexOf("/", end + 1)) {
    const folder = path.slice(0, end);
    const kind = folders.has(folder) ? "folder" : snapshot.entry(folder)?.kind;
    if (kind !== "folder") return kind === "link" ? kind : "missing";
    folders.add(folder);
  }
  return snapshot.entry(path)?.kind ?? "missing";
}

function followLinks(snapshot: Snapshot, path: string): Resolution {
  const ahead = path.split("/").reverse();
  const from = (start: string): string => [start || ".", ...ahead.toReversed()].join("/");
  let real = "";
  let kind: "file" | "folder" = "folder";
  let links = 0;

  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === "" || name === ".") continue;
    if (name === ".." && real) {
      real = folderOf(real);
      continue;
    }
    const next = childOf(real, name);
    const entry = name === ".." ? ({ kind: "link", target: ".." } as const) : snapshot.entry(next);
    // A folder called `~` must not lead a project's link into the home folder.
    if (!entry || isOnMachine(snapshot, next))
      return {
        kind: "missing",
        path: ahead.includes("..") ? projectPath(snapshot.root, from(next)) : joinPath("", from(next)),
      };
    if (entry.kind !== "link") {
      [real, kind] = [next, entry.kind];
      continue;
    }
    if (++links > MAX_LINKS) return { kind: "loop", path };
    if (name !== ".." && !isAbsolute(entry.target)) {
      ahead.push(...entry.target.split("/").reverse());
      continue;
    }
    const target = projectPath(snapshot.root, from(entry.target));
    if (leavesRoot(target)) return { kind: "outside", path: target };
    ahead.splice(0, ahead.length, ...target.split("/").reverse());
    real = "";
  }
  return { kind, path: real };
}

/** A file as a client finds it (`path`), and what that really is. */
export interface Found {
  path: string;
  target: Resolution;
}

/**
 * Lists everything below `folder` except folders, following links. Each real folder is entered once, by its own name rather
 * than through a link.
 */
export function findBelow(snapshot: Snapshot, folder: string): Found[] {
  const found: Found[] = [];
  const entered = new Set<string>();
  const linked = [folder];
  const visit = (path: string, target: Resolution): void => {
    if (target.kind !== "folder") return void found.push({ path, target });
    if (entered.has(target.path)) return;
    entered.add(target.path);
    for (const name of snapshot.list(target.path)) {
      const real = childOf(target.path, name);
      const entry = snapshot.entry(real);
      if (entry?.kind === "link") linked.push(childOf(path, name));
      else if (entry) visit(childOf(path, name), { kind: entry.kind, path: real });
    }
  };
  if (resolve(snapshot, folder).kind !== "folder") return found;
  for (const path of linked) visit(path, resolve(snapshot, path));
  return found;
}

/** The path of an existing entry that differs from `path` only in letter case or in how accents are encoded. */
export function findInAnotherCase(snapshot: Snapshot, path: string): string | undefined {
  const fold = (name: string): string => name.normalize("NFC").toLowerCase();
  let found = "";
  for (const name of path.split("/")) {
    const names = snapshot.list(resolve(snapshot, found).path);
    const matches = names.includes(name) ? [name] : names.filter((other) => fold(other) === fold(name));
    if (matches.length !== 1) return undefined;
    found = childOf(found, matches.join(""));
  }
  return found;
}
