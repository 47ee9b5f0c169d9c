import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Git } from "../../../repo/git.ts";
import { projectPath } from "../../../repo/resolve.ts";
import { leavesRoot } from "../../../support/paths.ts";
import { throughLinks } from "../../locate.ts";
import { parsedWith, stringsUnder } from "./runs-us.ts";
import { readIfThere } from "./step.ts";

/** What `init` needs to know. Paths are absolute. */
export interface Repository {
  root: string;
  /** Where git looks for hooks. */
  hooksFolder: string;
  hasHooksPath: boolean;
  /** Folders such as `.githooks`, in which the repository keeps its own git hooks. */
  trackedHooksFolders: string[];
  /** The work tree and git's own folder, which a linked worktree has elsewhere. */
  ownFolders: string[];
  /** What package.json asks for as `agents-lint`: a version, a git address or a file. */
  dependency: string | undefined;
  /** Where the project's own copy is, if it has one. "yarn" stands for Plug'n'Play, which has no node_modules. */
  installation: "node_modules" | "yarn" | undefined;
}

/** A git hook in a folder for hooks, which lies at the root or in a folder for the project's tools. */
const TRACKED_HOOK =
  /^((\.github|\.?config|\.?dev|\.?ci|bin|build|contrib|etc|hack|misc|scripts?|support|tool(s|ing)|utils?)\/)?(git\/)?\.?(git[-_]?)?hooks\/(pre-commit|pre-push|commit-msg|prepare-commit-msg|post-(checkout|commit|merge))$/;

export async function inspect(git: Git): Promise<Repository> {
  const root = git.workTree;
  const [paths, hookFiles] = await Promise.all([
    git.text(["rev-parse", "--git-path", "hooks", "--git-common-dir"]),
    git.records(["ls-files", "-z", "--", "*hooks/*"]),
  ]);
  const [hooksFolder = "", gitFolder = ""] = paths
    .trimEnd()
    .split("\n")
    .map((path) => resolve(root, path));
  const manifest = parsedWith(JSON.parse, readIfThere(join(root, "package.json")));
  const [dependency] = stringsUnder([manifest?.devDependencies, manifest?.dependencies], "agents-lint");
  const has = (path: string): boolean => fs.existsSync(join(root, path));
  return {
    root,
    hooksFolder,
    hasHooksPath: hooksFolder !== join(gitFolder, "hooks"),
    trackedHooksFolders: [
      ...new Set(
        hookFiles.filter((file) => TRACKED_HOOK.test(file) && has(file)).map((file) => join(root, dirname(file))),
      ),
    ],
    ownFolders: [root, gitFolder].map(throughLinks),
    dependency,
    installation: has("node_modules/.bin/agents-lint")
      ? "node_modules"
      : dependency && has(".pnp.cjs")
        ? "yarn"
        : undefined,
  };
}

/** Whether a write to this path stays in the repository. With `followsLink: false`, the file itself may be any link. */
export function isOwnFile({ ownFolders }: Repository, path: string, { followsLink = true } = {}): boolean {
  const real = throughLinks(followsLink ? path : dirname(path));
  return ownFolders.some((folder) => !leavesRoot(projectPath(folder, real)));
}
