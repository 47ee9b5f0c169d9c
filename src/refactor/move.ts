// Works out, in memory, what moving sections out of a file does to it and to the new files.
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Branch } from "../syntax/sections.ts";
import { applyEdits, type Edit, type Range } from "../syntax/span.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { FileChange } from "../repo/write.ts";
import { groupBy, uniqueBy } from "../support/collections.ts";
import { relink, type HomeOf } from "./relink.ts";

export interface Move {
  section: Branch;
  /** The real path of a new file. Several sections can share one. */
  file: string;
  frontMatter?: string[];
  /** The line that takes the place of the section's text. With one, the heading stays too. */
  pointer?: string;
}

export interface MovePlan {
  /** The source comes first. */
  changes: FileChange[];
  corrections: number;
}

/** `moves` are in the order of the text, and do not overlap. */
export function planMoves(snapshot: Snapshot, document: Document, moves: readonly Move[]): MovePlan {
  const { text, lineEnd, path } = document;
  const parts = moves.map((move) => ({ ...move, ...extentOf(document, move.section, move.pointer !== undefined) }));
  const partAt = (offset: number): (typeof parts)[number] | undefined =>
    parts.find(({ start, end }) => start <= offset && offset < end);
  const homeOf: HomeOf = (offset) => partAt(offset)?.file ?? path;
  const edits = relink(snapshot, document, homeOf);
  const editsByPart = groupBy(edits, ({ start }) => partAt(start));

  const withDefinitions = (file: string, body: string): string => {
    const borrowed = borrowedDefinitions(snapshot, document, homeOf, file, body);
    return borrowed.length ? `${body.replace(/[\r\n]*$/, "")}${lineEnd}${lineEnd}${lines(borrowed)}` : body;
  };
  const lines = (texts: readonly string[]): string => texts.map((line) => line + lineEnd).join("");

  const created = [...groupBy(parts, ({ file }) => file)].map(([file, own]) => {
    const bodies = own.map((part) => lines([sliceWith(text, part, editsByPart.get(part) ?? [])]));
    const head = own[0]?.frontMatter ? [lines(own[0].frontMatter)] : [];
    return { file, before: undefined, after: withDefinitions(file, [...head, ...bodies].join(lineEnd)) };
  });
  const cuts = parts.map(({ section, pointer, start, end }, index) => {
    if (pointer === undefined) return removal(document, { start, end }, parts[index - 1]?.end ?? 0);
    const gap = /^(\r?\n[ \t]*(\r?\n|$)|$)/.test(text.slice(end, end + 200)) ? "" : lineEnd;
    return { start: document.lineAt(section.heading.span.end).end, end, text: lineEnd + lineEnd + pointer + gap };
  });
  const rest = applyEdits(text, [...cuts, ...(editsByPart.get(undefined) ?? [])]);
  // Where the last section went, so do the blank lines that led up to it.
  const isCutShort = cuts.at(-1)?.end === text.length && cuts.at(-1)?.text === "";
  const after = withDefinitions(path, isCutShort ? rest.replace(/(?<=\S[ \t]*\r?\n)\s+$/, "") : rest);
  return { changes: [{ file: path, before: text, after }, ...created], corrections: edits.length };
}

/**
 * Whole lines, without the last line end. Comments at a section's end stay, since they speak of the next one or close a
 * generated region. So does a rule that divides it from the next, if its heading stays.
 */
export function extentOf(document: Document, { heading, blocks }: Branch, keepsHeading: boolean): Range {
  const stays = ({ kind, span, container }: Block): boolean =>
    !container &&
    (kind === "html"
      ? /^<!--[^]*-->$/.test(document.slice(span))
      : keepsHeading && kind === "other" && /^[-*_]/.test(document.slice(span)));
  const last = blocks.findLastIndex((block) => !stays(block));
  const following = blocks[last + 1] ?? nextBlock(document, blocks.at(-1) ?? heading);
  // An empty list item and a repeated definition are no blocks, yet they are text.
  const limit = following ? document.lineAt(following.span.start).start : document.text.length;
  const start = document.lineAt(heading.span.start).start;
  return { start, end: document.lineAt(start + document.text.slice(start, limit).trimEnd().length).end };
}

function nextBlock(document: Document, block: Block): Block | undefined {
  return document.parsed(readSuccessors).get(block);
}

function readSuccessors(document: Document): Map<Block, Block | undefined> {
  const { blocks } = markdownOf(document);
  return new Map(blocks.map((block, index) => [block, blocks[index + 1]]));
}

/** Takes out the lines and the blank ones after them. What comes to stand side by side keeps a blank line between. */
function removal(
  { text, lineEnd, start: top }: Document,
  { start, end }: Range,
  floor: number,
): Range & { text: string } {
  const blank = /(?:[ \t]*(?:\r\n?|\n))*(?:[ \t]+$)?/y;
  blank.lastIndex = end;
  blank.test(text);
  const above = text.slice(Math.max(floor, top), start);
  const isTight = above.trim() !== "" && !/\n[ \t]*\r?\n$/.test(above.slice(-200)) && blank.lastIndex < text.length;
  return { start, end: blank.lastIndex, text: isTight ? lineEnd : "" };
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
