// The `paths:` of a rule or skill. The patterns are gitignore patterns, after brace expansion.
import { stringOf, valueOf, type Data, type Scalar } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Span } from "../../../syntax/span.ts";
import { hasTooManyWildcards, TOO_MANY_WILDCARDS } from "../../../support/limits.ts";
import { expandBraces, MAX_BRACE_EXPANSIONS, splitAtCommas } from "../../common/braces.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { matcherOf, type Globs } from "../../common/globs.ts";

export interface Pattern {
  written: string;
  /** Where it is written. If escapes hide that, the place of the whole YAML value. */
  span: Span;
  scalar: Scalar;
  /** What the client matches with. Empty past its limit on brace expansions. */
  globs: string[];
}

export interface Scope extends Globs {
  patterns: Pattern[];
}

/** The file's `paths:`. Undefined if it has none, or they match everything. */
export function scopeOf(document: Document): Scope | undefined {
  return document.parsed(readScope);
}

function readScope(document: Document): Scope | undefined {
  const patterns = patternsOf(document, valueOf(frontMatterOf(document)?.data, "paths"));
  if (patterns.every(({ globs }) => globs.length && globs.every((glob) => glob === "**" || !glob))) return undefined;
  if (patterns.some(({ globs }) => globs.some(hasTooManyWildcards))) document.exceededLimits.add(TOO_MANY_WILDCARDS);
  return { ...matcherOf(patterns.flatMap(({ globs }) => globs)), key: "paths", patterns };
}

export function patternsOf(document: Document, data: Data | undefined): Pattern[] {
  let budget = MAX_BRACE_EXPANSIONS;
  return scalarsIn(data).flatMap((scalar) => {
    const value = stringOf(scalar) ?? "";
    const source = document.slice(scalar.span);
    let cursor = 0;
    return splitAtCommas(value).flatMap(({ start, end }): Pattern[] => {
      const written = value.slice(start, end).trim();
      if (!written) return [];
      const found = source.indexOf(written, cursor);
      if (found >= 0) cursor = found + written.length;
      const span = found < 0 ? scalar.span : document.span(scalar.span.start + found, scalar.span.start + cursor);
      const hasBraces = written.includes("{");
      const expanded = hasBraces ? (expandBraces(written, budget) ?? []) : [written];
      if (hasBraces) budget -= expanded.length;
      return [{ written, span, scalar, globs: expanded.map((glob) => glob.replace(/\/\*\*$|(?<=\/\*\*)\/$/, "")) }];
    });
  });
}

function scalarsIn(data: Data | undefined): Scalar[] {
  return data?.kind === "list" ? data.items.flatMap(scalarsIn) : data?.kind === "scalar" ? [data] : [];
}
