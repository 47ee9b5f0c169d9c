import { ClaudeModel } from "../agents/claude/model.ts";
import type { NewerNames } from "../agents/claude/tables.ts";
import { estimateTokens } from "../agents/context.ts";
import type { Sources } from "../documents/document-cache.ts";
import type { Document } from "../documents/document.ts";
import type { Choice } from "../language/data/choices.ts";
import { gitignoreOf } from "../snapshot/gitignore.ts";
import type { History } from "../snapshot/history.ts";
import { ChangeView, type BaseView } from "./change-view.ts";
import { Directions } from "./directions.ts";
import { isFixtureFolder } from "./fixtures.ts";
import { References } from "./references/references.ts";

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
  claude: ClaudeModel;
  /** Every file that a client reads or tries to. */
  documents: readonly Document[];
  settings: ProjectSettings;
  directions: Directions;
  /** The paths and commands that instructions name. */
  references: References;
  /** In a run that judges a change. */
  change: ChangeView | undefined;
  history: History | undefined;
  /** True where something may exist that the snapshot does not show: ignored by git, or in a submodule. */
  isOutOfSight(path: string): boolean;
  /** An estimate. */
  tokensOf(text: string): number;
}

export interface Past {
  bases?: readonly BaseView[] | undefined;
  history?: History | undefined;
}

export function projectOf(sources: Sources, settings: ProjectSettings, { bases, history }: Past = {}): Project {
  const isIgnored = gitignoreOf(sources.snapshot);
  const claude = new ClaudeModel(sources, ({ path, folder }) => settings.ignores(path) ?? isFixtureFolder(folder));
  const isOutOfSight = (path: string): boolean =>
    sources.snapshot.isHidden(path) || isIgnored(path) || isIgnored(`${path}/`);
  const change = bases && new ChangeView(sources, bases);
  return {
    ...sources,
    settings,
    claude,
    documents: claude.documents,
    directions: new Directions(claude, settings),
    references: new References(sources, claude, isOutOfSight, change),
    change,
    history,
    isOutOfSight,
    tokensOf: (text) => estimateTokens(text, settings.bytesPerToken),
  };
}
