// Finds the files that a configuration extends. They are only ever read as JSON, so a policy can run nothing.
import { basename, dirname, join, resolve as resolveAbsolute } from "node:path";
import { diskSnapshot, realPathOf } from "../repo/disk.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import { projectPath, resolve } from "../repo/resolve.ts";
import { findWorkTree } from "../repo/root.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { stringsOf, valueOf } from "../syntax/data.ts";
import { Document } from "../syntax/document.ts";
import { leavesRoot } from "../support/paths.ts";
import { ConfigError, objectIn } from "./config-file.ts";
import type { ConfigTree } from "./config.ts";

/** The file that is read when `extends` names only a package. */
const PACKAGE_FILE = "agents-lint.json";
const MOST_FILES = 100;
const IS_JSON = /\.jsonc?$/;

/** Thrown when an extended file belongs to a package or submodule that is not installed. */
export class NotInstalledError extends ConfigError {}

interface Source {
  document: Document;
  /** Absolute, with links followed. */
  path: string;
}

/** Reads the configuration of one state: from its snapshot what git holds, and from the disk what is installed. */
export class ExtendsReader {
  /** The absolute paths that it looked at on disk. */
  readonly diskPaths: string[] = [];
  #count = 0;

  /** `now` is the state on disk. A file that git tracks there is never read from disk for an earlier `snapshot`. */
  constructor(
    readonly snapshot: Snapshot,
    readonly now: Snapshot,
  ) {}

  /** `path` is where `document` lies. Throws `ConfigError` for a file that is missing, is not JSON or extends itself. */
  treeOf({ document, path }: Source, above: readonly Source[] = []): ConfigTree {
    const chain = [...above, { document, path }];
    const extended = stringsOf(valueOf(objectIn(document), "extends")).map(({ value, span }) => {
      const refuse = (reason: string, Kind = ConfigError): never => {
        throw new Kind(document, `extends: ${JSON.stringify(value)} ${reason}`, span);
      };
      if (++this.#count > MOST_FILES) refuse(`is one too many; a configuration may extend at most ${MOST_FILES} files`);
      const source = this.#find(value.replaceAll("\\", "/"), path, refuse);
      const start = chain.findIndex((earlier) => earlier.path === source.path);
      const circle = [...chain.slice(start), source].map((part) => part.document.path);
      return start < 0 ? this.treeOf(source, chain) : refuse(`is circular: ${circle.join(" extends ")}`);
    });
    return { document, extended };
  }

  #find(name: string, from: string, refuse: (reason: string, Kind?: typeof ConfigError) => never): Source {
    const { root } = this.snapshot;
    if (/^\/|^~|:|\0/.test(name)) return refuse("is neither a path that starts with ./ or ../ nor a file of a package");
    const isRelative = name.startsWith(".");
    const file =
      !isRelative && /^(@[^/]+\/)?[^/]+$/.test(name) && !IS_JSON.test(name) ? `${name}/${PACKAGE_FILE}` : name;
    if (!IS_JSON.test(file)) return refuse("is not a .json file; only JSON can be extended");
    if (!isRelative) {
      const folders = file.split("/").includes("..") ? [] : foldersAbove(from);
      for (const folder of folders) {
        const source = this.#open(join(folder, "node_modules", file));
        if (source) return source;
      }
      const reason =
        "is in no node_modules folder; install the package, or start the path with ./ for a file of the project";
      return refuse(reason, NotInstalledError);
    }
    const path = resolveAbsolute(dirname(from), file);
    const isInRepository = (other: string): boolean => !leavesRoot(projectPath(findWorkTree(root) ?? root, other));
    if (isInRepository(from) && !isInRepository(path)) return refuse("is outside the repository");
    const source = this.#open(path);
    if (source) return source;
    if (this.#isOnDiskOnly(projectPath(root, path)))
      return refuse("does not exist; check out its submodule, or install it", NotInstalledError);
    return refuse(realPathOf(path) ? "is not tracked by git; add it with `git add`" : "does not exist");
  }

  #open(absolute: string): Source | undefined {
    const { snapshot, now } = this;
    const asked = projectPath(snapshot.root, absolute);
    const { kind, path } = resolve(snapshot, asked);
    if (kind === "file") return { document: new Document(path, snapshot.read(path)), path: join(snapshot.root, path) };
    if (!this.#isOnDiskOnly(asked) || (snapshot !== now && now.isTracked(asked))) return undefined;
    this.diskPaths.push(absolute);
    const real = realPathOf(absolute) ?? "";
    if (!IS_JSON.test(real)) return undefined;
    // A package of the workspace is a link into the project, and each state has its own version of it.
    const linked = projectPath(snapshot.root, real);
    if (linked !== asked && !this.#isOnDiskOnly(linked)) return this.#open(real);
    return { document: new Document(asked, diskSnapshot(dirname(real)).read(basename(real))), path: real };
  }

  /** True for a path that a snapshot does not show: beyond the project, installed, ignored or in a submodule. */
  #isOnDiskOnly(path: string): boolean {
    const { snapshot } = this;
    return (
      leavesRoot(path) || /(^|\/)node_modules\//.test(path) || snapshot.isHidden(path) || gitignoreOf(snapshot)(path)
    );
  }
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
