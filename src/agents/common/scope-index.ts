import type { Matcher } from "./globs.ts";
import type { PathSearch, Snapshot } from "../../repo/snapshot.ts";
import { cached } from "../../support/collections.ts";
import { childOf, isWithin } from "../../support/paths.ts";
import { escapeRegExp } from "../../support/wording.ts";

/** A regular expression cannot hold a text of any length, and this much narrows a search enough. */
const LONGEST_LITERAL = 40;

/** Finds the project's files that a rule's `paths:` match. */
export class ScopeIndex<Search extends PathSearch = Snapshot> {
  readonly #matches = new Map<Matcher, Map<string, ReadonlySet<string>>>();

  constructor(readonly snapshot: Search) {}

  /** `folder` is the one that holds the rule's `.claude`. */
  matchesAny(scope: Matcher, folder: string): boolean {
    return this.snapshot.some(roughPatternOf(scope), testOf(scope, folder));
  }

  filesOf(scope: Matcher, folder: string): ReadonlySet<string> {
    const byFolder = cached(this.#matches, scope, () => new Map<string, ReadonlySet<string>>());
    return cached(
      byFolder,
      folder,
      () => new Set(this.snapshot.find(roughPatternOf(scope)).filter(testOf(scope, folder))),
    );
  }
}

function testOf(scope: Matcher, folder: string): (path: string) => boolean {
  return (path) => isWithin(folder, path) && scope.matches(path.slice(childOf(folder, "").length));
}

/** Matching is slow, so only the paths that hold the longest literal part of some pattern are tried. */
function roughPatternOf({ globs }: Matcher): RegExp {
  const sources = globs.filter((glob) => !glob.startsWith("!")).map(longestLiteral);
  return new RegExp(sources.join("|"), "i");
}

/** As the source of a regular expression. A slash at either end matches the start or the end of the path too. */
function longestLiteral(glob: string): string {
  const withoutSlashes = (part: string): string => part.replace(/^\/|\/$/g, "");
  const longest = glob
    .toLowerCase()
    .split(/\\.?|\[.*\]|\[.*|[*?\s]/)
    .reduce((best, part) => (withoutSlashes(part).length > withoutSlashes(best).length ? part : best), "")
    .slice(-LONGEST_LITERAL);
  const [start, end] = [longest.startsWith("/") ? "(?:^|/)" : "", longest.endsWith("/") ? "(?:/|$)" : ""];
  return start + escapeRegExp(withoutSlashes(longest)) + end;
}
