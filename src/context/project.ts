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
import type { History } from "../repo/history.ts";
import { memorySnapshot } from "../repo/memory.ts";
import { isOnMachine } from "../repo/resolve.ts";
import { ChangeView, type BaseView } from "../change/change-view.ts";
import { Directions } from "./directions.ts";
import { isFixtureFolder } from "./fixtures.ts";
import type { Focus } from "./focus.ts";
import { References } from "../claims/references.ts";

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
  /** The paths and commands that instructions name. */
  references: References;
  /** In a run that judges a change. */
  change: ChangeView | undefined;
  history: History | undefined;
  /** False where the run is known to need no finding about a file by itself. A rule may skip costly work there. */
  isAtStake(file: string): boolean;
  /** True where something may exist that the snapshot does not show: ignored by git, or in a submodule. */
  isOutOfSight(path: string): boolean;
  /** An estimate. */
  tokensOf(text: string): number;
}

export interface Past {
  bases?: readonly BaseView[] | undefined;
  history?: History | undefined;
  focus?: Focus | undefined;
}

export function projectOf(sources: Sources, settings: ProjectSettings, { bases, history, focus }: Past = {}): Project {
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
  const change = bases && new ChangeView(sources, bases);
  return {
    ...sources,
    settings,
    claude,
    agents,
    setup,
    documents: [...new Set([...agents.documents, ...setup.documents])],
    directions: new Directions(agents, settings, focus),
    references: new References(sources, agents, isOutOfSight, change),
    change,
    history,
    isAtStake: (file) => focus?.edited.has(file) ?? true,
    isOutOfSight,
    tokensOf: (text) => estimateTokens(text, settings.bytesPerToken),
  };
}
