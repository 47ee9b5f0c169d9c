import type { Matcher } from "./globs.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { cached, lazy } from "../../support/collections.ts";
import { childOf, isWithin } from "../../support/paths.ts";

/** Finds the project's files that a rule's `paths:` match. */
export class ScopeIndex {
  readonly #matches = new Map<Matcher, Map<string, ReadonlySet<string>>>();
  readonly #files = lazy(() => this.snapshot.files().map((path) => ({ path, folded: path.toLowerCase() })));

  constructor(readonly snapshot: Snapshot) {}

  /** `folder` is the one that holds the rule's `.claude`. */
  matchesAny(scope: Matcher, folder: string): boolean {
    return !this.#search(scope, folder).next().done;
  }

  filesOf(scope: Matcher, folder: string): ReadonlySet<string> {
    const byFolder = cached(this.#matches, scope, () => new Map<string, ReadonlySet<string>>());
    return cached(byFolder, folder, () => new Set(this.#search(scope, folder)));
  }

  *#search(scope: Matcher, folder: string): Generator<string> {
    // Matching is slow, so only the files that hold a pattern's longest literal part are tried.
    const literals = scope.globs.filter((glob) => !glob.startsWith("!")).map(longestLiteral);
    const prefix = childOf(folder, "").length;
    for (const { path, folded } of this.#files()) {
      if (!literals.some((literal) => folded.includes(literal)) || !isWithin(folder, path)) continue;
      if (scope.matches(path.slice(prefix))) yield path;
    }
  }
}

function longestLiteral(glob: string): string {
  const parts = glob.toLowerCase().split(/\\.?|\[.*\]|\[.*|[*?\s]/);
  return parts
    .map((part) => part.replace(/^\/|\/$/g, ""))
    .reduce((best, part) => (part.length > best.length ? part : best));
}
