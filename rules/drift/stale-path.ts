import type { Past } from "../../src/change/change.ts";
import { falseClaimsOf, type FalseClaim } from "../../src/claims/claim.ts";
import { rightPathsOf } from "../../src/claims/disagreements/right-places.ts";
import { evidenceFor, type Evidence } from "../../src/claims/evidence.ts";
import { isExample, isGeneralDocument } from "../../src/claims/lines.ts";
import { mentionsOf, placesOf, sinceWhen } from "../../src/claims/mentions.ts";
import type { PathClaim } from "../../src/claims/paths/path-claim.ts";
import { isFolderToFill, isOutOfSight, pathClaims } from "../../src/claims/paths/kind.ts";
import { locate, tailOf } from "../../src/claims/paths/locate.ts";
import { fateOf, missingFolderOf } from "../../src/claims/paths/lost-folder.ts";
import { respell } from "../../src/claims/paths/respell.ts";
import { heldByChance, isRun, meantBy, suspicionOf, type Suspicion } from "../../src/claims/paths/suspicion.ts";
import { mayNeverBeCommitted } from "../../src/claims/paths/uncommitted.ts";
import { isInRecord, isSaidToBeGone, isUnreal, mayBeAbsent } from "../../src/claims/wording.ts";
import type { Project } from "../../src/context/project.ts";
import { lazy } from "../../src/support/collections.ts";
import { defineRule, type Problem, type Severity } from "../define-rule.ts";

type Mention = FalseClaim<PathClaim>;

const SUSPICIONS: Suspicion[] = ["evident", "likely", "possible", undefined];

export default defineRule({
  id: "stale-path",
  severity: "warning",
  severityVaries:
    "It is advice if the evidence is weak, for a folder if the only evidence is that it once existed, for a bare name or a tree that is given as an example, and in a detail file outside the agents' folders and docs/agents.",
  summary: "Instructions name a file or folder that does not exist",
  explanation: `The agent goes looking for it, or creates it again. The rule reads code spans, prose, tables, shell fences,
links and folder trees. Most words with a slash are not stale paths, so a warning needs [evidence](../stale-facts.md):

- it is a file or an entry of a tree that existed while the text named it, and a later commit deleted or moved it; or
- it is the target of a Markdown link in an instruction file, of another link into a folder that exists, or a file in one
  of its skill's own folders; or
- in an instruction file, it is an entry of a tree, list or table whose other entries exist, or a file of nearly the same
  name is near, or it is a script that a command runs; or
- in an instruction file, it is a code span with an extension, below a folder that exists. That is only advice if the
  repository has more than 30 commits and none of them had the path.

Without evidence from history, a tool's state in a hidden folder is advice, and so is the file in
a command that shows how to run a single test.

A path is tried from its file's folder up to the root. Not reported: the end of a longer path that exists, the ending of
file names such as \`.test.ts\`, a path that git ignores or that lies in a submodule, one that its sentence says is
gone, and a folder that is only written to. A placeholder, an example or a file that is to be created is reported only
with evidence from history.

The terminal shows the paths below one renamed or missing folder together. Each is still a finding of its own in the
baseline and in the other formats.`,
  fix: {
    safety: "safe",
    summary: "Writes the new path in every mention, where git's history shows the file or folder renamed.",
  },
  examples: () => ({
    bad: { "CLAUDE.md": "Tax is worked out in `src/tax.ts`.\n", "src/vat.ts": "" },
    good: { "CLAUDE.md": "Tax is worked out in `src/vat.ts`.\n", "src/vat.ts": "" },
  }),
  alsoSilencedAt: "related",
  *check(project) {
    const all = falseClaimsOf(pathClaims, project);
    const verdicts = new Map(all.map(({ claim, verdict }) => [claim, verdict]));
    // A tree's entries go with the highest folder that is missing, or is elsewhere as they are. Its root may only be the
    // project's name.
    const topOf = (claim: PathClaim): PathClaim => {
      const { parent } = claim;
      const verdict = parent && verdicts.get(parent);
      const goesAlong = verdict === "false" ? parent?.withoutRoot !== "" : verdict === verdicts.get(claim);
      return parent && goesAlong ? topOf(parent) : claim;
    };
    const suspects = all.filter((mention) => isWorthAsking(project, mention));
    for (const mentions of mentionsOf(suspects, (claim) => tailOf(topOf(claim).name))) {
      const { claim } = mentions[0];
      // The past is consulted in several rounds, and the wording is the same in each.
      const reading = lazy(() => readingOf(project, mentions, (each) => topOf(each) === each));
      yield {
        ...placesOf(claim, mentions),
        subject: claim.name,
        target: claim.form === "link" ? locate(claim, project.snapshot, claim.span.file).target : undefined,
        severity: "advice",
        message: `${claim.name} does not exist`,
        help: "Correct the path, or remove what is said about it.",
        withPast: (past) => judge(project, past, reading()),
      };
    }
  },
});

/** Leaves out what is no path at all, so that it does not cause history to be read. */
function isWorthAsking(project: Project, { claim, verdict }: Mention): boolean {
  const { name, form, span } = claim;
  if (verdict === "nearly")
    return (
      (form === "tree" || (form === "code" && /^[^/]+\/.*(\/|\.\w+)$/.test(name))) && !isOutOfSight(project, claim)
    );
  const isPathLike =
    form === "link" ||
    form === "tree" ||
    (!name.startsWith("/") &&
      (form === "code" ||
        /\/$|\.\w+$|\/.*\//.test(name) ||
        locate({ ...claim, name: name.replace(/\/.*/, "") }, project.snapshot, span.file).verdict === "true"));
  return isPathLike && !isOutOfSight(project, claim);
}

