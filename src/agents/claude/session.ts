// Which instruction files a client loads at its start, and which when it reads a file.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { absolutePath, findBelow, isOnMachine } from "../../repo/resolve.ts";
import { cached, uniqueBy } from "../../support/collections.ts";
import { chainTo, childOf, folderOf, isWithin, relativePath } from "../../support/paths.ts";
import { excludesOf, settingsFiles } from "./settings/excludes.ts";
import { autoMemoryOf, loadIndex, type MemoryIndex } from "./instructions/memory-index.ts";
import { projectPlace, Surroundings, type Place } from "./surroundings.ts";
import { Loader, type Import, type Loaded, type LoaderOptions, type Origin } from "./instructions/loader.ts";
import { scopeOf, type Scope } from "./scope/scope.ts";
import { dropsOf } from "./settings/drop.ts";
import { INSTRUCTION_MODES, type InstructionMode } from "./tables.ts";

/** The instruction files that one folder gives. */
export interface FolderLoad {
  folder: string;
  /** Its CLAUDE files that have something in them. */
  claudeFiles: Loaded[];
  /** What loads for any work in the folder, imports included. */
  always: Loaded[];
  /** The rules that load only once a file that matches their `paths:` is read. */
  scoped: Loaded[];
  /** Its AGENTS.md files that the client passes over. An import may still load them. */
  passedOver: Loaded[];
  imports: Import[];
  refused: Loader["refused"];
}

/** A rule's `paths:`, or those of a file that a rule imports. Anywhere else the key does nothing. */
export function scopeOfLoaded({ origin, memory }: Loaded): Scope | undefined {
  return origin.kind === "rule" && memory ? scopeOf(memory.document) : undefined;
}

export class Session {
  readonly startup: Loaded[];
  /** The project's settings files. */
  readonly settings: Document[];
  readonly mode: InstructionMode;
  /** Undefined unless the snapshot reaches beyond the project. */
  readonly surroundings: Surroundings | undefined;
  readonly autoMemory: MemoryIndex | undefined;
  readonly #options: LoaderOptions;
  readonly #folders = new Map<string, FolderLoad>();
  readonly #readsAgentsMd: boolean;

  /** Without `mode`, the user's own setting is used if the snapshot reaches it, and otherwise the default. */
  constructor(
    readonly sources: Sources,
    readonly launchFolder = "",
    mode?: InstructionMode,
  ) {
    const { snapshot } = sources;
    this.settings = settingsFiles(sources, launchFolder);
    const around = snapshot.machine && new Surroundings(sources, snapshot.machine, this.settings);
    this.surroundings = around;
    this.autoMemory = around && autoMemoryOf(around);
    this.mode = mode ?? around?.mode ?? INSTRUCTION_MODES[0];
    const isExcluded = excludesOf(snapshot.root, around?.settings ?? this.settings.filter(mayExclude));
    this.#options = {
      launchFolder,
      isExcluded: (path) => isExcluded(isOnMachine(snapshot, path) ? absolutePath(snapshot, path) : path),
    };

