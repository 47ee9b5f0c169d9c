import ignore, { type Ignore } from "ignore";
import { cached } from "../support/collections.ts";
import { hasTooManyWildcards, LIMITS } from "../support/limits.ts";
import { chainTo, childOf, folderOf, leavesRoot, relativePath } from "../support/paths.ts";
import type { Snapshot } from "./snapshot.ts";

/** Tells whether the snapshot's own .gitignore files cover a path, which need not exist. A folder ends with "/". */
export function gitignoreOf(snapshot: Pick<Snapshot, "entry" | "read">): (path: string) => boolean {
  const matchers = new Map<string, Ignore | undefined>();
  const matcherIn = (folder: string): Ignore | undefined =>
    cached(matchers, folder, () => {
      const file = childOf(folder, ".gitignore");
      const contents = snapshot.entry(file)?.kind === "file" ? snapshot.read(file) : undefined;
      if (!contents || !("bytes" in contents)) return undefined;
      const lines = new TextDecoder().decode(contents.bytes).split(/\r?\n/);
      return ignore({ ignorecase: false, allowRelativePaths: true }).add(
        lines.filter((line) => !hasTooManyWildcards(line)),
      );
    });

  return (path) => {
    if (!path || path.length > LIMITS.pathCharacters || leavesRoot(path)) return false;
    const slash = path.endsWith("/") ? "/" : "";
    let ignored = false;
    for (const folder of chainTo(folderOf(slash ? path.slice(0, -1) : path))) {
      const verdict = matcherIn(folder)?.test(relativePath(folder, path) + slash);
      if (verdict?.ignored || verdict?.unignored) ignored = verdict.ignored;
    }
    return ignored;
  };
}
