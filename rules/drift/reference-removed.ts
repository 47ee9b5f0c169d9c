import { type Pattern } from "../../src/agents/claude/scope/scope.ts";
import type { Edit } from "../../src/syntax/span.ts";
import type { Change } from "../../src/change/change.ts";
import type { CommandReference, Match, PathReference } from "../../src/claims/reference.ts";
import { referencesIn } from "../../src/claims/references.ts";
import { respell } from "../../src/claims/respell.ts";
import { taskName } from "../../src/claims/runners.ts";
import { lostClaims, type LostClaim } from "../../src/claims/removals.ts";
import { groupBy } from "../../src/support/collections.ts";
import { childOf, isWithin, relativePath } from "../../src/support/paths.ts";
import { listOf } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";

const QUALITY: Record<Match["kind"], number> = { missing: 0, elsewhere: 1, exact: 2, unknown: 0 };

export default defineRule({
  id: "reference-removed",
  severity: "error",
  summary: "This change removes a path, script or target that instructions name, or empties a rule's `paths:`",
  explanation: `Instructions rot when the code moves, not when someone edits them. Under \`--staged\` and \`--since\`, this rule
holds each path and command in instructions, subagents, skills and commands against the project before and after the
change. It reports those that led somewhere and no longer do, so the text is mended in the same commit.

Not reported: a path that git now ignores, one that its sentence says is gone, and a bare file name that was not beside
the instructions or at the root. Cursor's \`globs\` and Copilot's \`applyTo\` count as \`paths:\`. A removed import is reported by \`import-missing\`.`,
  fix: { safety: "safe", summary: "Writes the new path, where git saw the file or folder renamed." },
  examples: () => {
    const before = { "CLAUDE.md": "Tax is worked out in `src/tax.ts`.\n", "src/tax.ts": "" };
    return {
      before,
      renames: { "src/tax.ts": "src/vat.ts" },
      bad: { "CLAUDE.md": before["CLAUDE.md"], "src/vat.ts": "" },
      good: { "CLAUDE.md": "Tax is worked out in `src/vat.ts`.\n", "src/vat.ts": "" },
    };
  },
  *checkChange(change) {
    const [before, after] = [referencesIn(change.before), referencesIn(change.after)];
    for (const { reference, match } of after.broken()) {
      const old = before.locator.locate(reference, change.oldPathOf(reference.span.file));
      if (QUALITY[old.kind] <= QUALITY[match.kind] || !old.target || after.isExcused(reference)) continue;
      if (after.isToBeFilled(reference) && !change.newPathOf(old.target)) continue;
      const problem =
        reference.kind === "path" ? lostPath(change, reference, old) : lostCommand(change, reference, old);
      if (problem) yield { ...problem, at: reference.span, subject: reference.name };
    }
    for (const places of groupBy(lostClaims(change), ({ cause }) => cause).values()) yield* oneCause(places);
    yield* emptiedRules(change);
  },
});

function* oneCause(places: LostClaim[]): Iterable<Problem> {
  const [first, ...others] = places.toSorted((a, b) => Number(b.isCertain) - Number(a.isCertain));
  if (!first) return;
  yield {
    at: first.claim.span,
    subject: first.claim.name,
    severity: first.isCertain ? "error" : "warning",
    message: `This change ${first.cause}, which ${others.length ? "instructions still name" : "this line still names"}`,
    help: first.help,
    related: others.map(({ claim }) => ({ at: claim.span, message: "also named here" })),
    edits: places.flatMap(({ edits = [] }) => edits),
    safety: places.some(({ isUnsafe }) => isUnsafe) ? "unsafe" : "safe",
  };
}

type Wording = Pick<Problem, "message" | "help" | "edits">;

