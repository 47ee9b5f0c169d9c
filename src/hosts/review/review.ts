// One review of a project: the prompts to send, and the findings that an answer amounts to.
import { Change } from "../../change/change.ts";
import { projectOf, type Project } from "../../context/project.ts";
import type { Config } from "../../engine/config.ts";
import { identityOf, sortedByPlace, type LintResult } from "../../engine/finding.ts";
import { Inspection } from "../../engine/inspection.ts";
import { emptyResult, loadProject } from "../../engine/lint.ts";
import { sharedSnapshot } from "../../repo/ignored.ts";
import { baseSince } from "../../repo/revisions.ts";
import { settle } from "../../repo/snapshot.ts";
import type { ClaimedFinding } from "../../review/answer.ts";
import { editOf, mayBeNew, type Edit } from "../../review/edit.ts";
import { merged, partsOf, type Piece } from "../../review/parts.ts";
import { promptOf } from "../../review/prompt.ts";
import { reviewedTexts, type ReviewedText } from "../../review/texts.ts";
import { problemOf, quoteFinder, REVIEW_RULES } from "../../review/verify.ts";
import { uniqueBy } from "../../support/collections.ts";
import { isPersonal } from "../../support/paths.ts";
import { readBaseline } from "../../syntax/baseline.ts";
import { documentAt, sourcesOf } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { configOf } from "../load-config.ts";
import { subjectOf, type RunFlags } from "../subject.ts";

export interface Review {
  /** The project without its private files. */
  project: Project;
  prefix: string;
  config: Config;
  usesBaseline: boolean;
  texts: ReviewedText[];
  /** The files whose secrets are hidden wherever they appear. Private files and old versions are among them. */
  withSecrets: Document[];
  /** Undefined without --since. */
  edit: Edit | undefined;
}

/** Throws `UsageError` for a bad configuration or baseline, so that no answer is paid for in vain. */
export async function openReview(flags: RunFlags): Promise<Review> {
  const { git, snapshot, bases: [base] = [] } = await subjectOf(flags);
  const config = await configOf(flags, snapshot);
  const shared = await sharedSnapshot(git, snapshot);
  const project = await loadProject(shared, config);
  const usesBaseline = flags.baseline !== false;
  if (usesBaseline) readBaseline(project);
  const texts = reviewedTexts(project);
  const withSecrets = [...(shared === snapshot ? project : await loadProject(snapshot, config)).documents];
  const review = { project, prefix: git?.prefix ?? "", config, usesBaseline, texts, withSecrets, edit: undefined };
  if (!git || !base || flags.since === undefined) return review;

  const commit = (await baseSince(git, flags.since)) ?? (await git.emptyTree());
  const differing = await git.records(["diff-index", "--name-only", "-z", commit, ...git.pathspec]);
  const added = shared.files().filter((path) => !base.snapshot.entry(path));
  const paths = [...differing.flatMap((path) => git.toProjectPath(path) ?? []), ...added].filter(
    (path) => !isPersonal(path) && !config.ignores(path),
  );
  return settle([base.snapshot], () => {
    const change = new Change(projectOf(sourcesOf(base.snapshot), config), project, base.renames);
    const old = texts.flatMap(({ document }) => documentAt(change.before, change.oldPathOf(document.path)) ?? []);
    return { ...review, withSecrets: [...withSecrets, ...old], edit: editOf(change, texts, paths) };
  });
}

/** One prompt for each part. With --since, a part that the change cannot concern is left out. */
export function promptsOf(review: Review): string[] {
  return concernedParts(review).map((part) => promptOf(review, part));
}

/** One prompt with all that the parts hold, and how many parts there are. */
export function wholePromptOf(review: Review): { prompt: string; parts: number } {
  const parts = concernedParts(review);
  return { prompt: promptOf(review, merged(parts)), parts: parts.length };
}

function concernedParts({ project, texts, edit }: Review): Piece[][] {
  const isConcerned = ({ of }: Piece): boolean => !edit || edit.otherFiles.size > 0 || edit.lines.has(of.document.path);
  return partsOf(project, texts).filter((part) => part.some(isConcerned));
}

/** The findings whose quotes hold, and how many were dropped because theirs do not. */
export function resultOf(review: Review, claimed: readonly ClaimedFinding[]): { result: LintResult; dropped: number } {
  const { project, config, texts, withSecrets, edit, usesBaseline } = review;
  const reviewed = new Set(texts.map(({ document }) => document.path));
  const find = quoteFinder(project, withSecrets);
  const verified = claimed.flatMap((finding) => problemOf(project, finding, find, reviewed, withSecrets) ?? []);
  // Parts share files, so several may give one finding.
  const distinct = uniqueBy(verified, ({ rule, problem: { at, subject, related = [] } }) => {
    const file = rule.alsoSilencedAt ? [at.file, related[0]?.at.file].sort().join() : at.file;
    return identityOf({ rule: rule.id, file, subject });
  });
  const current = distinct.filter(
    ({ rule, problem }) => !edit || mayBeNew(project, edit, problem, rule.id === "review-stale"),
  );

  const inspection = new Inspection(project, config, { baseline: usesBaseline });
  const all = REVIEW_RULES.flatMap((rule) =>
    inspection.run(rule, () => current.flatMap((found) => (found.rule === rule ? found.problem : []))),
  );
  // A model's judgement is never an error, whatever the configuration says.
  const findings = sortedByPlace(inspection.withFullHelp(all)).map((found) =>
    found.severity === "error" ? { ...found, severity: "warning" as const } : found,
  );
  const result = {
    ...emptyResult(project),
    checked: [...reviewed].sort(),
    findings: findings.filter(({ baseline }) => !baseline),
    baselined: findings.filter(({ baseline }) => baseline),
    ...(edit && { preexisting: distinct.length - current.length }),
  };
  return { result, dropped: claimed.length - verified.length };
}
