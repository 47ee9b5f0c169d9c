// Which instruction files a client loads at its start, and which when it reads a file.
import type { Sources } from "../../documents/document-cache.ts";
import type { Document } from "../../documents/document.ts";
import { findBelow } from "../../snapshot/resolve.ts";
import { cached, uniqueBy } from "../../support/collections.ts";
import { chainTo, childOf, folderOf, isWithin, relativePath } from "../../support/paths.ts";
import { excludesOf, settingsFiles } from "./excludes.ts";
import { Loader, type Import, type Loaded, type LoaderOptions, type Origin } from "./loader.ts";
import { scopeOf, type Scope } from "./scope.ts";
import { AGENTS_FILES, CLAUDE_FILES, type InstructionMode } from "./tables.ts";

/** What one folder contributes. */
export interface FolderLoad {
  folder: string;
  /** Its CLAUDE files that have something in them. */
  claudeFiles: Loaded[];
  /** What loads as soon as the folder is in play, imports included. */
  always: Loaded[];
  /** What waits for a file that matches its `paths:`. */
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
  readonly settings: Document[];
  readonly #options: LoaderOptions;
  readonly #folders = new Map<string, FolderLoad>();
  readonly #readsAgentsMd: boolean;

  constructor(
    readonly sources: Sources,
    readonly launchFolder = "",
    readonly mode: InstructionMode = "claude-md-or-agents-md",
  ) {
    this.settings = settingsFiles(sources, launchFolder);
    this.#options = { launchFolder, isExcluded: excludesOf(sources.snapshot.root, this.settings) };

    const [loader, agentsLoader] = [this.#newLoader(), this.#newLoader()];
    const loads = chainTo(launchFolder).map((folder) => this.#loadClaudeFiles(loader, folder));
    const hasClaudeFile = loads.some(({ claudeFiles }) => claudeFiles.length);
    this.#readsAgentsMd = mode === "claude-md-and-agents-md" || (mode === "claude-md-or-agents-md" && !hasClaudeFile);
    const others = loads.flatMap(({ always }) => always);
    for (const load of loads) {
      this.#addAgentsFiles(agentsLoader, load, others);
      this.#folders.set(load.folder, load);
    }
    this.startup = mode === "managed-only" ? [] : loads.flatMap(({ always }) => always);
  }

  /** The folders that have been looked at so far. */
  get folders(): FolderLoad[] {
    return [...this.#folders.values()];
  }

  folder(folder: string): FolderLoad {
    return cached(this.#folders, folder, () => {
      const load = this.#loadClaudeFiles(this.#newLoader(), folder);
      this.#addAgentsFiles(this.#newLoader(), load, [...this.startup, ...load.always]);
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
      const matching = scoped.filter((loaded) => scopeOfLoaded(loaded)?.matches(relativePath(folder, path)));
      return isWithin(folder, this.launchFolder) ? matching : [...always, ...matching];
    });
  }

  #newLoader(): Loader {
    return new Loader(this.sources, this.#options);
  }

  #loadClaudeFiles(loader: Loader, folder: string): FolderLoad {
    const [main, hidden, local] = CLAUDE_FILES;
    const load = (name: string): Loaded[] => loader.load({ kind: "claude-md", path: childOf(folder, name), folder });
    const loadRules = (): Loaded[] =>
      findBelow(this.sources.snapshot, childOf(folder, ".claude/rules"))
        .filter(({ path }) => path.endsWith(".md"))
        .flatMap(({ path, target }) => loader.load({ kind: "rule", path, folder }, target));

    const all = [...load(main), ...load(hidden), ...loadRules(), ...load(local)];
    return {
      folder,
      claudeFiles: all.filter(({ origin, chain }) => origin.kind === "claude-md" && !chain.length),
      always: all.filter((loaded) => !scopeOfLoaded(loaded)),
      scoped: all.filter(scopeOfLoaded),
      passedOver: [],
      imports: loader.imports.splice(0),
      refused: loader.refused.splice(0),
    };
  }

  /** `others` is what is in context already: the client does not send the same text again as an AGENTS.md. */
  #addAgentsFiles(loader: Loader, load: FolderLoad, others: readonly Loaded[]): void {
    const isRead = this.#readsAgentsMd && (this.mode === "claude-md-and-agents-md" || !load.claudeFiles.length);
    for (const name of AGENTS_FILES) {
      const origin: Origin = { kind: "agents-md", path: childOf(load.folder, name), folder: load.folder };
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

function isSameText(a: Loaded, b: Loaded): boolean {
  return a.file === b.file || (a.memory !== undefined && a.memory.text === b.memory?.text);
}
