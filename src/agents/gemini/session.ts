// Which context files Gemini CLI loads at its start, and which when it reads a file.
import ignore, { type Ignore } from "ignore";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { projectPath } from "../../repo/resolve.ts";
import { cached, compareText, lazy } from "../../support/collections.ts";
import { hasTooManyWildcards } from "../../support/limits.ts";
import { chainTo, childOf, folderOf, isWithin, leavesRoot, nameOf, relativePath } from "../../support/paths.ts";
import { chainFromMarker, fileAt } from "../common/discovery.ts";
import { loadWithImports, type Loaded } from "./imports.ts";
import { settingsIn, type GeminiSettings } from "./settings.ts";

/** A file that the client looks for by name. */
export interface ContextLoad {
  folder: string;
  path: string;
  /** The real path. */
  file: string;
  /** The file and its imports. None if it is blank. */
  loaded: Loaded[];
}

export class Session {
  readonly settings: GeminiSettings;
  /** The folders whose files load at the start. */
  readonly chain: readonly string[];
  readonly startup: readonly ContextLoad[];
  /** The launch folder, and those that the settings add. */
  readonly #workspace: readonly string[];
  readonly #folders = new Map<string, ContextLoad[]>();

  readonly ignoreFiles = lazy((): Document[] =>
    this.settings.ignoreFiles.flatMap((name) => documentAt(this.sources, childOf(this.launchFolder, name)) ?? []),
  );

  constructor(
    readonly sources: Sources,
    readonly launchFolder: string,
  ) {
    this.settings = settingsIn(sources, launchFolder);
    const included = this.settings.included.map((path) => this.#pathFrom(launchFolder, path));
    this.#workspace = [launchFolder, ...included.filter((folder) => !leavesRoot(folder))];
    this.chain = [...new Set(this.#workspace.flatMap((folder) => this.#chainTo(folder)))];
    this.startup = this.#unseen(this.chain, new Set()).sort((a, b) => compareText(a.path, b.path));
  }

  /** What reading these files, one after the other, adds to `startup`. Imports do not count as seen. */
  read(paths: readonly string[]): ContextLoad[] {
    const seen = new Set(this.startup.map(({ file }) => file));
    return paths.flatMap((path) => (this.denialOf(path) ? [] : this.#unseen(this.#foldersDownTo(path), seen)));
  }

  /** What is in context for work in a folder, if the client may read there. */
  loadsFor(folder: string): ContextLoad[] {
    const seen = new Set(this.startup.map(({ file }) => file));
    return [...this.startup, ...this.#unseen(this.#foldersDownTo(childOf(folder, "file")), seen)];
  }

  /** Why the client refuses to read a file. Then it loads nothing for it. */
  denialOf(path: string): string | undefined {
    if (!this.#workspace.some((folder) => isWithin(folder, path))) return "it is outside the launch folder";
    if (/(^|\/)node_modules\//.test(path)) return "it is in node_modules";
    if (/^\.env(\.(?!example$).+)?$/.test(nameOf(path))) return "it may hold secrets";
    const isIgnored = isWithin(this.launchFolder, path) && this.#isIgnored(path);
    return isIgnored ? "an ignore file covers it" : undefined;
  }

  /** Ignore files above the launch folder do not count. The client's own are applied last, and so can undo git's. */
  #isIgnored(path: string): boolean {
    const { launchFolder, settings, sources } = this;
    const folders = chainTo(folderOf(path)).filter((folder) => isWithin(launchFolder, folder));
    const layers = [
      ...(settings.honoursGitignore ? folders : []).map((folder) => ({
        folder,
        document: documentAt(sources, childOf(folder, ".gitignore")),
      })),
      ...this.ignoreFiles().map((document) => ({ folder: launchFolder, document })),
    ];
    const verdicts = layers.flatMap(({ folder, document }) => {
      const patterns = document?.parsed(patternsOf);
      const local = relativePath(folder, path);
      if (patterns?.ignores(local)) return [true];
      const entries = [
        ...chainTo(folderOf(local))
          .slice(1)
          .map((above) => `${above}/`),
        local,
      ];
      return entries.some((entry) => patterns?.test(entry).unignored) ? [false] : [];
    });
    return verdicts.at(-1) ?? false;
  }

  #foldersDownTo(path: string): string[] {
    const workspace = this.#workspace.filter((folder) => isWithin(folder, path));
    return chainTo(folderOf(path)).filter((folder) => workspace.some((top) => isWithin(top, folder)));
  }

  #chainTo(folder: string): string[] {
    const { markers } = this.settings;
    const { snapshot } = this.sources;
    const chain = chainFromMarker(snapshot, folder, markers);
    const isMarked = markers.some((name) => name === ".git" || snapshot.entry(childOf(chain[0] ?? "", name)));
    return isMarked ? chain : [folder];
  }

  /** The files of these folders that are not in `seen`, which it adds them to. Two links to one file load once. */
  #unseen(folders: readonly string[], seen: Set<string>): ContextLoad[] {
    const loads = folders.flatMap((folder) => cached(this.#folders, folder, () => this.#load(folder)));
    return loads.filter(({ file }) => !seen.has(file) && seen.add(file));
  }

  #load(folder: string): ContextLoad[] {
    return this.settings.names.flatMap((name) => {
      const path = this.#pathFrom(folder, name);
      const file = fileAt(this.sources.snapshot, path);
      if (file === undefined) return [];
      const boundary = this.#chainTo(leavesRoot(path) ? "" : folderOf(path))[0] ?? "";
      const loaded = loadWithImports(this.sources, path, file, { boundary, isFlat: this.settings.isFlat });
      const document = loaded[0]?.document;
      const isBlank = document && !("size" in document.contents) && !document.text.trim();
      return [{ folder, path, file, loaded: isBlank ? [] : loaded }];
    });
  }

  #pathFrom(folder: string, path: string): string {
    return projectPath(this.sources.snapshot.root, path.startsWith("/") ? path : childOf(folder, path));
  }
}

/** The patterns of an ignore file. Unlike git, the client ignores letter case. */
function patternsOf({ text, start }: Document): Ignore {
  const lines = text.slice(start).split(/\r?\n/);
  return ignore({ allowRelativePaths: true }).add(lines.filter((line) => !hasTooManyWildcards(line)));
}
