// Tells which findings of a state an earlier state had too. They are matched by rule and subject, never by line number.
import type { Change } from "../change/change.ts";
import { groupBy } from "../support/collections.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { identityOf, WEIGHTS, type Finding } from "./finding.ts";

/** The most old findings that are tried for one new finding. The limit keeps the time linear. */
const MOST_TRIES = 50;

/** The findings of each state that have no partner in the other yet. */
export interface Unmatched {
  before: Finding[];
  after: Finding[];
}

/** Removes the findings that are identical in both states. History would revise both alike, so it need not be read for them. */
export function withoutIdentical(findings: Unmatched, { renames }: Pick<Change, "renames">): Unmatched {
  return withoutPairs(findings, renames, (finding) =>
    [identityOf(finding), finding.sourceLine, finding.message, finding.help].join("\0"),
  );
}

/** The findings after the change that are new or worse. Each old finding excuses one. */
export function introduced(findings: Unmatched, change: Change): Finding[] {
  const { renames } = change;
  // Of several alike in one file, those on an unchanged line are the old ones.
  let rest = withoutPairs(findings, renames, (finding) => `${identityOf(finding)}\0${finding.sourceLine}`);
  rest = withoutPairs(rest, renames, identityOf);
  const inAnyFile = ({ rule, subject }: Finding): string => `${rule}\0${subject}`;
  rest = withoutPairs(rest, renames, inAnyFile, (old, finding) => hasMoved(old, finding, change));
  const byTarget = ({ rule, target }: Finding): string => `${rule}\0${target}`;
  return withoutPairs(rest, renames, byTarget, (_, { target }) => target !== undefined).after;
}

/**
 * A rule that compares lines with each other reports only some of the pairs, and their order decides which. So a finding
 * is not new if all of its lines were in their files before, and that rule had reported one of them.
 */
export function withoutRegrouped({ before, after }: Unmatched, change: Change): Finding[] {
  const placesOf = (finding: Finding, { open }: Sources): { file: string; text: string }[] =>
    finding.isAboutText && finding.related.length
      ? [finding, ...finding.related].map(({ file, line }) => ({
          file,
          text: open(file).slice(open(file).line(line)).trim(),
        }))
      : [];
  const rules = new Set(after.map(({ rule }) => rule));
  const reported = new Set(
    before
      .filter(({ rule }) => rules.has(rule))
      .flatMap((old) => placesOf(old, change.before).map(({ file, text }) => [old.rule, file, text].join("\0"))),
  );
  return after.filter((finding) => {
    const places = placesOf(finding, change.after).map(({ file, text }) => ({ file: change.oldPathOf(file), text }));
    const wasReported = places.some(({ file, text }) => reported.has([finding.rule, file, text].join("\0")));
    const copiesIn = (state: Sources, file: string, text: string): number => linesAt(state, file).get(text) ?? 0;
    const isOld = ({ file, text }: (typeof places)[number]): boolean =>
      copiesIn(change.before, file, text) >= Math.max(copiesIn(change.after, change.newPathOf(file) ?? file, text), 1);
    return finding.amount > 0 || !wasReported || !places.every(isOld);
  });
}

function withoutPairs(
  { before, after }: Unmatched,
  renames: Change["renames"],
  keyOf: (finding: Finding) => string,
  fits: (old: Finding, finding: Finding) => boolean = () => true,
): Unmatched {
  // Taken from the end of each list, which costs nothing however long it is.
  const groups = groupBy(before.toReversed(), (old) => keyOf({ ...old, file: renames.get(old.file) ?? old.file }));
  const unmatched = after.filter((finding) => {
    const group = groups.get(keyOf(finding)) ?? [];
    const tried = group.slice(-MOST_TRIES);
    const index = tried.findLastIndex(
      (old) => old.amount >= finding.amount && WEIGHTS[old.severity] >= WEIGHTS[finding.severity] && fits(old, finding),
    );
    if (index >= 0) group.splice(index - tried.length, 1);
    return index < 0;
  });
  return { before: [...groups.values()].flat().reverse(), after: unmatched };
}

/** Whether a finding that is gone from one file is the one that has appeared in another. */
function hasMoved(old: Finding, finding: Finding, { before, after }: Change): boolean {
  // A finding about two places stands at the later one, and an edit can change which that is.
  if (old.related.some(({ file }) => file === finding.file) && finding.related.some(({ file }) => file === old.file))
    return true;
  if (old.isAboutText && finding.isAboutText) return old.sourceLine?.trim() === finding.sourceLine?.trim();

  // Any other finding moves only with the bulk of its file's text.
  const [had, kept, arrived] = [linesAt(before, old.file), linesAt(after, old.file), linesAt(after, finding.file)];
  const moved = [...had.keys()].filter((line) => !kept.has(line) && arrived.has(line));
  return moved.length * 2 > arrived.size;
}

/** How often each line with a word in it stands in a file. */
function linesAt({ snapshot, open }: Sources, file: string): ReadonlyMap<string, number> {
  return snapshot.entry(file)?.kind === "file" ? open(file).parsed(countLines) : new Map();
}

function countLines({ text }: Document): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split(/[\r\n]+/).map((each) => each.trim()))
    if (/[\p{L}\d]/u.test(line)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}
