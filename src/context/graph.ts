// The load graph: every way in which a file of the project reaches one of its agents.
import { memoryFileOf, type MemoryFile } from "../agents/common/memory-file.ts";
import { ScopeIndex } from "../agents/common/scope-index.ts";
import type { Agent, AgentModel, Load } from "../agents/common/agent.ts";
import type { Candidate } from "../agents/common/discovery.ts";
import { isInstructions } from "../agents/common/loads.ts";
import type { Startup } from "../agents/common/context.ts";
import { Setup } from "../agents/common/setup/setup.ts";
import { AGENTS } from "../agents/registry.ts";
import type { Document } from "../syntax/document.ts";
import { cached, groupBy, lazy, uniqueBy } from "../support/collections.ts";
import { extensionOf, isMarkdown, isWithin } from "../support/paths.ts";
import { contextOf } from "./listing.ts";
import { detailLoads } from "./told-to-read.ts";
import type { Workspaces } from "./workspaces.ts";

/** A main file, a rule or an import: a file that some client puts in the conversation by itself. */
export interface InstructionFile {
  /** The real path. */
  file: string;
  /** Its text without front matter and block comments. */
  memory: MemoryFile;
  /** How it loads as instructions, agent by agent. Empty for a file that its agent passes over. */
  loads: Load[];
}

/** A text that some agent gets, or is told to read. */
export interface AgentText {
  document: Document;
  /** "definition" is a skill, subagent or command. "plugin" is any text of a plugin, which speaks of other projects. */
  role: "instructions" | "detail" | "definition" | "plugin";
}

export class LoadGraph {
  /** The agents whose files are linted, in the registry's order. */
  readonly agents: readonly Agent[];
  /** What the agents load, and then what they are told to read. */
  readonly loads: readonly Load[];
  /** Every file that an agent reads, tries to read, is told to read or runs as a hook. */
  readonly documents: readonly Document[];
  /** Agent by agent, in the order in which they load. Detail files, definitions and scripts are not among them. */
  readonly instructions: readonly InstructionFile[];
  readonly scopes: ScopeIndex;
  /** What the `setup` table of each of these agents finds. */
  readonly setups: readonly Setup[];
  readonly #models: ReadonlyMap<Agent, AgentModel>;
  readonly #loadsByFile: ReadonlyMap<string, Load[]>;
  readonly #startups = new Map<Agent, Startup>();
  readonly #instructionsByFile = lazy(() => new Map(this.instructions.map((entry) => [entry.file, entry])));

  /** Each text once, in the role in which it reaches an agent most directly. */
  readonly texts = lazy((): AgentText[] => {
    const instructions = this.instructions
      .filter(isProse)
      .map(({ memory }): AgentText => ({ document: memory.document, role: "instructions" }));
    const others = this.loads
      .filter((load) => !isInstructions(load) && load.kind !== "script")
      .map(({ document, kind, inPlugin }): AgentText => ({
        document,
        role: inPlugin ? "plugin" : kind === "detail" ? "detail" : "definition",
      }));
    return uniqueBy([...instructions, ...others], ({ document }) => document);
  });

