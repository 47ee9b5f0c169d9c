import fs from "node:fs";
import { dirname, join } from "node:path";
import { CONFIG_NAME } from "../support/paths.ts";

/** The nearest folder, from `start` upwards, that passes the test. */
function findUp(start: string, isWanted: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (isWanted(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The top of the git work tree around `start`. Found without git, because starting a process is slow. */
export function findWorkTree(start: string): string | undefined {
  return findUp(start, (folder) => {
    const stats = fs.statSync(join(folder, ".git"), { throwIfNoEntry: false });
    // As git does, pass over a `.git` folder that is no repository.
    return stats !== undefined && (stats.isFile() || fs.existsSync(join(folder, ".git/refs")));
  });
}

/** The project around a folder: its git work tree, else the nearest folder with a configuration. */
export function findRoot(folder: string): string | undefined {
  return findWorkTree(folder) ?? findUp(folder, (above) => fs.existsSync(join(above, CONFIG_NAME)));
}
