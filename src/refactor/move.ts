// Works out, in memory, what moving sections out of a file does to it and to the new files.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { applyEdits, type Edit, type Range } from "../syntax/span.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { FileChange } from "../repo/write.ts";
import { countLeading, groupBy, uniqueBy } from "../support/collections.ts";
import { anchorPlaces, relink, type HomeOf } from "./relink.ts";

/** Whole lines that move, without the last line end. */
export interface Piece extends Range {
  /** Set if the piece starts with a heading that also stays behind: the end of that heading's line. */
  headingEnd?: number | undefined;
}

export interface Move {
  section: Branch;
  /** The real path of a new file. Several sections can share one. */
  file: string;
  frontMatter?: string[];
  /** The line that takes the place of the section's text. With one, the heading stays too. */
  pointer?: string;
  /** The parts of the section that move, in order, starting with its heading. By default all of it moves. */
  pieces?: Piece[];
}

export interface MovePlan {
  /** The source comes first. */
  changes: FileChange[];
  /** How many links and paths were respelt. */
  corrections: number;
  /** Where each of the source's anchors is now, if that has changed. */
  anchors: Map<string, { file: string; anchor: string }>;
  /** The anchors of the headings that did not move. */
  anchorsLeft: Set<string>;
}

/** A piece, with its move. Only the first piece of a move has the pointer. */
type Part = Piece & Omit<Move, "pieces">;

const BULLET = /^ {0,3}[-*+]\s/;

/** The moves must not overlap. `otherEdits` change text that stays. */
export function planMoves(
  snapshot: Snapshot,
  document: Document,
  moves: readonly Move[],
  otherEdits: readonly Edit[] = [],
): MovePlan {
  const { text, lineEnd, path } = document;
  const parts = partsOf(document, moves);
  const partAt = (offset: number): Part | undefined => {
    const part = parts[countLeading(parts, ({ start }) => start <= offset) - 1];
    return part && offset < part.end ? part : undefined;
  };
  const homeOf: HomeOf = (offset) => partAt(offset)?.file ?? path;
  const edits = relink(snapshot, document, homeOf);
  const editsByPart = groupBy(edits, ({ start }) => partAt(start));

  const withDefinitions = (file: string, body: string): string => {
    const borrowed = borrowedDefinitions(snapshot, document, homeOf, file, body);
    return borrowed.length ? `${body.replace(/[\r\n]*$/, "")}${lineEnd}${lineEnd}${lines(borrowed)}` : body;
  };
  const lines = (texts: readonly string[]): string => texts.map((line) => line + lineEnd).join("");

  const created = [...groupBy(parts, ({ file }) => file)].map(([file, own]) => {
    const bodies = own.map((part, index) => {
      // Two items of one list stay together when an item between them is left behind.
      const isSameList = isTightItem(document, own[index - 1]) && BULLET.test(text.slice(part.start, part.start + 6));
      return (index && !isSameList ? lineEnd : "") + lines([sliceWith(text, part, editsByPart.get(part) ?? [])]);
    });
    const head = own[0]?.frontMatter ? lines([...own[0].frontMatter, ""]) : "";
    return { file, before: undefined, after: withDefinitions(file, head + bodies.join("")) };
  });
  const cuts = cutsOf(document, moves);
  const rest = applyEdits(text, [...cuts, ...(editsByPart.get(undefined) ?? []), ...otherEdits]);
  // If the last section is gone, the blank lines that led up to it go too.
  const isCutShort = cuts.at(-1)?.end === text.length && cuts.at(-1)?.text === "";
  const after = withDefinitions(path, isCutShort ? rest.replace(/(?<=\S[ \t]*\r?\n)\s+$/, "") : rest);
  const places = [...anchorPlaces(document, homeOf)];
  return {
    changes: [{ file: path, before: text, after }, ...created],
    corrections: edits.length,
    anchors: new Map(places.filter(([old, { file, anchor }]) => file !== path || anchor !== old)),
    anchorsLeft: new Set(places.flatMap(([, { file, anchor }]) => (file === path ? anchor : []))),
  };
}

/** The edits that take the moved text out of its file and put the pointers in. */
export function cutsOf(document: Document, moves: readonly Move[]): (Range & { text: string })[] {
  const { text, lineEnd } = document;
  const parts = partsOf(document, moves);
  return parts.map((part, index) => {
    const { headingEnd, end, pointer } = part;
    if (headingEnd === undefined) return removal(document, part, parts[index - 1]?.end ?? 0);
    const gap = /^(\r?\n[ \t]*(\r?\n|$)|$)/.test(text.slice(end, end + 200)) ? "" : lineEnd;
    return { start: headingEnd, end, text: (pointer === undefined ? "" : lineEnd + lineEnd + pointer) + gap };
  });
}

