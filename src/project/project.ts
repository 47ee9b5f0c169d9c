import { ClaudeModel } from "../agents/claude/model.ts";
import { estimateTokens } from "../agents/context.ts";
import type { Sources } from "../documents/document-cache.ts";
import { gitignoreOf } from "../snapshot/gitignore.ts";
import { isFixtureFolder } from "./fixtures.ts";

export interface ProjectSettings {
  /** True for a path that the user ignores, false for one that they ask for with `!`, else undefined. */
  ignores(path: string): boolean | undefined;
  bytesPerToken: number;
  /** Tool names that are newer than our table. */
  extraTools: readonly string[];
}

/** All that a rule can know. */
export interface Project extends Sources {
  claude: ClaudeModel;
  settings: ProjectSettings;
  /** True where something may exist that the snapshot does not show: ignored by git, or in a submodule. */
  isOutOfSight(path: string): boolean;
  /** An estimate. */
  tokensOf(text: string): number;
}

export function projectOf(sources: Sources, settings: ProjectSettings): Project {
  const isIgnored = gitignoreOf(sources.snapshot);
  return {
    ...sources,
    settings,
    claude: new ClaudeModel(sources, ({ path, folder }) => settings.ignores(path) ?? isFixtureFolder(folder)),
    isOutOfSight: (path) => sources.snapshot.isHidden(path) || isIgnored(path) || isIgnored(`${path}/`),
    tokensOf: (text) => estimateTokens(text, settings.bytesPerToken),
  };
}
