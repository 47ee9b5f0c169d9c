// Looks references up in one snapshot.
import { isInAgentFolder } from "../agents/paths.ts";
import type { Sources } from "../syntax/document-cache.ts";
import { resolve } from "../repo/resolve.ts";
import { cached, groupBy, lazy } from "../support/collections.ts";
import { chainTo, folderOf, joinPath, leavesRoot, nameOf, withoutExtension } from "../support/paths.ts";
import { isFixtureFolder } from "../context/fixtures.ts";
import {
  kindOfManifest,
  MANIFEST,
  manifestKindOf,
  readManifest,
  type Manifest,
  type ManifestKind,
} from "./manifests.ts";
import type { CommandReference, Match, PathReference, Reference } from "./reference.ts";

export class Locator {
  readonly #manifests = new Map<string, Manifest>();
  readonly #manifestPaths = lazy(() =>
    groupBy(
      this.sources.snapshot.find(MANIFEST).filter((path) => !isFixtureFolder(folderOf(path))),
      kindOfManifest,
    ),
  );

  constructor(readonly sources: Sources) {}

  /** `file` is the path, in this snapshot, of the file that holds the reference. */
  locate(reference: Reference, file: string): Match {
    return reference.kind === "path" ? this.#locatePath(reference, file) : this.#locateCommand(reference, file);
  }

  manifest(path: string): Manifest {
    return cached(this.#manifests, path, () => readManifest(this.sources, path));
  }

  manifestPaths(kind: ManifestKind): string[] {
    return this.#manifestPaths().get(kind) ?? [];
  }

  /** The files and folders that have the same name as `path`. */
  namesakesOf(path: string): string[] {
    return this.sources.snapshot
      .named(withoutExtension(nameOf(path)))
      .filter((other) => nameOf(other) === nameOf(path));
  }

  #locatePath(reference: PathReference, file: string): Match {
    const candidates = candidatesOf(reference, file);
    const kinds = candidates.map((path) => resolve(this.sources.snapshot, path).kind);
    const exact = candidates[kinds.findIndex((kind) => kind === "file" || kind === "folder")];
    if (exact !== undefined) return { kind: "exact", target: exact };
    const [target] = candidates;
    if (target === undefined || kinds.includes("outside")) return { kind: "unknown", target: "" };

    const tail = joinPath("", reference.name.replace(/^(\.{0,2}\/)+/, ""));
    // Code names a module without its extension, and TypeScript names it with `.js`.
    const isModule = /\.[cm]?js$/.test(tail) || !nameOf(tail).includes(".");
    const fits = (path: string): boolean =>
      `/${path}`.endsWith(`/${tail}`) ||
      (isModule && `/${withoutExtension(path)}`.endsWith(`/${withoutExtension(tail)}`));
    const others = reference.form === "link" ? [] : this.sources.snapshot.named(withoutExtension(tail)).filter(fits);
    if (!others.length) return { kind: "missing", target };
    // With several, or where the path's own folder exists, the reference is to none of them in particular.
    const isParticular =
      others.length === 1 &&
      !candidates.some((path) => tail.includes("/") && this.sources.snapshot.entry(folderOf(path)));
    return { kind: "elsewhere", target: isParticular ? others.join("") : "" };
  }

  #locateCommand(reference: CommandReference, file: string): Match {
    const { runner, name } = reference;
    const all = this.manifestPaths(manifestKindOf(runner));
    const intended = this.#intendedManifest(reference, file, all);
    const offers = (path: string): boolean => {
      const { tasks, patterns } = this.manifest(path);
      // Make also accepts a file, bun runs one, and `npm start` falls back on server.js.
      const program = runner === "make" || runner === "bun" ? name : name === "start" ? "server.js" : undefined;
      const isFile =
        program !== undefined && resolve(this.sources.snapshot, joinPath(folderOf(path), program)).kind === "file";
      return (
        tasks.has(runner === "just" ? name.replace(/(::|\/).*/, "") : name) ||
        isFile ||
        patterns.some((pattern) => pattern.test(name))
      );
    };
    if (intended && offers(intended)) return { kind: "exact", target: intended };
    const isPinned = intended !== undefined && (reference.workspace !== undefined || reference.folder !== undefined);
    const searched = isPinned ? [intended] : all;
    if (intended && this.manifest(intended).isOpen) return { kind: "unknown", target: intended };
    const other = searched.find(offers);
    if (other) return { kind: "elsewhere", target: other };
    return {
      kind: searched.some((path) => this.manifest(path).isOpen) ? "unknown" : "missing",
      target: intended ?? "",
    };
  }

  /** The one that the command names, else the nearest above the file. */
  #intendedManifest({ folder, workspace }: CommandReference, file: string, all: readonly string[]): string | undefined {
    const inFolder = (wanted: string): string | undefined => all.find((path) => folderOf(path) === wanted);
    const bases = basesOf(file);
    if (workspace !== undefined) {
      const isNamed = (path: string): boolean =>
        [workspace, `/${workspace}`].includes(
          this.manifest(path).name?.replace(/^@[^/]+(?=\/)/, (scope) => (workspace.startsWith("@") ? scope : "")) ?? "",
        );
      return inFolder(joinPath("", workspace)) ?? all.find(isNamed);
    }
    return bases.map((base) => inFolder(joinPath(base, folder ?? ""))).find((path) => path !== undefined);
  }
}

/** The project paths that a reference may mean, the likeliest first. */
export function candidatesOf({ name, form }: PathReference, file: string): string[] {
  const bases = name.startsWith("/") ? [""] : form === "link" ? [folderOf(file), ""] : basesOf(file);
  const paths = bases.map((base) => joinPath(base, name.replace(/^\/+/, "")));
  return paths[0] === undefined || leavesRoot(paths[0]) ? [] : [...new Set(paths.filter((path) => !leavesRoot(path)))];
}

/** A path in instructions is relative to their folder, to the root, or to a package between the two. */
function basesOf(file: string): string[] {
  const isOwnFolder = (folder: string): boolean => folder === folderOf(file) || !isInAgentFolder(folder);
  return chainTo(folderOf(file)).reverse().filter(isOwnFolder);
}
