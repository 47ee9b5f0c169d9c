// The `globs` of a Cursor rule and the `applyTo` of a Copilot file. Unlike gitignore patterns, all are anchored.
import type { Document } from "../../syntax/document.ts";
import type { Span } from "../../syntax/span.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../support/limits.ts";
import { expandBraces } from "../claude/scope/braces.ts";
import { matcherOf, type Matcher } from "../claude/scope/scope.ts";
import { MAX_BRACE_EXPANSIONS } from "../claude/tables.ts";
import type { HeaderField } from "./header.ts";

/** It matches paths from the project's root. */
export interface Globs extends Matcher {
  key: string;
  patterns: { written: string; span: Span }[];
}

/** Undefined if the field names no pattern. `folder` is the one that holds `.cursor` or `.github`. */
export function globsOf(document: Document, field: HeaderField | undefined, folder: string): Globs | undefined {
  if (!field?.items.length) return undefined;
  const patterns = field.items.map(({ text, span }) => ({ written: text, span }));
  if (patterns.some(({ written }) => hasTooManyWildcards(written))) document.exceededLimits.add(TOO_MANY_WILDCARDS);
  const written = patterns.map((pattern) => pattern.written);
  return { ...anchoredMatcher(written, folder), key: field.key, patterns };
}

/** No source says where the patterns of a nested folder start, so both that folder and the root count. */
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
