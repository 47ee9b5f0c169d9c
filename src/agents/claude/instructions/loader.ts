// Loads one instruction file and follows its imports, as the client does.
import { dirname, isAbsolute, resolve as resolveAbsolute } from "node:path";
import type { Sources } from "../../../syntax/document-cache.ts";
import {
  absolutePath,
  isOnMachine,
  machinePath,
  projectPath,
  resolve,
  type Resolution,
} from "../../../repo/resolve.ts";
import { extensionOf, folderOf, isWithin, joinPath, leavesRoot } from "../../../support/paths.ts";
import { memoryFileOf, type MemoryFile } from "../../common/memory-file.ts";
import type { Mention } from "../../common/mentions.ts";
import { LOADABLE_EXTENSIONS, MAX_HOPS, MAX_MEMORY_BYTES } from "../tables.ts";

/** Where a file that is not the project's comes from: "above" is a folder above the root, "added" one that `--add-dir` names. */
export type Level = "managed" | "user" | "above" | "added";

/** A place where the client looks for instructions. */
export interface Origin {
  kind: "claude-md" | "agents-md" | "rule" | "auto-memory";
  path: string;
  /** The folder that the instructions belong to: the one that holds the file, or its `.claude`. */
  folder: string;
  /** Set for a file from beyond the project. `folder` is then the root. */
  level?: Level | undefined;
  /** For a folder above the root: the root's path, relative to that folder. */
  descent?: string | undefined;
}

/** One file that the client loads, with how it got there. */
export interface Loaded {
  /** The real path. */
  file: string;
  /** Undefined for a file outside the project, which we do not read. */
  memory: MemoryFile | undefined;
  origin: Origin;
  /** The imports that lead here from `origin`. */
  chain: readonly Import[];
  /** True for the text of the managed setting `claudeMd`. `file` is then the settings file. */
  isSetting?: boolean;
}

/** Why a file that exists adds nothing. */
export type Refusal = "excluded" | "extension" | "external" | "too-large" | "unreadable" | "empty" | "repeated";

/** "unscanned" is a mention that the client does not take for an import; "home" is `@~/…` in a file that is not the user's. */
export type Outcome = "loaded" | Refusal | "cycle" | "too-deep" | "folder" | "missing" | "home" | "unscanned";

export interface Import {
  from: Loaded;
  mention: Mention;
  /** The path that the client took from the mention. */
  written: string;
  /** The real path that this leads to. */
  target: string;
  outcome: Outcome;
}

export interface LoaderOptions {
  launchFolder: string;
  isExcluded(path: string): boolean;
}

/**
 * A loader loads each file once. Use a new loader for each file that the agent reads, and for the AGENTS.md files, because
 * the client starts afresh there.
 */
export class Loader {
  readonly imports: Import[] = [];
  readonly refused: { origin: Origin; file: string; refusal: Refusal }[] = [];
  readonly #seen = new Set<string>();

  constructor(
    readonly sources: Sources,
    readonly options: LoaderOptions,
  ) {}

  /** The file at `origin` and all that it imports, in order. */
  load(origin: Origin, target: Resolution = resolve(this.sources.snapshot, origin.path)): Loaded[] {
    const isOutside = target.kind === "outside" && this.sources.snapshot.existsOutside(target.path);
    if (target.kind !== "file" && !isOutside) return [];
    const refusal = this.#refuseOrigin(origin, target.path) ?? this.#refuseContents(target.path);
    if (refusal) {
      this.refused.push({ origin, file: target.path, refusal });
      return [];
    }
    return this.#expand(origin, target.path, []);
  }

  #refuseOrigin(origin: Origin, file: string): Refusal | undefined {
    const { kind, path } = origin;
    if (this.#isExcluded(origin, path)) return "excluded";
    if (kind !== "rule" || file === path) return undefined;
    // A linked rule, unlike a linked CLAUDE.md, is judged by its target as well.
    if (this.#needsApproval(origin, file)) return "external";
    return this.#isExcluded(origin, file) ? "excluded" : isLoadable(file) ? undefined : "extension";
  }

  #isExcluded({ level }: Origin, path: string): boolean {
    return level !== "managed" && this.options.isExcluded(path);
  }

  /** Only the user's own files may reach beyond the launch folder without asking. */
  #needsApproval({ level }: Origin, file: string): boolean {
    return level !== "user" && (isOnMachine(this.sources.snapshot, file) || !isWithin(this.options.launchFolder, file));
  }

  #refuseContents(file: string): Refusal | undefined {
    if (this.#seen.has(file)) return "repeated";
    if (leavesRoot(file)) return undefined;
    const document = this.sources.open(file);
    if (document.size > MAX_MEMORY_BYTES) return "too-large";
    if (!("bytes" in document.contents)) return "unreadable";
    return memoryFileOf(document).text ? undefined : "empty";
  }

  #expand(origin: Origin, file: string, chain: readonly Import[]): Loaded[] {
    this.#seen.add(file);
    const memory = leavesRoot(file) ? undefined : memoryFileOf(this.sources.open(file));
    const from: Loaded = { file, memory, origin, chain };
    const imported = (memory?.mentions ?? []).flatMap((mention) => {
      const attempts = mention.paths.map((written): Import => ({
        from,
        mention,
        written,
        ...this.#judge(from, written),
      }));
      const best =
        attempts.find(({ outcome }) => outcome === "loaded") ?? attempts.find(({ outcome }) => outcome !== "missing");
      const result = best ?? attempts.at(-1) ?? { from, mention, written: "", target: "", outcome: "unscanned" };
      this.imports.push(result);
      return result.outcome === "loaded" ? this.#expand(origin, result.target, [...chain, result]) : [];
    });
    return [from, ...imported];
  }

  #judge(from: Loaded, written: string): { target: string; outcome: Outcome } {
    if (written.startsWith("~/") && !from.origin.level) return { target: written, outcome: "home" };
    const path = this.#pathOf(from, written);
    const { kind, path: target } = resolve(this.sources.snapshot, path);

    const outcome = (): Outcome => {
      if (kind === "outside") return "external";
      if (kind !== "file") return kind === "folder" ? "folder" : "missing";
      if (this.#needsApproval(from.origin, target)) return "external";
      if (this.#isExcluded(from.origin, path)) return "excluded";
      if (!isLoadable(path)) return "extension";
      if (target === from.file || from.chain.some((hop) => hop.from.file === target)) return "cycle";
      return this.#refuseContents(target) ?? (from.chain.length < MAX_HOPS ? "loaded" : "too-deep");
    };
    return { target, outcome: outcome() };
  }

  #pathOf({ file, origin }: Loaded, written: string): string {
    const { snapshot } = this.sources;
    if (!origin.level)
      return projectPath(snapshot.root, isAbsolute(written) ? written : joinPath(folderOf(file), written));
    if (written.startsWith("~/")) return written;
    return machinePath(snapshot, resolveAbsolute(dirname(absolutePath(snapshot, file)), written));
  }
}

export function isLoadable(path: string): boolean {
  const extension = extensionOf(path);
  return !extension || LOADABLE_EXTENSIONS.has(extension);
}
