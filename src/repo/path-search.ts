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

/** How a state differs from another. */
interface Nearness {
  /** The files that only this state has. */
  gained(): readonly string[];
  hasFile(path: string): boolean;
  /** Whether it has a file or a folder there. */
  has(path: string): boolean;
}

/** The searches of a state that differs from `other` in a few paths, so that the rest is not searched again. */
export function searchNear(other: PathSearch, { gained, hasFile, has }: Nearness): PathSearch {
  const own = searchIn(gained);
  const found = new Map<string, readonly string[]>();
  return {
    files: lazy(() => [...other.files().filter(hasFile), ...own.files()]),
    find: (pattern) =>
      cached(found, String(pattern), () => [...other.find(pattern).filter(hasFile), ...own.find(pattern)]),
    some: (pattern, test) =>
      other.some(pattern, (path) => hasFile(path) && (test?.(path) ?? true)) || own.some(pattern, test),
    named: (tail) => [...new Set([...other.named(tail).filter(has), ...own.named(tail)])],
  };
}
