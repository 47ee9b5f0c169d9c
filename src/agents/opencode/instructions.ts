// The instruction files that OpenCode finds by name, and those that `instructions` in its configuration adds.
// https://opencode.ai/docs/rules/
import picomatch from "picomatch";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { hasTooManyWildcards } from "../../support/limits.ts";
import { childOf, isWithin, joinPath, leavesRoot, relativePath } from "../../support/paths.ts";
import { escapeRegExp } from "../../support/wording.ts";
import { stringsOf, valueOf } from "../../syntax/data.ts";
import type { Span } from "../../syntax/span.ts";
import { expandBraces, MAX_BRACE_EXPANSIONS } from "../common/braces.ts";
import { fileAt } from "../common/discovery.ts";
import type { SetupFile } from "../common/setup/format.ts";

/** The first name that exists hides the others. */
export const MAIN_NAMES = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

/** As on Linux. */
const LONGEST_PATH = 4096;

/** One item of `instructions`. */
export interface Entry {
  written: string;
  at: Span;
  config: SetupFile;
  /** The files that it matches. Undefined for an address, or a path that we cannot follow. */
  paths: string[] | undefined;
}

/** The files of the first name that any of these folders has, the deepest first. */
export function mainFilesOn(snapshot: Snapshot, chain: readonly string[]): string[] {
  for (const name of MAIN_NAMES) {
    const paths = chain.map((folder) => childOf(folder, name)).filter((path) => fileAt(snapshot, path));
    if (paths.length) return paths.reverse();
  }
  return [];
}

/** An entry is tried from each folder of the chain, wherever its own file lies. */
export function entriesOf(snapshot: Snapshot, chain: readonly string[], config: SetupFile): Entry[] {
  return stringsOf(valueOf(config.data, "instructions")).map(({ value: written, span: at }) => {
    const isBeyond =
      /^(https?:|[~/]|\w:)|\{(env|file):|\\/.test(written) ||
      written.length > LONGEST_PATH ||
      hasTooManyWildcards(written);
    const globs = isBeyond ? undefined : expandBraces(written, MAX_BRACE_EXPANSIONS);
    const rooted = globs && chain.toReversed().flatMap((folder) => globs.map((glob) => ({ folder, glob })));
    const inside = rooted?.filter(({ folder, glob }) => !leavesRoot(joinPath(folder, glob)));
    const paths = inside?.length
      ? inside.flatMap(({ folder, glob }) => filesMatching(snapshot, folder, glob))
      : undefined;
    return { written, at, config, paths };
  });
}

/** Hidden files match too, and `!` is a letter like any other. */
function filesMatching(snapshot: Snapshot, folder: string, pattern: string): string[] {
  if (pattern.endsWith("/")) return [];
  const steps = pattern.split("/");
  const firstWild = steps.findIndex((step) => /[*?[]|[@+!]\(/.test(step));
  if (firstWild < 0) return [joinPath(folder, pattern)].filter((path) => fileAt(snapshot, path));
  const base = joinPath(folder, steps.slice(0, firstWild).join("/"));
  const { kind, path: real } = resolve(snapshot, base);
  if (kind !== "folder") return [];
  const rest = steps.slice(firstWild);
  const isMatch = picomatch(rest.join("/"), { dot: true, nonegate: true });
  // The search is as narrow as the pattern allows, because the record of a run keeps it.
  const folders = rest.includes("**") ? ".*" : `${"[^/]+/".repeat(rest.length - 1)}[^/]*`;
  const ending = escapeRegExp(/[\w.-]{0,40}$/.exec(pattern)?.[0] ?? "");
  const paths =
    rest.length === 1 && rest[0] !== "**"
      ? snapshot.list(real)
      : snapshot
          .find(new RegExp(`^${escapeRegExp(childOf(real, ""))}${folders}${ending}$`))
          .flatMap((path) => (isWithin(real, path) ? relativePath(real, path) : []));
  return paths
    .filter((path) => isMatch(path))
    .map((path) => childOf(base, path))
    .filter((path) => fileAt(snapshot, path));
}