  constructor(readonly workspaces: Workspaces) {
    const { snapshot, open } = workspaces.sources;
    this.agents = AGENTS.filter((agent) => workspaces.isLinted(agent));
    this.scopes = new ScopeIndex(snapshot);
    this.setups = this.agents.map((agent) => new Setup(workspaces.of(agent), agent));
    this.#models = new Map(
      this.setups.map((setup) => [setup.agent, setup.addedTo(setup.agent.load(workspaces.of(setup.agent)))]),
    );
    const models = [...this.#models.values()];
    this.loads = [
      ...models.flatMap(({ loads }) => loads),
      ...[...this.#models].flatMap(([agent, { loads }]) => detailLoads(workspaces.of(agent), loads)),
    ];
    this.#loadsByFile = groupBy(this.loads, ({ document }) => document.path);
    this.documents = [
      ...new Set([...models.flatMap(({ documents = [] }) => documents), ...this.loads.map(({ document }) => document)]),
    ];
    const files = models.flatMap(
      ({ instructions, loads }) =>
        instructions?.map(({ file }) => file) ?? loads.filter(isInstructions).map(({ document }) => document.path),
    );
    this.instructions = [...new Set(files)].map((file) => ({
      file,
      memory: memoryFileOf(open(file)),
      loads: this.loadsAt(file).filter(isInstructions),
    }));
  }

  /** Undefined if the project is not for this agent. */
  modelOf<Model extends AgentModel>(agent: Agent<Model>): Model | undefined {
    return this.#models.get(agent) as Model | undefined;
  }

  /** How one agent loads its instruction files. */
  instructionsOf(agent: Agent): Load[] {
    return this.modelOf(agent)?.loads.filter(isInstructions) ?? [];
  }

  /** Every way in which the file with this real path reaches an agent. */
  loadsAt(file: string): readonly Load[] {
    return this.#loadsByFile.get(file) ?? [];
  }

  /** Whether the file with this real path is a skill of some other agent than this one. */
  isSkillOfAnother(agent: Agent, file: string): boolean {
    return this.loadsAt(file).some((load) => load.kind === "skill" && load.agent !== agent);
  }

  /** The instruction file with this real path, if it is one. */
  fileAt(file: string): InstructionFile | undefined {
    return this.#instructionsByFile().get(file);
  }

  /** The paths at which the agents look for a file or a folder. */
  opened(): Candidate[] {
    return [...this.#models].flatMap(([agent, { candidates = this.workspaces.of(agent).discovery.candidates }]) =>
      candidates.filter(({ local }) => agent.opens.test(local)),
    );
  }

  /** What `agents-lint context` lists at start for a launch at the root. By default for the project's first agent. */
  startupOf(agent = this.agents[0]): Startup {
    if (!agent) return { startup: [] };
    const listed = (): Startup => contextOf(agent, this.workspaces.sources, { launchFolder: "", read: [] });
    return cached(this.#startups, agent, () => this.modelOf(agent)?.startup?.() ?? listed());
  }

  /** Whether work on some one file is sure to put both in the context of one agent, or of `agent` if that is given. */
  loadTogether(a: InstructionFile, b: InstructionFile, agent?: Agent): boolean {
    return (
      a === b ||
      this.#shareWork(a, b, (first, second) => first.agent === second.agent && (agent ?? first.agent) === first.agent)
    );
  }

  /** Like `loadTogether`, but also true if only some of an agent's clients read both. */
  mayLoadTogether(a: InstructionFile, b: InstructionFile): boolean {
    const isShared = (first: Load, second: Load): boolean =>
      !!(first.agent.mayAlsoLoad?.(second) || second.agent.mayAlsoLoad?.(first));
    return this.loadTogether(a, b) || this.#shareWork(a, b, isShared);
  }

  /** Whether some load of each applies to the same work. Only the pairs of loads that pass `counts` are tried. */
  #shareWork(a: InstructionFile, b: InstructionFile, counts: (first: Load, second: Load) => boolean): boolean {
    return a.loads.some((first) => b.loads.some((second) => counts(first, second) && this.#overlap(first, second)));
  }

  /** Whether there is some work for which both are sure to load. */
  #overlap(a: Load, b: Load): boolean {
    if (!isWithin(a.folder, b.folder) && !isWithin(b.folder, a.folder)) return false;
    const covers = (outer: Load, inner: Load): boolean =>
      outer.when === "always" && isWithin(outer.folder, inner.folder);
    if (covers(a, b) || covers(b, a)) return true;
    // A file that is picked for a task is only sure to meet those that always load there.
    if (a.when === "on-request" || b.when === "on-request") return false;
    const [filesA, filesB] = [a, b].map(({ when, globsFrom = "" }) =>
      typeof when === "string" ? undefined : this.scopes.filesOf(when, globsFrom),
    );
    const applies = (files: typeof filesA, { folder }: Load, file: string): boolean =>
      files?.has(file) ?? isWithin(folder, file);
    return [...(filesA ?? filesB ?? [])].some((file) => applies(filesA, a, file) && applies(filesB, b, file));
  }
}

/** Whether a file is instructions in Markdown, whatever its extension, and not imported data. */
export function isProse({ file, loads }: InstructionFile): boolean {
  return isMarkdown(file) || loads.some(({ kind, path }) => kind !== "import" || extensionOf(path) === ".mdc");
}

/** How one agent loads a file as instructions. Empty if it does not. */
export function loadsFor(agent: Agent, { loads }: InstructionFile): Load[] {
  return loads.filter((load) => load.agent === agent);
}
