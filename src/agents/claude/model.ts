// All that Claude Code can load from a project when it is launched at the root, in the detail that its own rules need.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { isOnMachine } from "../../repo/resolve.ts";
import { cached, groupBy, lazy, uniqueBy } from "../../support/collections.ts";
import { chainTo, isWithin } from "../../support/paths.ts";
import { definitionsIn, type Definition } from "./definitions/definitions.ts";
import type { Candidate, Discovery } from "../common/discovery.ts";
import { projectFolders } from "./files.ts";
import type { Import, Loaded } from "./instructions/loader.ts";
import { memoryFileOf, type MemoryFile } from "../common/memory-file.ts";
import { subagentMemoryOf, type MemoryIndex } from "./instructions/memory-index.ts";
import { missOf, type Miss } from "./instructions/missed-imports.ts";
import { pluginDefinitionsIn, publishedSkills } from "./plugins/plugins.ts";
import { scopeOfLoaded, Session, type FolderLoad } from "./session.ts";

const RULE_PATH = /^(|.+\/)\.claude\/rules\/.+\.md$/;

export class ClaudeModel {
  readonly startup: readonly Loaded[];
  /** The root comes first. */
  readonly folders: readonly FolderLoad[];
  /** In the order in which they load, with the AGENTS.md files that the client passes over. */
  readonly instructions: readonly { file: string; memory: MemoryFile }[];
  /** The files of `.claude/rules`, each with the folder that holds that `.claude`. */
  readonly rules: readonly { memory: MemoryFile; folder: string }[];
  /** The files that load as instructions, and those that would load if they had any text to send. */
  readonly memoryFiles: readonly MemoryFile[];
  /** The instruction files that it skips for their size. */
  readonly tooLarge: ReadonlySet<string>;
  /** Each `@path` word. One that has different outcomes in different folders is listed once for each. */
  readonly imports: readonly Import[];
  /** The imports that were meant to work and do not. */
  readonly misses: readonly Miss[];
  readonly definitions: readonly (Definition & { document: Document })[];
  readonly candidates: readonly Candidate[];
  /** The MEMORY.md of each subagent that keeps one, and under `--user` that of auto memory. */
  readonly memoryIndexes: readonly MemoryIndex[];
  /** The project's settings files. Under `--user` the user's comes first, with a path that `isMachinePath`. */
  readonly settings: readonly Document[];
  /** Every file that the client reads or tries to. */
  readonly documents: readonly Document[];
  readonly session: Session;
  readonly #filesByFolder = new Map<string, Set<string>>();
  readonly #importsByTarget = lazy(() =>
    groupBy(
      this.imports.filter(({ outcome }) => outcome === "loaded" || outcome === "repeated"),
      ({ target }) => target,
    ),
  );

  constructor(sources: Sources, discovery: Discovery) {
    const folders = projectFolders(discovery);
    const pluginFolders = [...new Set(discovery.matching(/^\.claude-plugin\//).map(({ folder }) => folder))].sort();
    this.session = new Session(sources);
    const { surroundings, autoMemory } = this.session;
    const userSettings = surroundings?.userSettings.filter(({ path }) => isOnMachine(sources.snapshot, path));
    this.settings = [...(userSettings ?? []), ...this.session.settings];
    this.startup = this.session.startup;
    this.folders = folders.map((folder) => this.session.folder(folder));
    this.candidates = [...(surroundings?.userCandidates() ?? []), ...discovery.candidates];
    const instructions = instructionsOf(this.folders);
    this.instructions = instructions;

    const placeOf = ({ mention: { span } }: Import): string => `${span.start} ${span.file}`;
    this.imports = uniqueBy(
      this.folders.flatMap(({ imports }) => imports),
      (entry) => `${entry.outcome} ${placeOf(entry)}`,
    );
    this.misses = uniqueBy(this.imports, placeOf).flatMap((entry) => missOf(sources, entry) ?? []);

    const definitions = [
      ...folders.flatMap((folder) => definitionsIn(sources, folder)),
      ...pluginFolders.flatMap((folder) => pluginDefinitionsIn(sources, folder)),
      ...(discovery.candidates.length ? [] : publishedSkills(sources)),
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
      ...instructions.filter(({ loads }) => loads.length).map(({ memory }) => memory),
      ...[...filesWith("empty")].map((file) => memoryFileOf(sources.open(file))),
    ];
    this.rules = instructions.flatMap(({ file, memory, loads }) => {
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
    return this.session.folder("");
  }

  /** What is in context whenever the client works in `folder`. */
  alwaysIn(folder: string): Loaded[] {
    return chainTo(folder).flatMap((above) => this.session.folder(above).always);
  }

  isAlwaysIn(folder: string, file: string): boolean {
    const filesOf = (above: string): Set<string> =>
      cached(this.#filesByFolder, above, () => new Set(this.session.folder(above).always.map((loaded) => loaded.file)));
    return chainTo(folder).some((above) => filesOf(above).has(file));
  }

  /** Whether a file that is always in context there imports `file`, so that it is meant to load always. */
  isImportedAlways(folder: string, file: string): boolean {
    return (this.#importsByTarget().get(file) ?? []).some(
      ({ from }) => !scopeOfLoaded(from) && isWithin(from.origin.folder, folder),
    );
  }
}

/** Each file with the ways in which it loads. An AGENTS.md that the client passes over has none. */
function instructionsOf(folders: readonly FolderLoad[]): { file: string; memory: MemoryFile; loads: Loaded[] }[] {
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
