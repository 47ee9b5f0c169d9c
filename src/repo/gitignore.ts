import ignore, { type Ignore } from "ignore";
import { cached, lazy } from "../support/collections.ts";
import { hasTooManyWildcards, LIMITS } from "../support/limits.ts";
import { chainTo, childOf, folderOf, leavesRoot, relativePath } from "../support/paths.ts";
import type { Contents, Snapshot } from "./snapshot.ts";

/** A change and its base share the rules of a file that is the same in both, and with them the verdicts so far. */
const byContents = new WeakMap<Contents, Matcher>();

/** Each set of rules that is tried is kept, so a large one for each path would take too much memory. */
const LARGEST_SUBSET = 20;

type Matcher = (path: string) => ReturnType<Ignore["test"]> | undefined;

/** Tells whether the snapshot's own .gitignore files cover a path, which need not exist. A folder ends with "/". */
export function gitignoreOf(snapshot: Pick<Snapshot, "entry" | "read">): (path: string) => boolean {
  const matchers = new Map<string, Matcher | undefined>();
  const matcherIn = (folder: string): Matcher | undefined =>
    cached(matchers, folder, () => {
      const file = childOf(folder, ".gitignore");
      const contents = snapshot.entry(file)?.kind === "file" ? snapshot.read(file) : undefined;
      if (!contents || !("bytes" in contents)) return undefined;
      return cached(byContents, contents, () => matcherOf(new TextDecoder().decode(contents.bytes)));
    });

  return (path) => {
    if (!path || path.length > LIMITS.pathCharacters || leavesRoot(path)) return false;
    const slash = path.endsWith("/") ? "/" : "";
    let ignored = false;
    for (const folder of chainTo(folderOf(slash ? path.slice(0, -1) : path))) {
      const verdict = matcherIn(folder)?.(relativePath(folder, path) + slash);
      if (verdict?.ignored || verdict?.unignored) ignored = verdict.ignored;
    }
    return ignored;
  };
}

/**
 * A .gitignore often has hundreds of rules, and each is slow to compile and to try. So a path is held only against the
 * rules whose longest plain part it contains, which are mostly none.
 */
function matcherOf(text: string): Matcher {
  const rules = text
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith("#") && !hasTooManyWildcards(line))
    .map((line, index) => ({ line, index, plain: longestPlainPart(line) }));
  const compile = (some: typeof rules): Ignore =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(some.map(({ line }) => line));
  const all = lazy(() => compile(rules));
  const subsets = new Map<string, Ignore>();
  const verdicts = new Map<string, ReturnType<Matcher>>();
  return (path) =>
    cached(verdicts, path, () => {
      const possible = rules.filter(({ plain }) => path.includes(plain));
      if (!possible.length) return undefined;
      if (possible.length > LARGEST_SUBSET) return all().test(path);
      return cached(subsets, possible.map(({ index }) => index).join(), () => compile(possible)).test(path);
    });
}

function longestPlainPart(line: string): string {
  return line.split(/^!|[[\\].*|[*?/\s]/s).reduce((longest, part) => (part.length > longest.length ? part : longest));
}