function partsOf(document: Document, moves: readonly Move[]): Part[] {
  return moves
    .flatMap(({ pieces, pointer, ...move }) =>
      (pieces ?? [wholeOf(document, move.section, pointer !== undefined)]).map((piece, index): Part => ({
        ...move,
        ...piece,
        ...(index || pointer === undefined ? {} : { pointer }),
      })),
    )
    .sort((a, b) => a.start - b.start);
}

/**
 * A whole section as one piece. Comments at its end stay, since they speak of the next section or close a generated
 * region. So does a horizontal rule at its end, if the heading stays.
 */
function wholeOf(document: Document, { heading, blocks }: Branch, keepsHeading: boolean): Piece {
  const stays = ({ kind, span, container }: Block): boolean =>
    !container &&
    (kind === "html"
      ? /^<!--[^]*-->$/.test(document.slice(span))
      : keepsHeading && kind === "other" && /^[-*_]/.test(document.slice(span)));
  return {
    start: document.lineAt(heading.span.start).start,
    end: endOfLines(document, blocks.findLast((block) => !stays(block)) ?? heading),
    headingEnd: keepsHeading ? document.lineAt(heading.span.end).end : undefined,
  };
}

/** The end of the last line with text before the next block. That takes in an empty list item, which is no block. */
export function endOfLines(document: Document, block: Block): number {
  const following = document.parsed(readSuccessors).get(block);
  const limit = following ? document.lineAt(following.span.start).start : document.text.length;
  const { start } = block.span;
  return document.lineAt(start + document.text.slice(start, limit).trimEnd().length).end;
}

/** Whether the next line after a piece is a list item, with no blank line between. */
function isTightItem({ text }: Document, piece: Range | undefined): boolean {
  return piece !== undefined && BULLET.test(text.slice(piece.end, piece.end + 8).replace(/^\r?\n/, ""));
}

function readSuccessors(document: Document): Map<Block, Block | undefined> {
  const { blocks } = markdownOf(document);
  return new Map(blocks.map((block, index) => [block, blocks[index + 1]]));
}

/** Takes out a range and the blank lines after it. Texts that come to stand side by side get a blank line, unless they are items of one list. */
function removal(document: Document, { start, end }: Range, floor: number): Range & { text: string } {
  const { text, lineEnd, start: top } = document;
  const blank = /(?:[ \t]*(?:\r\n?|\n))*(?:[ \t]+$)?/y;
  blank.lastIndex = end;
  blank.test(text);
  const above = text.slice(Math.max(floor, top), start);
  const isTight = above.trim() !== "" && !/\n[ \t]*\r?\n$/.test(above.slice(-200)) && blank.lastIndex < text.length;
  return {
    start,
    end: blank.lastIndex,
    text:
      isTight && !(BULLET.test(text.slice(start, start + 6)) && isTightItem(document, { start, end })) ? lineEnd : "",
  };
}

function sliceWith(text: string, { start, end }: Range, edits: readonly Edit[]): string {
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyEdits(text.slice(start, end), shifted);
}

/** The definitions of reference links that `body` uses and that end up in another file, each as `file` must spell it. */
function borrowedDefinitions(
  snapshot: Snapshot,
  document: Document,
  homeOf: HomeOf,
  file: string,
  body: string,
): string[] {
  const labelOf = ({ span }: Block): string | undefined =>
    /^\[[^\]]+\](?=:)/.exec(document.slice(span))?.[0].toLowerCase();
  const used = new Set(body.toLowerCase().match(/\[[^[\]]+\](?![(:])/g));
  const definitions = markdownOf(document).blocks.filter(
    (block) => block.kind === "other" && used.has(labelOf(block) ?? ""),
  );
  const borrowed = uniqueBy(definitions, labelOf)
    .map(({ span }) => span)
    .filter(({ start }) => homeOf(start) !== file);
  if (!borrowed.length) return [];
  const spanAt = (offset: number): Range | undefined =>
    borrowed.find(({ start, end }) => start <= offset && offset < end);
  const edits = relink(snapshot, document, (offset) => (spanAt(offset) ? file : homeOf(offset)));
  const bySpan = groupBy(edits, ({ start }) => spanAt(start));
  return borrowed.map((span) => sliceWith(document.text, span, bySpan.get(span) ?? []));
}
