import { Agents } from "../agents/agents.ts";
import type { Candidate } from "../agents/claude/discovery.ts";
import { ClaudeModel } from "../agents/claude/model.ts";
import { ClaudeSetup } from "../agents/claude/setup.ts";
import type { NewerNames } from "../agents/claude/tables.ts";
import { Discovery } from "../agents/common/discovery.ts";
import { estimateTokens } from "../agents/context.ts";
import { AgentsInUse } from "../agents/in-use.ts";
import { sourcesOf, type Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import type { Choice } from "../prose/data/choices.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import { memorySnapshot } from "../repo/memory.ts";
import { isOnMachine } from "../repo/resolve.ts";
import { cached } from "../support/collections.ts";
import { Directions } from "./directions.ts";
import { isFixtureFolder } from "./fixtures.ts";

export interface ProjectSettings {
  /** True for a path that the user ignores, false for one that they ask for with `!`, else undefined. */
  ignores(path: string): boolean | undefined;
  bytesPerToken: number;
  newer: NewerNames;
  /** The agents that the user says the project is for. Undefined: tell from its files. */
  agents: readonly string[] | undefined;
  /** Exclusive choices besides our own. */
  choices: readonly Choice[];
}

/** All that a rule can know. */
export interface Project extends Sources {
  /** Empty if the project is not for Claude Code. */
  claude: ClaudeModel;
  /** Its settings, hooks, MCP servers and plugins. */
  setup: ClaudeSetup;
  /** The other agents, and the instruction files of all. */
  agents: Agents;
  /** Every file that a client reads or tries to. */
  documents: readonly Document[];
  settings: ProjectSettings;
  directions: Directions;
  /** True where something may exist that the snapshot does not show: ignored by git, or in a submodule. */
  isOutOfSight(path: string): boolean;
  /** An estimate. */
  tokensOf(text: string): number;
  /** What `compute` makes of this project. It is computed once, so rules can share costly work. */
  derived<Result>(compute: (project: Project) => Result): Result;
}

export function projectOf(sources: Sources, settings: ProjectSettings): Project {
  const isIgnored = gitignoreOf(sources.snapshot);
  const isSkipped = ({ path, folder }: Candidate): boolean => settings.ignores(path) ?? isFixtureFolder(folder);
  const inUse = new AgentsInUse(new Discovery(sources.snapshot, isSkipped), settings.agents);
  const claudeSources = inUse.includesClaude ? sources : sourcesOf(memorySnapshot({}));
  const claude = new ClaudeModel(claudeSources, isSkipped);
  const setup = new ClaudeSetup(claudeSources, claude);
  const agents = new Agents(sources, claude, inUse);
  const isOutOfSight = (path: string): boolean =>
    !isOnMachine(sources.snapshot, path) &&
    (sources.snapshot.isHidden(path) || isIgnored(path) || isIgnored(`${path}/`));
  const results = new Map<unknown, unknown>();
  const project: Project = {
    ...sources,
    settings,
    claude,
    agents,
    setup,
    documents: [...new Set([...agents.documents, ...setup.documents])],
    directions: new Directions(agents, settings),
    isOutOfSight,
    tokensOf: (text) => estimateTokens(text, settings.bytesPerToken),
    derived: <Result>(compute: (project: Project) => Result) =>
      cached(results, compute, () => compute(project)) as Result,
  };
  return project;
}
