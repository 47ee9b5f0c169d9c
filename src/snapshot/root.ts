import fs from "node:fs";
import { dirname, join } from "node:path";

/** The nearest folder, from `start` upwards, that holds an entry called `name`. */
export function findUp(start: string, name: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (fs.existsSync(join(folder, name))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** The top of the git work tree around `start`. Found without git, because starting a process is slow. */
export function findWorkTree(start: string): string | undefined {
  return findUp(start, ".git");
}