/** The mentions that rely on the path, and the one that is most likely to be a mistake. */
interface Reading {
  mentions: Mention[];
  best: { mention: Mention; suspicion: Suspicion } | undefined;
}

function readingOf(project: Project, all: Mention[], isTop: (claim: PathClaim) => boolean): Reading {
  const mentions = all.filter(
    ({ claim, text }) => !isSaidToBeGone(text.document, claim.span, true) && !isInRecord(text.document, claim.span),
  );
  const [best] = mentions
    .filter(({ claim }) => isTop(claim))
    .map((mention) => {
      const { claim, text, verdict } = mention;
      // A tree shows what is there, so "legacy" in its comment is a description.
      const isDoubtful = verdict === "nearly" || (claim.form !== "tree" && isSaidToBeGone(text.document, claim.span));
      return { mention, suspicion: isDoubtful ? undefined : suspicionOf(project, mention) };
    })
    .sort((a, b) => SUSPICIONS.indexOf(a.suspicion) - SUSPICIONS.indexOf(b.suspicion));
  return { mentions, best };
}

function judge(project: Project, past: Past, { mentions, best }: Reading): Partial<Problem> | undefined {
  if (!best) return undefined;
  const { claim } = best.mention;
  const { file } = claim.span;
  const evidence = evidenceFor(pathClaims, claim, project, past);
  const { state } = evidence;
  const target = state ? locate(claim, state.snapshot, file).target : "";
  if (target && isOutOfSight(project, claim, target)) return undefined;
  const found = target ? past.newPathOf(target) : undefined;
  const moved = found && project.snapshot.entry(found) ? found : undefined;
  if (!moved && isFolderToFill(project, claim)) return undefined;
  // A namesake elsewhere excuses the path, unless the text meant the one that is gone.
  if (!moved && best.mention.verdict === "nearly" && (evidence.held !== "when-written" || !isExact(claim)))
    return undefined;
  const held = state && heldByChance(state, best.mention) ? "never" : evidence.held;
  const severity = severityOf(best.mention, best.suspicion, held, moved !== undefined, past);
  if (!severity) return undefined;

  const meant = moved ?? meantBy(project, claim);
  const edits = mentions.flatMap((mention) => {
    const old = state && moved && locate(mention.claim, state.snapshot, file).target;
    const text =
      old === target && moved ? respell(mention.claim, { file, target }, { file, target: moved }) : undefined;
    return text ? { ...mention.claim.span, text } : [];
  });
  const { at, related = [] } = placesOf(claim, mentions);
  const wasFolder = state?.snapshot.entry(target)?.kind === "folder";
  // Git forgets a folder with its last file, while the text may still rightly say what belongs there.
  const mayBeEmpty = wasFolder && claim.form !== "tree" && best.suspicion !== "evident";
  // Files that joined another folder do not show that it took this one's place.
  const wasMerged = wasFolder && moved !== undefined && state.snapshot.entry(moved) !== undefined;
  return {
    at,
    related: [...related, ...(meant ? rightPathsOf(claim, meant, project) : [])],
    severity: mayBeEmpty || isGeneralDocument(best.mention.text) ? "advice" : severity,
    message: `${claim.name} does not exist${sinceWhen(evidence, moved)}`,
    cause: target ? fateOf(target, past, project) : missingFolderOf(claim, project),
    ...(meant && { help: moved ? `Write ${edits[0]?.text ?? moved}.` : `Did you mean ${meant}?` }),
    edits,
    safety: held === "when-written" && severity === "warning" && !wasMerged ? "safe" : "unsafe",
  };
}

function severityOf(
  mention: Mention,
  suspicion: Suspicion,
  held: Evidence["held"],
  hasMoved: boolean,
  { history }: Past,
): Severity | undefined {
  const { claim, text } = mention;
  const { form, name, span } = claim;
  const { document, role } = text;
  const isNested = /[^/]\/[^/]/.test(tailOf(name));
  if (held === "when-written") {
    if (form !== "link" && (!isNested || form === "tree") && isExample(document, span)) return "advice";
    if (form === "link" || suspicion) return "warning";
    // Skills often speak of the files that any project, or any task, has.
    if (role !== "instructions" && !isNested)
      return hasMoved && form === "code" && !isUnreal(document, span) ? "advice" : undefined;
    const isVague =
      (role === "definition" && (form === "tree" || (claim.block.kind === "code" && !isRun(document, span)))) ||
      (!isNested && !(hasMoved && form === "code") && !/\.\w+$/.test(name) && isUnreal(document, span));
    return isVague || (!hasMoved && mayBeAbsent(document, span)) ? "advice" : "warning";
  }
  if (suspicion && held !== "once" && mayNeverBeCommitted(mention)) return "advice";
  if (suspicion === "evident" || (suspicion && held === "once")) return "warning";
  // What a long history never held is more often made at run time, or in another project, than mistyped.
  if (suspicion) return suspicion === "likely" && !history?.extent().isLong ? "warning" : "advice";
  if (held !== "once" || role !== "instructions" || claim.block.kind === "code" || isUnreal(document, span))
    return undefined;
  return form === "code" && !mayBeAbsent(document, span) && !isSaidToBeGone(document, span) ? "warning" : "advice";
}

/** Whether the path is written out far enough to mean one place. */
function isExact({ form, name }: PathClaim): boolean {
  return form === "tree" || /[^/]\/[^/]/.test(name);
}
