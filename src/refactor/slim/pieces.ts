// Turns the passages that leave a section into the ranges that are cut from its file.
import type { Document } from "../../syntax/document.ts";
import type { Branch } from "../../syntax/sections.ts";
import type { Piece } from "../move.ts";
import type { Passage } from "./passages.ts";

/** A heading with its own passages. */
export interface Run {
  section: Branch;
  passages: Passage[];
}

/**
 * The pieces, and the subsections that they take text from. A heading goes along if some text below it leaves, and it
 * stays if some text below it stays, so it may do both. The first run is the section's own.
 */
export function piecesOf(
  document: Document,
  runs: readonly Run[],
  leaving: ReadonlySet<Passage>,
  hasPointer: boolean,
): { pieces: Piece[]; subsections: Branch[] } {
  const included = new Set(runs.map(({ section }) => section));
  const [goes, stays] = [new Set<Branch>(), new Set<Branch>()];
  // Subsections come after their section, so going backwards they are known first.
  for (const { section, passages } of runs.toReversed()) {
    const own = passages.filter(({ kind }) => kind !== "divider");
    const { children } = section;
    if (own.some((passage) => !leaving.has(passage)) || children.some((each) => !included.has(each) || stays.has(each)))
      stays.add(section);
    if (!stays.has(section) || own.some((passage) => leaving.has(passage)) || children.some((each) => goes.has(each)))
      goes.add(section);
  }
  if (hasPointer && runs[0]) stays.add(runs[0].section);

  const pieces: Piece[] = [];
  const add = (piece: Piece): void => {
    const last = pieces.at(-1);
    if (last && !piece.headingEnd && !document.text.slice(last.end, piece.start).trim()) last.end = piece.end;
    else pieces.push(piece);
  };
  for (const run of runs.filter(({ section }) => goes.has(section))) {
    const { span } = run.section.heading;
    const { end } = document.lineAt(span.end);
    add({ start: document.lineAt(span.start).start, end, headingEnd: stays.has(run.section) ? end : undefined });
    for (const passage of run.passages) {
      // The rule that divides the section from the next one stays with its heading.
      const isLast = passage.end >= (runs[0]?.section.span.end ?? 0) && pieces[0]?.headingEnd !== undefined;
      if (passage.kind === "divider" ? !isLast : leaving.has(passage)) add({ start: passage.start, end: passage.end });
    }
  }
  return { pieces, subsections: runs.slice(1).flatMap(({ section }) => (goes.has(section) ? section : [])) };
}
