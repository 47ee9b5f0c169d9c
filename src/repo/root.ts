import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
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
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const named = GIT_DIR && GIT_WORK_TREE && fs.existsSync(GIT_WORK_TREE) ? fs.realpathSync(GIT_WORK_TREE) : undefined;
  const found = findUp(start, (folder) => {
    const stats = fs.statSync(join(folder, ".git"), { throwIfNoEntry: false });
    // As git does, pass over a `.git` folder that is no repository.
    return folder === named || (stats !== undefined && (stats.isFile() || fs.existsSync(join(folder, ".git/refs"))));
  });
  // With GIT_DIR alone, git takes the current folder for the top.
  return found ?? (GIT_DIR ? findUp(start, (folder) => folder === process.cwd()) : undefined);
}

/** The folder in which git keeps a work tree's index and HEAD. */
export function gitFolderOf(workTree: string): string {
  if (process.env.GIT_DIR) return resolve(workTree, process.env.GIT_DIR);
  const dotGit = join(workTree, ".git");
  const isPointer = fs.statSync(dotGit, { throwIfNoEntry: false })?.isFile();
  return resolve(workTree, (isPointer && /^gitdir: (.*)/.exec(fs.readFileSync(dotGit, "utf8"))?.[1]) || dotGit);
}

/** The project around a folder: its git work tree, else the nearest folder with a configuration. */
export function findRoot(folder: string): string | undefined {
  return findWorkTree(folder) ?? findUp(folder, (above) => fs.existsSync(join(above, CONFIG_NAME)));
}
