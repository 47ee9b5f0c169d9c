import { cached, groupBy, lazy } from "../support/collections.ts";
import { chainTo, folderOf, nameOf, withoutExtension } from "../support/paths.ts";
import type { PathSearch } from "./snapshot.ts";

/** The searches of a snapshot, over the files that `list` gives. `list` is called once, on first use. */
export function searchIn(list: () => readonly string[]): PathSearch {
  const files = lazy(list);
  const found = new Map<string, readonly string[]>();
  const byStem = lazy(() => {
    const folders = new Set([...new Set(files().map(folderOf))].flatMap(chainTo));
    return groupBy([...files(), ...folders], (path) => withoutExtension(nameOf(path)));
  });
  return {
    files,
    find: (pattern) => cached(found, String(pattern), () => files().filter((path) => pattern.test(path))),
    some: (pattern, test) => files().some((path) => pattern.test(path) && (test?.(path) ?? true)),
    named: (tail) =>
      (byStem().get(nameOf(tail)) ?? []).filter((path) => `/${withoutExtension(path)}`.endsWith(`/${tail}`)),
  };
}
