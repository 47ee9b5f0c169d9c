import ignore, { type Ignore } from "ignore";
import { cached } from "../support/collections.ts";
import { hasTooManyWildcards, LIMITS } from "../support/limits.ts";
import { chainTo, childOf, folderOf, leavesRoot, relativePath } from "../support/paths.ts";
import type { Contents, Snapshot } from "./snapshot.ts";

/** A matcher remembers its verdicts, so a change and its base share one where their file is the same. */
const byContents = new WeakMap<Contents, Ignore>();

/** Tells whether the snapshot's own .gitignore files cover a path, which need not exist. A folder ends with "/". */
export function gitignoreOf(snapshot: Pick<Snapshot, "entry" | "read">): (path: string) => boolean {
  const matchers = new Map<string, Ignore | undefined>();
  const matcherIn = (folder: string): Ignore | undefined =>
    cached(matchers, folder, () => {
      const file = childOf(folder, ".gitignore");
      const contents = snapshot.entry(file)?.kind === "file" ? snapshot.read(file) : undefined;
      if (!contents || !("bytes" in contents)) return undefined;
      return cached(byContents, contents, () => {
        const lines = new TextDecoder().decode(contents.bytes).split(/\r?\n/);
        return ignore({ ignorecase: false, allowRelativePaths: true }).add(
          lines.filter((line) => !hasTooManyWildcards(line)),
        );
      });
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
