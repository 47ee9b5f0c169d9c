// Splits the texts of a large project into parts that each fit in one prompt.
import { isInstructions } from "../agents/common/loads.ts";
import type { Project } from "../context/project.ts";
import { groupBy } from "../support/collections.ts";
import { chainTo } from "../support/paths.ts";
import type { ReviewedText } from "./texts.ts";

/**
 * A part has up to this many tokens of new texts, and as many again of texts that it repeats because they load with the new
 * ones.
 */
const HALF_PART_TOKENS = 25_000;
/** A file is cut into pieces of at most this many characters. */
const PIECE = /[^]{1,40000}(?:\n|$)|[^]{1,40000}/g;

/** A whole text, or a stretch of a long one. */
export interface Piece {
  of: ReviewedText;
  text: string;
  /** Its place among all the pieces. */
  index: number;
}

/** Each text is in some part, with as many as fit of those that are sure to be in context with it. */
export function partsOf({ tokensOf }: Project, texts: readonly ReviewedText[]): Piece[][] {
  const pieces = texts
    .flatMap((of) => (of.text.match(PIECE) ?? []).map((text) => ({ of, text })))
    .map((piece, index) => ({ ...piece, index }));
  const sizes = new Map(pieces.map((piece) => [piece, tokensOf(piece.text)]));
  const sizeOf = (some: readonly Piece[]): number => some.reduce((sum, piece) => sum + (sizes.get(piece) ?? 0), 0);
  if (sizeOf(pieces) <= 2 * HALF_PART_TOKENS) return pieces.length ? [pieces] : [];

  const byFile = groupBy(pieces, ({ of }) => of.document.path);
  const alwaysIn = groupBy(
    pieces.filter(({ of: { load } }) => isInstructions(load) && load.when === "always"),
    ({ of }) => of.load.folder,
  );
  const companionsOf = ({ of: { load } }: Piece): Piece[] => [
    ...chainTo(load.folder).flatMap((folder) => alwaysIn.get(folder) ?? []),
    ...((load.parent && byFile.get(load.parent.document.path)) ?? []),
  ];

  const runs: Piece[][] = [];
  let room = 0;
  for (const piece of pieces) {
    if (sizeOf([piece]) > room) {
      runs.push([]);
      room = runs.length > 1 ? HALF_PART_TOKENS : 2 * HALF_PART_TOKENS;
    }
    runs.at(-1)?.push(piece);
    room -= sizeOf([piece]);
  }
  return runs.map((run) => {
    const own = new Set(run);
    const companions = [...new Set(run.flatMap(companionsOf))].filter((piece) => !own.has(piece));
    return merged([fitting(companions, (piece) => sizeOf([piece]), 2 * HALF_PART_TOKENS - sizeOf(run)), run]);
  });
}

/** The pieces of these parts, each once and in order. */
export function merged(parts: readonly Piece[][]): Piece[] {
  return [...new Set(parts.flat())].sort((a, b) => a.index - b.index);
}

/** The items that fit in `room`, in order. One that is too large is passed over. */
export function fitting<Item>(items: readonly Item[], sizeOf: (item: Item) => number, room: number): Item[] {
  return items.filter((item) => {
    const size = room > 0 ? sizeOf(item) : Infinity;
    if (size > room) return false;
    room -= size;
    return true;
  });
}
