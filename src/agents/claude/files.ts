// The paths at which Claude Code's files lie.
import type { Snapshot } from "../../repo/snapshot.ts";
import { foldersOf, isInSkill, type Candidate, type Discovery } from "../common/discovery.ts";

/** See `Agent.files`. */
export const FILES = [
  /\.claude(-plugin)?(\/.*)?/,
  /\.claude[-_]?ignore/,
  /\.?(claude|agents?)([._-]local)?\.(md|markdown|mdx|txt)(\.md|\.txt)?/,
];

/** Whether a candidate is only part of a skill. A skill may be a plugin, so a manifest there counts. */
export function isSkillMaterial({ folder, local }: Candidate, snapshot: Snapshot): boolean {
  return !local.startsWith(".claude-plugin/") && isInSkill(snapshot, folder);
}

/** The root, and each folder with an instruction file or a `.claude`. */
export function projectFolders(discovery: Discovery): string[] {
  return foldersOf(discovery.matching(/^(CLAUDE\.md|CLAUDE\.local\.md|AGENTS\.md|\.claude(\/.*)?)$/s));
}