function lostPath(change: Change, reference: PathReference, { kind, target }: Match): Wording | undefined {
  const { file } = reference.span;
  const oldFile = change.oldPathOf(file);
  const wasExact = kind === "exact";
  // `index.ts` may speak of any file of that name, and `and/or` is a path by accident.
  if (reference.form !== "link" && !wasExact && (reference.form === "word" || !/[^/]\/[^/]/.test(reference.name)))
    return undefined;

  const stayed = change.after.snapshot.entry(target) !== undefined;
  if (stayed && (oldFile === file || reference.form !== "link")) return undefined;
  const moved = stayed ? target : change.newPathOf(target);
  const spelling =
    moved === undefined ? undefined : respell(reference, { file: oldFile, target }, { file, target: moved });
  const cause = stayed
    ? `moves this file from ${oldFile}`
    : moved
      ? `renames ${target} to ${moved}`
      : `deletes ${target}`;
  return {
    message: `This change ${cause}, so ${reference.name} leads nowhere`,
    help: spelling ? `Write ${spelling}.` : "Correct the path, or remove what is said about it.",
    edits: spelling ? [{ ...reference.span, text: spelling }] : undefined,
  };
}

function lostCommand(change: Change, reference: CommandReference, { target }: Match): Wording | undefined {
  const now = referencesIn(change.after).locator.manifest(target);
  const before = referencesIn(change.before).locator.manifest(target).tasks;
  const isProgram =
    now.dependencies.includes(reference.name) || before.get(reference.name)?.split(" ")[0] === reference.name;
  if (reference.mayBeProgram && isProgram) return undefined;
  const [successor] =
    [...now.tasks].find(([name, body]) => body && !before.has(name) && body === before.get(reference.name)) ?? [];
  // A path that bun or make is given has its own finding.
  if (!before.has(reference.name) && reference.name.includes("/")) return undefined;
  return {
    message: change.after.snapshot.entry(target)
      ? `This change removes the ${taskName(reference)} from ${target}`
      : `This change removes ${target}, which had the ${taskName(reference)}`,
    help: successor ? `It seems to be called \`${successor}\` now.` : "Correct the command, or remove it.",
  };
}

function* emptiedRules(change: Change): Iterable<Problem> {
  const { graph, isOutOfSight, open } = change.after;
  for (const { document, when: scope, globsFrom: folder = "" } of graph.loads) {
    if (typeof scope === "string") continue;
    const { key } = scope;
    const { path } = document;
    const first = scope.patterns[0];
    if (!first || graph.scopes.matchesAny(scope, folder)) continue;
    const lost = [...change.before.graph.scopes.filesOf(scope, folder)];
    if (!lost.length || lost.some(isOutOfSight)) continue;
    const edits = scope.patterns.flatMap((pattern) =>
      open(path).slice(pattern.span) === pattern.written ? followRename(change, pattern, folder) : [],
    );
    yield {
      at: first.span,
      subject: key,
      message: `This change leaves no file that this rule's \`${key}\` match, so it never loads: it ${listOf(
        lost.slice(0, 50).flatMap((file) => change.describe(file) ?? []),
        2,
      )}`,
      help: edits.length
        ? `Write ${listOf(edits.map(({ text }) => text))}.`
        : "Correct the patterns, or remove the rule.",
      edits,
    };
  }
}

/** Follows the part of a pattern that comes before its wildcards. */
function followRename(change: Change, { written, span }: Pick<Pattern, "written" | "span">, folder: string): Edit[] {
  const [, lead = "", literal = "", rest = ""] =
    /^(!?\/?)((?:[^*?[{/]+(?:\/(?=[^*?[{/]+(?:\/|$)))?)*)((?:\/.*)?)$/.exec(written) ?? [];
  const moved = literal ? change.newPathOf(childOf(folder, literal)) : undefined;
  const isPlain = moved !== undefined && isWithin(folder, moved) && /^[\p{L}\d_./ ()-]+$/u.test(moved);
  return isPlain ? [{ ...span, text: lead + relativePath(folder, moved) + rest }] : [];
}
