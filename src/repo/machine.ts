// Lets a snapshot reach the files beyond the project that the user asked for.
import fs from "node:fs";
import os from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { cached } from "../support/collections.ts";
import { isMachinePath } from "../support/paths.ts";
import { diskSnapshot } from "./disk.ts";
import { absolutePath } from "./resolve.ts";
import { findWorkTree } from "./root.ts";
import type { Contents, Entry, Machine, Snapshot } from "./snapshot.ts";

/** Where Claude Code's documentation puts the files that an organisation manages. */
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export interface Reach {
  user: boolean;
  addedFolders: readonly string[];
}

/**
 * Returns a function that lets a snapshot read files outside the project at `root`. Each such file is read once, so all
 * snapshots see the same contents.
 */
export function reachBeyond(
  root: string,
  { user, addedFolders }: Reach,
  { env, platform }: NodeJS.Process,
): (snapshot: Snapshot) => Snapshot {
  const managedFolder = resolve(env.AGENTS_LINT_MANAGED_DIR || (MANAGED_FOLDERS[platform] ?? "/etc/claude-code"));
  const machine: Machine = {
    home: follow(os.homedir()).path,
    env,
    user: user ? { managedFolder, repository: mainWorkTree(root) } : undefined,
    addedFolders,
    follow,
  };
  const contents = new Map<string, Contents>();
  const read = (path: string): Contents =>
    cached(contents, path, () => diskSnapshot(dirname(path)).read(basename(path)));

  return (project) => {
    const either =
      <Result>(onMachine: (absolute: string) => Result, inProject: (path: string) => Result) =>
      (path: string): Result =>
        isMachinePath(path) ? onMachine(absolutePath(snapshot, path)) : inProject(path);
    const snapshot: Snapshot = {
      ...project,
      machine,
      entry: either(entryAt, project.entry),
      list: either((folder) => diskSnapshot(folder).list(""), project.list),
      read: either(read, project.read),
      isHidden: either(() => false, project.isHidden),
      isTracked: either(() => false, project.isTracked),
      isExecutable: either((path) => diskSnapshot(dirname(path)).isExecutable(basename(path)), project.isExecutable),
    };
    return snapshot;
  };
}

function follow(path: string): ReturnType<Machine["follow"]> {
  try {
    const real = fs.realpathSync(path);
    return { kind: fs.statSync(real).isDirectory() ? "folder" : "file", path: real };
  } catch (error) {
    return { kind: (error as NodeJS.ErrnoException).code === "ELOOP" ? "loop" : "missing", path };
  }
}

function entryAt(path: string): Entry | undefined {
  try {
    const stats = fs.lstatSync(path);
    if (stats.isSymbolicLink()) return { kind: "link", target: fs.readlinkSync(path).replaceAll(sep, "/") };
    return { kind: stats.isDirectory() ? "folder" : "file" };
  } catch {
    // If we cannot read the entry, the client cannot load it either.
    return undefined;
  }
}

/** A linked work tree's `.git` is a file that points at `MAIN/.git/worktrees/NAME`. */
function mainWorkTree(root: string): string {
  const workTree = findWorkTree(root);
  if (workTree === undefined) return root;
  const pointer = diskSnapshot(workTree).read(".git");
  const common = "bytes" in pointer && /^gitdir: (.+)[\\/]worktrees[\\/][^\\/]+$/.exec(pointer.bytes.toString().trim());
  const folder = common ? resolve(workTree, common[1] ?? "") : join(workTree, ".git");
  return basename(folder) === ".git" ? dirname(folder) : folder;
}
