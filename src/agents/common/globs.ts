// The patterns that attach a rule to files.
import ignore from "ignore";
import { lazy } from "../../support/collections.ts";
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../support/limits.ts";
import { expandBraces, MAX_BRACE_EXPANSIONS } from "./braces.ts";
import type { HeaderField } from "./header.ts";

export interface Matcher {
  globs: readonly string[];
  /** `path` is relative to the folder that the patterns start from. */
  matches(path: string): boolean;
}

/** A rule's patterns, as its author wrote them and as a matcher. */
export interface Globs extends Matcher {
  /** The key of the front matter that holds them. */
  key: string;
  patterns: { written: string; span: Span }[];
}

/** Matches as .gitignore does. A pattern with too many wildcards matches nothing. */
export function matcherOf(globs: readonly string[]): Matcher {
  const compiled = lazy(() =>
    ignore({ allowRelativePaths: true }).add(globs.filter((glob) => !hasTooManyWildcards(glob))),
  );
  return { globs, matches: (path) => compiled().ignores(path) };
}

/** Anchored patterns, as Cursor and Copilot have. Undefined if the field has none. `folder` is the rule's own. */
export function globsOf(document: Document, field: HeaderField | undefined, folder: string): Globs | undefined {
  if (!field?.items.length) return undefined;
  const patterns = field.items.map(({ text, span }) => ({ written: text, span }));
  if (patterns.some(({ written }) => hasTooManyWildcards(written))) document.exceededLimits.add(TOO_MANY_WILDCARDS);
  const written = patterns.map((pattern) => pattern.written);
  return { ...anchoredMatcher(written, folder), key: field.key, patterns };
}

/** Matches paths from the root. The clients do not document where a nested rule's patterns start, so `folder` counts too. */
export function anchoredMatcher(patterns: readonly string[], folder: string): Matcher {
  const most = Math.ceil(MAX_BRACE_EXPANSIONS / patterns.length);
  const globs = patterns
    .flatMap((pattern) => expandBraces(pattern, most) ?? [pattern.replace(/\{.*\}/, "*")])
    // A folder in brackets is a route's name more often than a set of characters.
    .flatMap((glob) => (/\/\[[^/]+\]\//.test(glob) ? [glob, glob.replace(/[[\]]/g, "\\$&")] : [glob]))
    .map((glob) => glob.replace(/^(!?)(?:\.?\/)?/, "$1/").replace(/^(!?)\/(?=\*\*\/)/, "$1"));
  const { matches } = matcherOf(globs);
  const inFolder = (path: string): boolean => path.startsWith(`${folder}/`) && matches(path.slice(folder.length + 1));
  return { globs, matches: (path) => matches(path) || inFolder(path) };
}

export function matchesEverything({ patterns }: Globs): boolean {
  return patterns.some(({ written }) => /^(\*\*\/)?(\*\*?|\*\.\*)$/.test(written) && written.startsWith("**"));
}
