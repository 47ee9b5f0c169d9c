import fs from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder, from `start` upwards, that passes the test. */
export function findUp(start: string, isWanted: (folder: string) => boolean): string | undefined {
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
