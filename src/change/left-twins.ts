// Finds the lines that a change edits in one copy of a text and leaves as they were in another.
import { areForOnePart } from "../claims/texts.ts";
import { cached, groupBy } from "../support/collections.ts";
import { ownerOf, stemOf } from "../agents/paths.ts";
import type { Project } from "../context/project.ts";
import { folderOf, nameOf } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import type { Change } from "./change.ts";
import { mayHoldOneOf, textsOf, type HalfMadeEdit } from "./edited-texts.ts";
import { linesOf, wordsIn, type Line, type LineEdit } from "./line-edits.ts";

/** In letters and digits. Two files have a shorter line in common by chance, unless they are copies. */
const SHORTEST_TWIN = 30;
/** Two files are copies if they share this much of the longer one's lines. */
const COPIED_SHARE = 0.6;
const MOST_REPLACED_WORDS = 3;
/** Rewrapping a paragraph moves a word by at most this many characters. */
const LONGEST_WRAP = 500;

/** Returns one result for each edited file. `isReported` tells the lines that are reported for a value in them. */
export function leftTwins(
  change: Change,
  edits: readonly LineEdit[],
  isReported: (line: Span) => boolean,
): HalfMadeEdit[] {
  const { graph, open } = change.after;
  const byOldLine = new Map(
    edits.filter((edit) => changesWords(edit) && !isRewrapped(change, edit)).map((edit) => [edit.before.key, edit]),
  );
  const verdicts = new Map<string, boolean>();

  const areInCopies = ({ before, after }: LineEdit, { file }: Span): boolean =>
    cached(verdicts, `${after.span.file}\0${file}`, () => areCopies(change.before.open(before.span.file), open(file)));
  const areTwins = (edit: LineEdit, twin: Span): boolean => {
    const [{ before, after }, { file }] = [edit, twin];
    const edited = after.span.file;
    if (file === edited || !areForOnePart(file, edited)) return false;
    // Two skills or commands of different names are variants of each other, and are meant to differ.
    const areInstructions = graph.fileAt(file) && graph.fileAt(edited);
    if (!areInstructions && titleOf(file) !== titleOf(edited)) return false;
    if (ownerOf(file) === ownerOf(edited) && wordingOf(before).length >= SHORTEST_TWIN && altersPoint(before, after))
      return true;
    return areInCopies(edit, twin);
  };
  const twins = textsOf(change.after)
    .filter(mayHoldOneOf([...byOldLine.values()].map(({ before }) => longestWordOf(before))))
    .flatMap(linesOf)
    .flatMap((line) => {
      const edit = byOldLine.get(line.key);
      return edit && !isReported(line.span) && areTwins(edit, line.span)
        ? { edit, made: withoutBullet(edit.after), span: withoutBullet(line).span }
        : [];
    });
  return Array.from(groupBy(twins, ({ made }) => made.span.file).values(), (all) => {
    // Files that only share a line need not stay alike, and a copy that lacks an addition is still true.
    const sure = all.find(({ edit, span }) => altersPoint(edit.before, edit.after) && areInCopies(edit, span));
    const first = (sure ?? all[0]) as (typeof all)[number];
    return {
      made: first.made.span,
      left: [first, ...all.filter((twin) => twin !== first)].map(({ made, span }) => ({ ...span, text: made.text })),
      isDoubtful: !sure,
    };
  });
}

function withoutBullet(line: Line): Line {
  const text = line.text.replace(/^([-*+]|\d+[.)]) +/, "");
  return { ...line, text, span: { ...line.span, start: line.span.end - text.length } };
}

function longestWordOf({ text }: Line): string {
  return text.split(/\W+/).reduce((longest, word) => (word.length > longest.length ? word : longest));
}

/** False for an edit of markup, punctuation or an item's number. */
function changesWords({ before, after }: LineEdit): boolean {
  return /\p{L} +\S/u.test(before.text) && wordingOf(before) !== wordingOf(after);
}

/** Whether words only went from one line of a paragraph to the next. */
function isRewrapped(change: Change, { before, after }: LineEdit): boolean {
  const around = ({ open }: Project, { span: { file, start, end } }: Line): string =>
    wordingOf({ key: open(file).text.slice(Math.max(start - LONGEST_WRAP, 0), end + LONGEST_WRAP) });
  return (
    around(change.after, after).includes(wordingOf(before)) && around(change.before, before).includes(wordingOf(after))
  );
}

/** Whether a few words were put in place of others. Adding to a line, shortening it or writing it anew leaves its twin true. */
function altersPoint(before: Line, after: Line): boolean {
  const [old, now] = [wordsIn(before), wordsIn(after)];
  const [gone, added] = [[...old].filter((word) => !now.has(word)), [...now].filter((word) => !old.has(word))];
  // A word that is only shortened or put in another form still says the same.
  const isNew = (word: string): boolean => !gone.some((other) => other.slice(0, 3) === word.slice(0, 3));
  return gone.length > 0 && gone.length <= MOST_REPLACED_WORDS && added.length >= gone.length - 1 && added.some(isNew);
}

function wordingOf({ key }: Pick<Line, "key">): string {
  return key.replace(/^\d+[.)]|[^\p{L}\d]+/gu, "").toLowerCase();
}

/** The name of a skill, subagent or command, which its copies for other agents share. */
function titleOf(file: string): string {
  return nameOf(file) === "SKILL.md" ? nameOf(folderOf(file)) : stemOf(file);
}

function areCopies(a: Document, b: Document): boolean {
  const [ofA, ofB] = [a.parsed(keysOf), b.parsed(keysOf)];
  const [shorter, longer] = ofA.size < ofB.size ? [ofA, ofB] : [ofB, ofA];
  return [...shorter].filter((key) => longer.has(key)).length >= Math.max(longer.size * COPIED_SHARE, 3);
}

function keysOf(document: Document): Set<string> {
  return new Set(linesOf(document).map(({ key }) => key));
}
