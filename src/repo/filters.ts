// A clean filter, such as git-crypt or LFS, makes git store something other than what a client reads from the disk.
import fs from "node:fs";
import { join } from "node:path";
import type { Git } from "./git.ts";

/** Each blob's id, with the path that was read. */
export type BlobPaths = ReadonlyMap<string, string>;

/**
 * The ids of the blobs that a filter made from a file which is on disk. No filter is run to find out: the index must hold
 * the blob at that path. With `mustBeUnedited`, the file must also have the size and time that the index noted.
 */
export async function filteredAmong(git: Git, blobs: BlobPaths, mustBeUnedited: boolean): Promise<string[]> {
  const input = [...blobs.values()].map((path) => `${git.prefix}${path}\0`).join("");
  // Each answer is "PATH\0filter\0VALUE\0".
  const answers = (await git.text(["check-attr", "-z", "--stdin", "filter"], input)).split("\0");
  const filtered = [...blobs].filter((_, index) => !/^un(specified|set)$/.test(answers[index * 3 + 2] ?? "unset"));
  if (!filtered.length) return [];

  const listing = await git.text(["ls-files", "-z", "--stage", "--debug", ...git.pathspec]);
  const entries = listing.matchAll(/^\d+ (\w+) \d\t([^\0]+)\0[^]*?mtime: (\d+)[^]*?size: (\d+)/gm);
  const stamps = new Map(Array.from(entries, ([, id, path, time, size]) => [`${id} ${path}`, `${time} ${size}`]));
  return filtered.flatMap(([id, path]) => {
    const stamp = stamps.get(`${id} ${git.prefix}${path}`);
    const stats = fs.lstatSync(join(git.root, path), { throwIfNoEntry: false });
    if (!stamp || !stats?.isFile()) return [];
    return !mustBeUnedited || stamp === `${Math.floor(stats.mtimeMs / 1000)} ${stats.size}` ? id : [];
  });
}
