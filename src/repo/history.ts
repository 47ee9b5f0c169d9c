import { lazy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { chainTo } from "../support/paths.ts";
import type { Git } from "./git.ts";
import { isShallow } from "./revisions.ts";
import type { Fetching } from "./snapshot.ts";

/** What the commits before HEAD can tell. Answers arrive as a stored snapshot's contents do: see `settle`. */
export interface History extends Fetching {
  /** The abbreviated id of the last commit that deleted this file, or a file in this folder. */
  removalOf(path: string): string | undefined;
  /** Whether the clone has all commits, and whether those are enough for a path's absence from them to mean something. */
  extent(): { isComplete: boolean; isLong: boolean };
}

/** Keeps the walk of a very old repository short. */
const MOST_COMMITS = 10_000;
const LONG_HISTORY = 30;
/** With more paths than this, git lists every deletion sooner than it filters them. */
const MOST_PATHSPECS = 20;

export function gitHistory(git: Git): History {
  const removals = new Map<string, string>();
  const asked = new Set<string>();
  const missed = new Set<string>();
  let isExtentWanted = false;
  let extent: ReturnType<History["extent"]> | undefined;

  const landmarks = lazy(() => git.commitsOf([0, 1, LONG_HISTORY, MOST_COMMITS].map((back) => `HEAD~${back}`)));

  async function search(paths: string[]): Promise<void> {
    const [head, parent, , oldest] = await landmarks();
    // A first commit deletes nothing.
    if (!head || !parent) return;
    const pathspec = paths.length > MOST_PATHSPECS ? git.pathspec : git.pathspecOf(paths);
    const flags = [
      "-z",
      "--first-parent",
      "-m",
      "--no-renames",
      "--no-show-signature",
      "--diff-filter=D",
      "--name-only",
      "--format=%x01%h",
    ];
    let commit = "";
    for (const record of await git.records(["log", ...flags, oldest ? `${oldest}..${head}` : head, ...pathspec])) {
      if (record.startsWith("\x01")) commit = record.slice(1);
      else {
        const chain = chainTo(git.toProjectPath(record.replace(/^\n/, "")) ?? "");
        for (const path of chain) if (!removals.has(path)) removals.set(path, commit);
      }
    }
  }

  return {
    removalOf(path) {
      if (!asked.has(path)) missed.add(path);
      return removals.get(path);
    },
    extent() {
      isExtentWanted = true;
      return extent ?? { isComplete: false, isLong: false };
    },
    async fetchMissed() {
      const learnsExtent = isExtentWanted && !extent;
      if (learnsExtent) {
        const [shallow, [, , old]] = await Promise.all([isShallow(git), landmarks()]);
        extent = { isComplete: !shallow, isLong: !shallow && old !== undefined };
      }
      const paths = [...missed];
      missed.clear();
      for (const path of paths) asked.add(path);
      if (!paths.length) return learnsExtent;
      // A partial clone may lack the old trees. It then has no history to offer, like a shallow one.
      await search(paths).catch((error: unknown) => {
        if (!(error instanceof UsageError)) throw error;
      });
      return learnsExtent || paths.some((path) => removals.has(path));
    },
  };
}
