// Each pattern of a rule's `paths:`, Cursor's `globs` or Copilot's `applyTo`, held against the files.
import { anchoredMatcher, matcherOf, type Matcher } from "../agents/common/globs.ts";
import { ScopeIndex } from "../agents/common/scope-index.ts";
import { ownerOf } from "../agents/paths.ts";
import type { Change } from "../change/change.ts";
import type { AgentText } from "../context/graph.ts";
import type { Project } from "../context/project.ts";
import { uniqueBy } from "../support/collections.ts";
import { childOf, isWithin, relativePath } from "../support/paths.ts";
import { excerpt } from "../support/wording.ts";
import type { Edit } from "../syntax/span.ts";
import type { Claim, ClaimKind, Removal } from "./claim.ts";
import { causeOf } from "./paths/kind.ts";

export interface PatternClaim extends Claim {
  matcher: Matcher;
  /** All of the rule's patterns. */
  scope: Matcher;
  /** The folder that the patterns start from. */
  folder: string;
}

export const patternClaims: ClaimKind<PatternClaim> = {
  extract({ document }, { graph }) {
    const claims = graph.loadsAt(document.path).flatMap(({ when: scope, globsFrom: folder = "" }) =>
      (typeof scope === "string" ? [] : scope.patterns).flatMap(({ written, span, ...pattern }) => {
        if (typeof scope === "string" || written.startsWith("!") || span.file !== document.path) return [];
        // Claude Code's patterns come with their own globs.
        const own =
          "globs" in pattern
            ? matcherOf(pattern.globs as string[])
            : anchoredMatcher([written], ownerOf(document.path));
        return { name: written, span, matcher: scope.patterns.length === 1 ? scope : own, scope, folder };
      }),
    );
    return uniqueBy(claims, ({ name }) => name);
  },
  verify({ matcher, folder }, { snapshot, isOutOfSight }) {
    if (new ScopeIndex(snapshot).matchesAny(matcher, folder)) return "true";
    return matcher.globs.some((glob) => isOutOfSight(childOf(folder, sampleOf(glob)))) ? "unknown" : "false";
  },
  dependsOn: ({ matcher, folder }, _, everHad) => [...new ScopeIndex(everHad).filesOf(matcher, folder)],
  removal,
};

function removal(claim: PatternClaim, change: Change, { document }: AgentText): Removal | undefined {
  const { matcher, scope, folder, name } = claim;
  const { before, after } = change;
  const lost = [...before.graph.scopes.filesOf(matcher, folder)];
  if (lost.some(after.isOutOfSight) || document.exceededLimits.size) return undefined;
  const edit = followRename(claim, after, (path) => change.newPathOf(path));
  const start = literalStartOf(claim)?.path;
  const isDead = !after.graph.scopes.matchesAny(scope, folder);
  // A pattern such as `**/*.jsx` is often there in case such a file comes.
  if (!isDead && !start) return undefined;
  return {
    cause:
      start && before.snapshot.entry(start) && !after.snapshot.entry(start)
        ? causeOf(change, start)
        : `leaves no file for the pattern \`${excerpt(name)}\``,
    help: edit
      ? `Write ${edit.text}.`
      : isDead
        ? "The rule no longer loads. Correct its patterns, or remove it."
        : "Correct the pattern, or remove it.",
    isCertain: isDead || lost.some((file) => change.renames.has(file)),
    edits: edit && [edit],
  };
}

/** The edit that makes a pattern follow the part before its wildcards to where that was renamed to. */
export function followRename(
  claim: PatternClaim,
  { open }: Project,
  newPathOf: (path: string) => string | undefined,
): Edit | undefined {
  const { span, folder, name } = claim;
  const start = literalStartOf(claim);
  const moved = start && open(span.file).slice(span) === name ? newPathOf(start.path) : undefined;
  if (!start || !moved || !isWithin(folder, moved) || !/^[\p{L}\d_./ ()-]+$/u.test(moved)) return undefined;
  return { ...span, text: start.lead + relativePath(folder, moved) + start.rest };
}

/** For `/src/api/*.ts`: the lead "/", the path "src/api" and the rest "/*.ts". Undefined if it starts with a wildcard. */
export function literalStartOf({
  name,
  folder,
}: PatternClaim): { lead: string; path: string; rest: string } | undefined {
  const [, lead = "", literal = "", rest = ""] =
    /^(\/?)((?:[^*?[{/]+(?:\/(?=[^*?[{/]+(?:\/|$)))?)*)((?:\/.*)?)$/.exec(name) ?? [];
  return literal ? { lead, path: childOf(folder, literal), rest } : undefined;
}

/** A path that the pattern would match. */
function sampleOf(glob: string): string {
  return glob
    .replace(/\*\*\//g, "")
    .replace(/\*+|\?/g, "x")
    .replace(/^\/|\/$|\\/g, "");
}
