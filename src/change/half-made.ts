// Finds the places that still have a value, or a whole line, which a change has replaced elsewhere.
import { isPersonal } from "../support/paths.ts";
import type { Span } from "../syntax/span.ts";
import type { Change } from "./change.ts";
import { textsOf, type HalfMadeEdit } from "./edited-texts.ts";
import { leftTwins } from "./left-twins.ts";
import { leftValues } from "./left-values.ts";
import { lineChanges } from "./line-edits.ts";

export function halfMadeEdits(change: Change): HalfMadeEdit[] {
  const { before, after } = change;
  const changes = textsOf(after).flatMap((document) => {
    const oldPath = change.oldPathOf(document.path);
    const old = before.snapshot.entry(oldPath)?.kind === "file" ? before.open(oldPath) : undefined;
    // What one person changes for themselves is not meant for the team's files.
    return old?.text === document.text || isPersonal(document.path) ? [] : lineChanges(old, document);
  });
  const edits = changes.flatMap((each) => each.edits);
  if (!edits.length) return [];

  const moved = new Set(changes.flatMap(({ removed }) => removed.map(({ key }) => key)));
  const edited = new Set(edits.map((edit) => edit.after));
  const written = changes.flatMap(({ added }) => added).filter((line) => !moved.has(line.key) && !edited.has(line));
  const ofValues = leftValues(change, edits, new Set(written));

  const lineOf = ({ file, start }: Span): string => `${after.open(file).lineAt(start).start} ${file}`;
  const reported = new Set(ofValues.flatMap(({ left }) => left.map(lineOf)));
  return [...ofValues, ...leftTwins(change, edits, (span) => reported.has(lineOf(span)))];
}