    const [loader, agentsLoader] = [this.#newLoader(), this.#newLoader()];
    const places = [...(around?.before ?? []), ...chainTo(launchFolder).map(projectPlace), ...(around?.after ?? [])];
    const loads = places.map((place) => ({ place, load: this.#loadClaudeFiles(loader, place) }));
    const hasClaudeFile = loads.some(({ place, load }) => place.agentsFiles.length && load.claudeFiles.length);
    this.#readsAgentsMd =
      this.mode === "claude-md-and-agents-md" || (this.mode === "claude-md-or-agents-md" && !hasClaudeFile);
    const others = loads.flatMap(({ load }) => load.always);
    for (const { place, load } of loads) {
      this.#addAgentsFiles(agentsLoader, place, load, others);
      if (!place.level) this.#folders.set(load.folder, load);
    }
    const chosen = loads.filter(({ place }) => this.mode !== "managed-only" || place.level === "managed");
    this.startup = [
      ...withAddedInPlace(chosen.flatMap(({ load }) => load.always)),
      ...(this.autoMemory?.kept.text ? [loadIndex(this.autoMemory)] : []),
    ];
    // Files from beyond the project apply to all of it, so they are listed with the root's.
    const outer = loads.filter(({ place }) => place.level).map(({ load }) => load);
    if (outer.length) this.#folders.set("", withOuter(this.folder(""), outer));
  }

  /** The folders that have been looked at so far. */
  get folders(): FolderLoad[] {
    return [...this.#folders.values()];
  }

  folder(folder: string): FolderLoad {
    return cached(this.#folders, folder, () => {
      const place = projectPlace(folder);
      const load = this.#loadClaudeFiles(this.#newLoader(), place);
      this.#addAgentsFiles(this.#newLoader(), place, load, [...this.startup, ...load.always]);
      return load;
    });
  }

  /** What reading these files, one after the other, adds to `startup`. */
  read(paths: readonly string[]): Loaded[] {
    const known = new Set(this.startup.map(({ file }) => file));
    return paths.flatMap((path) => {
      // The model has just seen the file that it read.
      known.add(path);
      const added = uniqueBy(this.#triggeredBy(path), ({ file }) => file).filter(({ file }) => !known.has(file));
      for (const { file } of added) known.add(file);
      return added;
    });
  }

  #triggeredBy(path: string): Loaded[] {
    if (!isWithin(this.launchFolder, path)) return [];
    return chainTo(folderOf(path)).flatMap((folder) => {
      const { always, scoped } = this.folder(folder);
      const matching = scoped.filter((loaded) => scopeOfLoaded(loaded)?.matches(this.#asMatched(loaded.origin, path)));
      return isWithin(folder, this.launchFolder) ? matching : [...always, ...matching];
    });
  }

  /** `path`, relative to the folder that a rule's patterns start from. */
  #asMatched({ folder, level, descent }: Origin, path: string): string {
    return descent ? childOf(descent, path) : relativePath(level ? this.launchFolder : folder, path);
  }

  #newLoader(): Loader {
    return new Loader(this.sources, this.#options);
  }

  #loadClaudeFiles(loader: Loader, place: Place): FolderLoad {
    const { folder, level, descent } = place;
    const load = (path: string): Loaded[] => loader.load({ kind: "claude-md", path, folder, level, descent });
    const loadRules = (): Loaded[] =>
      findBelow(this.sources.snapshot, place.rules)
        .filter(({ path }) => path.endsWith(".md"))
        .flatMap(({ path, target }) => loader.load({ kind: "rule", path, folder, level, descent }, target));

    const all = [
      ...place.claudeFiles.flatMap(load),
      ...(place.inline ?? []),
      ...loadRules(),
      ...place.localFiles.flatMap(load),
    ];
    return {
      folder,
      claudeFiles: all.filter(({ origin, chain }) => origin.kind === "claude-md" && !chain.length),
      always: all.filter((loaded) => !scopeOfLoaded(loaded)),
      scoped: level === "added" ? [] : all.filter(scopeOfLoaded),
      passedOver: [],
      imports: loader.imports.splice(0),
      refused: loader.refused.splice(0),
    };
  }

  /** `others` is what is in context already: the client does not send the same text again as an AGENTS.md. */
  #addAgentsFiles(loader: Loader, place: Place, load: FolderLoad, others: readonly Loaded[]): void {
    const isRead = this.#readsAgentsMd && (this.mode === "claude-md-and-agents-md" || !load.claudeFiles.length);
    for (const path of place.agentsFiles) {
      const origin: Origin = { kind: "agents-md", path, folder: load.folder, level: place.level };
      const loaded = loader.load(origin);
      const imports = loader.imports.splice(0);
      load.refused.push(...loader.refused.splice(0));
      if (isRead) {
        const fresh = loaded.filter((entry) => !others.some((other) => isSameText(entry, other)));
        if (loaded[0] && loaded[0] !== fresh[0])
          load.refused.push({ origin, file: loaded[0].file, refusal: "repeated" });
        load.always = load.always.concat(fresh);
        load.imports = load.imports.concat(imports);
      } else load.passedOver.push(...loaded.slice(0, 1));
    }
  }
}

/** Puts the files of `--add-dir` folders last, but before any AGENTS.md files that end the list. */
function withAddedInPlace(files: readonly Loaded[]): Loaded[] {
  const own = files.filter(({ origin }) => origin.level !== "added");
  const end = own.findLastIndex(({ origin }) => origin.kind !== "agents-md") + 1;
  return [...own.slice(0, end), ...files.slice(own.length), ...own.slice(end)];
}

/** Adds the files from beyond the project to the root's. `claudeFiles` and `passedOver` describe one folder, and stay. */
function withOuter(root: FolderLoad, outer: readonly FolderLoad[]): FolderLoad {
  const all = [...outer, root];
  return {
    ...root,
    always: all.flatMap(({ always }) => always),
    scoped: all.flatMap(({ scoped }) => scoped),
    imports: all.flatMap(({ imports }) => imports),
    refused: all.flatMap(({ refused }) => refused),
  };
}

function isSameText(a: Loaded, b: Loaded): boolean {
  return a.file === b.file || (a.memory !== undefined && a.memory.text === b.memory?.text);
}

/** Whether a settings file has `claudeMdExcludes` and is valid. Validating is slow, so the text is searched first. */
function mayExclude(settings: Document): boolean {
  return settings.text.includes("claudeMdExcludes") && !dropsOf(settings).length;
}
