import fs from "node:fs";
import { join, resolve } from "node:path";
import type { Git } from "../../../repo/git.ts";
import { readIfThere } from "./step.ts";

/** What `init` needs to know. Paths are absolute. */
export interface Repository {
  root: string;
  /** Where git looks for hooks. */
  hooksFolder: string;
  hasHooksPath: boolean;
  /** The work tree and git's own folder, which a linked worktree has elsewhere. */
  ownFolders: string[];
  /** How a hook calls us, if the project has us as a dependency. Never through npx, which may fetch another package. */
  installedAs: string | undefined;
}

export async function inspect(git: Git): Promise<Repository> {
  const root = git.workTree;
  const paths = await git.text(["rev-parse", "--git-path", "hooks", "--git-common-dir"]);
  const [hooksFolder = "", gitFolder = ""] = paths
    .trimEnd()
    .split("\n")
    .map((path) => resolve(root, path));
  const isDependency = /"agents-lint"\s*:/.test(readIfThere(join(root, "package.json")) ?? "");
  const bin = "node_modules/.bin/agents-lint";
  return {
    root,
    hooksFolder: fs.existsSync(hooksFolder) ? fs.realpathSync(hooksFolder) : hooksFolder,
    hasHooksPath: hooksFolder !== join(gitFolder, "hooks"),
    ownFolders: [root, gitFolder],
    installedAs: fs.existsSync(join(root, bin))
      ? bin
      : isDependency && fs.existsSync(join(root, ".pnp.cjs"))
        ? "yarn agents-lint"
        : undefined,
  };
}
