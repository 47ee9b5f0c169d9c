import { claudeCode } from "../agents/claude/agent.ts";
import type { ClaudeModel } from "../agents/claude/model.ts";
import type { ClaudeSetup } from "../agents/claude/setup.ts";
import type { NewerNames } from "../agents/claude/tables.ts";
import { estimateTokens } from "../agents/common/context.ts";
import { sourcesOf, type Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import type { Choice } from "../prose/data/choices.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import { memorySnapshot } from "../repo/memory.ts";
import { isOnMachine } from "../repo/resolve.ts";
import { cached } from "../support/collections.ts";
import { Directions } from "./directions.ts";
import { LoadGraph } from "./graph.ts";
import { Workspaces, type AgentSettings } from "./workspaces.ts";

export interface ProjectSettings extends AgentSettings {
  bytesPerToken: number;
  newer: NewerNames;
  /** The configuration's `choices`: sets of alternatives, such as rival tools, of which a project picks one. */
  choices: readonly Choice[];
}

/** All that a rule can know. */
export interface Project extends Sources {
  /** How each file reaches each agent. */
  graph: LoadGraph;
  /** Claude Code's model. It is empty if the project is not for Claude Code. */
  claude: ClaudeModel;
  /** Claude Code's settings, hooks, MCP servers and plugins. */
  setup: ClaudeSetup;
  /** Every file that an agent reads, tries to read, is told to read or runs as a hook. */
  documents: readonly Document[];
  settings: ProjectSettings;
  directions: Directions;
  /** True where something may exist that the snapshot does not show: ignored by git, or in a submodule. */
  isOutOfSight(path: string): boolean;
  /** The estimated number of tokens in a text. */
  tokensOf(text: string): number;
  /** What `compute` makes of this project. It is computed once, so rules can share costly work. */
  derived<Result>(compute: (project: Project) => Result): Result;
}

export function projectOf(sources: Sources, settings: ProjectSettings): Project {
  const isIgnored = gitignoreOf(sources.snapshot);
  const graph = new LoadGraph(new Workspaces(sources, settings));
  const { model: claude, setup } =
    graph.modelOf(claudeCode) ??
    claudeCode.load(new Workspaces(sourcesOf(memorySnapshot({})), settings).of(claudeCode));
  const isOutOfSight = (path: string): boolean =>
    !isOnMachine(sources.snapshot, path) &&
    (sources.snapshot.isHidden(path) || isIgnored(path) || isIgnored(`${path}/`));
  const results = new Map<unknown, unknown>();
  const project: Project = {
    ...sources,
    settings,
    claude,
    graph,
    setup,
    documents: graph.documents,
    directions: new Directions(graph, settings),
    isOutOfSight,
    tokensOf: (text) => estimateTokens(text, settings.bytesPerToken),
    derived: <Result>(compute: (project: Project) => Result) =>
      cached(results, compute, () => compute(project)) as Result,
  };
  return project;
}
