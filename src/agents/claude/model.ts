// All that Claude Code can load from a project, for a client launched at its root. This is what rules ask.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { isOnMachine } from "../../repo/resolve.ts";
import { cached, groupBy, lazy, uniqueBy } from "../../support/collections.ts";
import { chainTo, isWithin } from "../../support/paths.ts";
import { definitionsIn, type Definition } from "./definitions/definitions.ts";
import { discover, type Candidate } from "./discovery.ts";
import type { Import, Loaded } from "./instructions/loader.ts";
import { memoryFileOf, type MemoryFile } from "./instructions/memory-file.ts";
import { subagentMemoryOf, type MemoryIndex } from "./instructions/memory-index.ts";
import { missOf, type Miss } from "./instructions/missed-imports.ts";
import { pluginDefinitionsIn } from "./plugins/plugins.ts";
import { ScopeIndex } from "./scope/scope-index.ts";
import { scopeOfLoaded, Session, type FolderLoad } from "./session.ts";

export interface InstructionFile {
  file: string;
  memory: MemoryFile;
  /** Each way in which it reaches the model. None for an AGENTS.md that the client passes over. */
  loads: Loaded[];
}

const RULE_PATH = /^(|.+\/)\.claude\/rules\/.+\.md$/;

export class ClaudeModel {
  readonly startup: readonly Loaded[];
  /** The root comes first. */
  readonly folders: readonly FolderLoad[];
  /** In the order in which they load. */
  readonly instructions: readonly InstructionFile[];
  /** The files of `.claude/rules`, each with the folder that holds that `.claude`. */
  readonly rules: readonly { memory: MemoryFile; folder: string }[];
  /** All that the client loads as instructions, and the files of which it keeps nothing. */
  readonly memoryFiles: readonly MemoryFile[];
  /** The instruction files that it skips for their size. */
  readonly tooLarge: ReadonlySet<string>;
  /** Each mention once for each outcome that it has. */
  readonly imports: readonly Import[];
  readonly misses: readonly Miss[];
  readonly definitions: readonly (Definition & { document: Document })[];
  readonly candidates: readonly Candidate[];
  /** The MEMORY.md of each subagent that keeps one, and under `--user` that of auto memory. */
  readonly memoryIndexes: readonly MemoryIndex[];
  /** The project's settings files. Under `--user` the user's comes first, with a path that `isMachinePath`. */
  readonly settings: readonly Document[];
  /** Every file that the client reads or tries to. */
  readonly documents: readonly Document[];
  readonly scopes: ScopeIndex;
  readonly #session: Session;
  readonly #filesByFolder = new Map<string, Set<string>>();
  readonly #importsByTarget = lazy(() =>
    groupBy(
      this.imports.filter(({ outcome }) => outcome === "loaded" || outcome === "repeated"),
      ({ target }) => target,
    ),
  );

  constructor(sources: Sources, isSkipped: (candidate: Candidate) => boolean) {
    const { folders, pluginFolders, candidates } = discover(sources.snapshot, isSkipped);
    this.#session = new Session(sources);
    const { surroundings, autoMemory } = this.#session;
    const userSettings = surroundings?.userSettings.filter(({ path }) => isOnMachine(sources.snapshot, path));
    this.settings = [...(userSettings ?? []), ...this.#session.settings];
    this.startup = this.#session.startup;
    this.folders = folders.map((folder) => this.#session.folder(folder));
    this.candidates = [...(surroundings?.userCandidates() ?? []), ...candidates];
    this.scopes = new ScopeIndex(sources.snapshot);
    this.instructions = instructionsOf(this.folders);

    const placeOf = ({ mention: { span } }: Import): string => `${span.start} ${span.file}`;
    this.imports = uniqueBy(
      this.folders.flatMap(({ imports }) => imports),
      (entry) => `${entry.outcome} ${placeOf(entry)}`,
    );
    this.misses = uniqueBy(this.imports, placeOf).flatMap((entry) => missOf(sources, entry) ?? []);

    const definitions = [
      ...folders.flatMap((folder) => definitionsIn(sources, folder)),
      ...pluginFolders.flatMap((folder) => pluginDefinitionsIn(sources, folder)),
      ...(surroundings?.definitionsOf("managed") ?? []),
      ...(surroundings?.definitionsOf("user") ?? []),
    ];
    this.definitions = uniqueBy(definitions, ({ kind, file }) => `${kind} ${file}`).filter(
      (definition): definition is Definition & { document: Document } => definition.document !== undefined,
    );

    this.memoryIndexes = [
      ...(autoMemory ? [autoMemory] : []),
      ...this.definitions.flatMap((definition) => subagentMemoryOf(sources, definition, surroundings) ?? []),
    ];

    const unloaded = [
      ...this.folders.flatMap(({ refused }) => refused.map(({ file, refusal }) => ({ file, outcome: refusal }))),
      ...this.imports.map(({ target, outcome }) => ({ file: target, outcome })),
    ].filter(({ outcome }) => ["too-large", "unreadable", "empty"].includes(outcome));
    const filesWith = (wanted: string): Set<string> =>
      new Set(unloaded.filter(({ outcome }) => outcome === wanted).map(({ file }) => file));
    this.tooLarge = filesWith("too-large");
    this.memoryFiles = [
      ...this.instructions.filter(({ loads }) => loads.length).map(({ memory }) => memory),
      ...[...filesWith("empty")].map((file) => memoryFileOf(sources.open(file))),
    ];
    this.rules = this.instructions.flatMap(({ file, memory, loads }) => {
      // A rule that another file imports first is still a rule.
      const folder =
        loads.find(({ origin, chain }) => origin.kind === "rule" && !chain.length)?.origin.folder ??
        RULE_PATH.exec(file)?.[1]?.slice(0, -1);
      return folder === undefined ? [] : [{ memory, folder }];
    });
    this.documents = [
      ...new Set([
        ...this.instructions.map(({ memory }) => memory.document),
        ...unloaded.map(({ file }) => sources.open(file)),
        ...this.definitions.map(({ document }) => document),
        ...this.memoryIndexes.map(({ whole }) => whole.document),
        ...this.settings,
      ]),
    ];
  }

  get root(): FolderLoad {
    return this.#session.folder("");
  }

  /** What is in context whenever the client works in `folder`. */
  alwaysIn(folder: string): Loaded[] {
    return chainTo(folder).flatMap((above) => this.#session.folder(above).always);
  }

  isAlwaysIn(folder: string, file: string): boolean {
    const filesOf = (above: string): Set<string> =>
      cached(
        this.#filesByFolder,
        above,
        () => new Set(this.#session.folder(above).always.map((loaded) => loaded.file)),
      );
    return chainTo(folder).some((above) => filesOf(above).has(file));
  }

  /** Whether a file that is always in context there imports `file`, so that it is meant to load always. */
  isImportedAlways(folder: string, file: string): boolean {
    return (this.#importsByTarget().get(file) ?? []).some(
      ({ from }) => !scopeOfLoaded(from) && isWithin(from.origin.folder, folder),
    );
  }

  /** Whether work on some one file puts both in context. */
  loadTogether(a: InstructionFile, b: InstructionFile): boolean {
    return a === b || a.loads.some((first) => b.loads.some((second) => this.#overlap(first, second)));
  }

  #overlap(a: Loaded, b: Loaded): boolean {
    const [scopeA, scopeB] = [scopeOfLoaded(a), scopeOfLoaded(b)];
    const [folderA, folderB] = [a.origin.folder, b.origin.folder];
    if (!isWithin(folderA, folderB) && !isWithin(folderB, folderA)) return false;
    if (!scopeA) return !scopeB || this.#overlap(b, a);
    if (!scopeB && isWithin(folderB, folderA)) return true;
    const filesB = scopeB && this.scopes.filesOf(scopeB, folderB);
    return [...this.scopes.filesOf(scopeA, folderA)].some((file) => filesB?.has(file) ?? isWithin(folderB, file));
  }
}

function instructionsOf(folders: readonly FolderLoad[]): InstructionFile[] {
  const passedOver = new Set(folders.flatMap((load) => load.passedOver));
  const all = folders.flatMap((load) => [...load.always, ...load.scoped, ...load.passedOver]);
  return [...groupBy(all, ({ file }) => file)].flatMap(([file, ways]) => {
    const memory = ways[0]?.memory;
    // Text from a setting has no place in its file that a finding could point at.
    return memory && !ways[0]?.isSetting
      ? [{ file, memory, loads: ways.filter((loaded) => !passedOver.has(loaded)) }]
      : [];
  });
}
