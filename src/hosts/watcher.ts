// Notices changes to a project on disk, for --watch and the language server.
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { diskSnapshot } from "../repo/disk.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import { findWorkTree, gitFolderOf } from "../repo/root.ts";
import { systemReason, UsageError } from "../support/errors.ts";
import { childOf, isPersonal } from "../support/paths.ts";

/** Which names in a folder matter, by the folder's absolute path. */
type Watched = [folder: string, matters: (name: string) => boolean];

const POLL_MS = 500;

/** Watches folder by folder, because a recursive watch would cover node_modules and all else that git ignores. */
export class Watcher {
  #watchers: fs.FSWatcher[] = [];
  readonly #onRootChange = (now: fs.Stats, before: fs.Stats): void => {
    if (now.ino !== before.ino || now.birthtimeMs !== before.birthtimeMs || this.#wasRootGone) this.onChange();
  };
  #wasRootGone = false;

  constructor(
    readonly root: string,
    readonly onChange: () => void,
    /** More files to watch, which may lie outside the root. */
    readonly files: readonly string[],
  ) {
    // A watch ends with its folder, so only polling notices that the root was made again or swapped for another.
    fs.watchFile(root, { interval: POLL_MS }, this.#onRootChange);
  }

  /**
   * Call it before each reading of the project, so that new folders are watched. Throws `UsageError` if the system
   * refuses a watch, as it does past its limit.
   */
  renew(): void {
    this.#wasRootGone = !fs.existsSync(this.root);
    const old = this.#watchers.splice(0);
    try {
      for (const watched of foldersIn(this.root)) this.#watch(watched);
      for (const file of [...this.files, ...gitStateOf(this.root)])
        this.#watch([dirname(resolve(file)), (name) => name === basename(file)]);
    } finally {
      for (const watcher of old) watcher.close();
    }
  }

  close(): void {
    fs.unwatchFile(this.root, this.#onRootChange);
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  #watch([folder, matters]: Watched): void {
    try {
      const watcher = fs.watch(folder, (_, name) => (name === null || matters(name)) && this.onChange());
      this.#watchers.push(watcher.on("error", this.onChange));
    } catch (error) {
      // A folder that is gone, or that we may not read, holds nothing to lint.
      if (["ENOENT", "ENOTDIR", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return;
      throw new UsageError(`cannot watch ${folder}: ${systemReason(error)}`);
    }
  }
}

/** The folders that git does not ignore. Each is yielded before it is listed, so that nothing made in between is missed. */
function* foldersIn(root: string): Iterable<Watched> {
  const disk = diskSnapshot(root);
  const isIgnored = gitignoreOf(disk);
  const folders = [""];
  for (const folder of folders) {
    const matters = (name: string): boolean =>
      isPersonal(name) || (name !== "node_modules" && !isIgnored(childOf(folder, name)));
    yield [join(root, folder), matters];
    for (const name of disk.list(folder)) {
      const path = childOf(folder, name);
      if (name !== ".git" && disk.entry(path)?.kind === "folder" && matters(name) && !isIgnored(`${path}/`))
        folders.push(path);
    }
  }
}

/** The files that staging and committing rewrite. */
function gitStateOf(root: string): string[] {
  const workTree = findWorkTree(root);
  if (workTree === undefined) return [];
  return ["index", "HEAD", "logs/HEAD"].map((name) => join(gitFolderOf(workTree), name));
}
