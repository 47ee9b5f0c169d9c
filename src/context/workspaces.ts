// Finds each agent's files in a project, and tells which agents the project is for.
import { MemoryFile } from "../agents/common/memory-file.ts";
import type { Agent, Workspace } from "../agents/common/agent.ts";
import { Discovery, isInSkill, patternOf, type Candidate } from "../agents/common/discovery.ts";
import { isInAgentFolder } from "../agents/paths.ts";
import { AGENTS } from "../agents/registry.ts";
import type { Sources } from "../syntax/document-cache.ts";
import { cached, lazy } from "../support/collections.ts";
import { isFixtureFolder } from "./fixtures.ts";

export interface AgentSettings {
  /** True for a path that the user ignores, false for one that they ask for with `!`, else undefined. */
  ignores(path: string): boolean | undefined;
  /** The ids of the agents that the user says the project is for. Undefined to tell them from its files. */
  agents: readonly string[] | undefined;
}

export class Workspaces {
  readonly #workspaces = new Map<Agent, Workspace>();
  /** One search of the project serves all agents. */
  readonly #paths = lazy(() =>
    this.sources.snapshot.find(patternOf([...new Set(AGENTS.flatMap(({ files }) => files))])),
  );

  constructor(
    readonly sources: Sources,
    readonly settings: AgentSettings,
  ) {}

  of(agent: Agent): Workspace {
    return cached(this.#workspaces, agent, () => ({
      ...this.sources,
      discovery: new Discovery(this.sources.snapshot, agent.files, (file) => this.#skips(agent, file), this.#paths()),
      uses: (id) => AGENTS.some((other) => other.id === id && this.uses(other)),
      loadOf: (document, fields) => ({
        ...{ agent, document, path: document.path, kind: "instructions", folder: "", when: "always" },
        ...fields,
        sent: fields.sent ?? new MemoryFile(document, [document.span(0, document.text.length)]),
      }),
    }));
  }

  /** The files that are, or may be meant as, any agent's, whether or not the project is for that agent. */
  candidates(): Candidate[] {
    return AGENTS.flatMap((agent) => this.of(agent).discovery.candidates);
  }

  /** Whether the project is set up for the agent. */
  uses(agent: Agent): boolean {
    return this.settings.agents?.includes(agent.id) ?? (this.#hasSigns(agent) || !!agent.detect?.(this.of(agent)));
  }

  /**
   * Whether the agent's files are linted: the project uses it, or it is the default and the project has no file of another
   * agent.
   */
  isLinted(agent: Agent): boolean {
    if (this.uses(agent)) return true;
    if (!agent.isDefault || this.settings.agents) return false;
    return !!this.sources.snapshot.machine?.user || !AGENTS.some((other) => this.#hasSigns(other));
  }

  #hasSigns(agent: Agent): boolean {
    return this.of(agent).discovery.candidates.some(({ local }) => agent.signs.test(local));
  }

  #skips(agent: Agent, candidate: Candidate): boolean {
    const { path, folder } = candidate;
    const { snapshot } = this.sources;
    if (this.settings.ignores(path) ?? isFixtureFolder(folder)) return true;
    return agent.passesOver?.(candidate, snapshot) ?? (isInAgentFolder(folder) || isInSkill(snapshot, folder));
  }
}
