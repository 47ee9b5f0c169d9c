// Picks the renames that can be trusted. Git pairs any two files with similar contents, even if they have nothing else in common.
import fs from "node:fs";
import { join } from "node:path";
import { groupBy } from "../support/collections.ts";
import { chainTo, folderOf, nameOf } from "../support/paths.ts";
import type { Difference } from "./differences.ts";

/** Files up to this size may be alike by chance: `export {};`. */
const TRIVIAL_BYTES = 64;
/** Files up to this size may be alike because every package has one: a tsconfig.json. */
const BOILERPLATE_BYTES = 2048;

/** The new path of each renamed file, by its old path. `sizes` is the root of the new files on disk, or gives their sizes. */
export function renamesIn(
  differences: readonly Difference[],
  sizes: string | ((renamed: Difference) => number),
): Map<string, string> {
  const gone = differences.filter(({ status }) => status === "R" || status === "D");
  const twins = groupBy(gone, ({ oldId }) => oldId);
  // For each folder, how many of its files were renamed, less how many were deleted.
  const balance = new Map<string, number>();
  for (const { from, status } of gone)
    for (const folder of chainTo(folderOf(from)).slice(1))
      balance.set(folder, (balance.get(folder) ?? 0) + (status === "R" ? 1 : -1));

  const isTrusted = (renamed: Difference): boolean => {
    const { oldId, from, to } = renamed;
    const size =
      typeof sizes === "string"
        ? (fs.lstatSync(join(sizes, to), { throwIfNoEntry: false })?.size ?? 0)
        : sizes(renamed);
    // With the same name in another folder, it moved unless most of the files around it were deleted.
    if (nameOf(from) === nameOf(to)) return size > BOILERPLATE_BYTES || (balance.get(folderOf(from)) ?? 1) > 0;
    if (twins.get(oldId)?.length !== 1) return false;
    return size > TRIVIAL_BYTES || (size > 0 && folderOf(from) === folderOf(to));
  };
  return new Map(gone.filter((each) => each.status === "R" && isTrusted(each)).map(({ from, to }) => [from, to]));
}
