// Finds the folders of a project in which the client would find something.
import type { Snapshot } from "../../repo/snapshot.ts";
import { chainTo, childOf } from "../../support/paths.ts";

export interface Discovery {
  /** The root, and each folder with an instruction file or a `.claude`. */
  folders: string[];
  /** Each folder with a `.claude-plugin`. */
  pluginFolders: string[];
  /** Every file that is, or might be meant as, one of the client's. */
  candidates: Candidate[];
}

export interface Candidate {
  path: string;
  /** The folder that it belongs to. */
  folder: string;
  /** Its path from there, such as `CLAUDE.md` or `.claude/rules/a.md`. */
  local: string;
}

const MARKER =
  /(?:^|\/)(\.claude(?:-plugin)?(?:\/[^]*)?|\.?(?:claude|agents?)(?:[._-]local)?\.(?:md|markdown|mdx|txt)(?:\.md|\.txt)?)$/i;
const INSTRUCTIONS = /^(CLAUDE\.md|CLAUDE\.local\.md|AGENTS\.md|\.claude(\/[^]*)?)$/;

/** `isSkipped` is asked about each candidate below the root. */
export function discover(snapshot: Snapshot, isSkipped: (candidate: Candidate) => boolean): Discovery {
  const candidates = snapshot
    .files()
    .filter((path) => /claude|agent/i.test(path))
    .flatMap((path): Candidate[] => {
      const local = MARKER.exec(path)?.[1];
      if (!local) return [];
      const candidate = { path, local, folder: path.slice(0, Math.max(path.length - local.length - 1, 0)) };
      return candidate.folder && (isSkipped(candidate) || isSkillMaterial(snapshot, candidate)) ? [] : [candidate];
    });
  const foldersOf = (pattern: RegExp): string[] =>
    candidates.filter(({ local }) => pattern.test(local)).map(({ folder }) => folder);
  return {
    folders: [...new Set(["", ...foldersOf(INSTRUCTIONS)])].sort(),
    pluginFolders: [...new Set(foldersOf(/^\.claude-plugin\//))].sort(),
    candidates,
  };
}

/** Skills ship templates and reference texts under the names of instruction files. */
function isSkillMaterial(snapshot: Snapshot, { folder, local }: Candidate): boolean {
  return (
    !local.startsWith(".claude-plugin/") &&
    chainTo(folder).some((above) => above && snapshot.entry(childOf(above, "SKILL.md")))
  );
}
