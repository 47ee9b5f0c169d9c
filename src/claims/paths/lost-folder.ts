// The folder whose loss makes a path false. All the paths below it have one cause.
import type { Past } from "../../change/change.ts";
import type { Project } from "../../context/project.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { chainTo } from "../../support/paths.ts";
import { locate } from "./locate.ts";
import type { PathClaim } from "./path-claim.ts";

/** The highest folder that is gone and went the same way as `target`, or else `target` itself. */
export function highestLost(target: string, moves: Pick<Past, "newPathOf">, now: Snapshot): string {
  const moved = moves.newPathOf(target);
  const wentAlong = (folder: string): boolean => {
    if (now.entry(folder)) return false;
    const to = moves.newPathOf(folder);
    return moved ? `${to}${target.slice(folder.length)}` === moved : !to;
  };
  return chainTo(target).find(wentAlong) ?? target;
}

/** What became of a path that existed once, or of the folder that it went with. */
export function fateOf(target: string, past: Past, { snapshot }: Project): string {
  const lost = highestLost(target, past, snapshot);
  const moved = past.newPathOf(lost);
  const commit = past.history?.removalOf(lost);
  return `${lost} was ${moved ? `renamed to ${moved}` : "removed"}${commit ? ` in ${commit.shortId}` : ""}`;
}

/** Says which folder on the way to a path is missing, for a path of which history shows nothing. */
export function missingFolderOf(claim: PathClaim, { snapshot }: Project): string | undefined {
  const { name, form, span } = claim;
  // A tree's entries are grouped by the tree itself.
  const folders = form === "tree" ? [] : [...name.matchAll(/[^./]\//g)].map(({ index }) => name.slice(0, index + 2));
  const missing = folders.find((each) => locate({ ...claim, name: each }, snapshot, span.file).verdict === "false");
  return missing && `${missing} does not exist`;
}
