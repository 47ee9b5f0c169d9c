// Splits a Markdown text into a tree of pieces that can be compared and moved: headings, paragraphs, items, rows and code.
import { markdownOf } from "../../syntax/body.ts";
import type { Document } from "../../syntax/document.ts";
import type { Block, Container } from "../../syntax/markdown.ts";
import { regionsIn } from "../regions.ts";

/** A "title" is a first heading that has the text's only level 1, or names the file. A "step" is an item of a numbered list. */
type Kind = "root" | "title" | "heading" | "text" | "item" | "step" | "table" | "row" | "code";

export interface Piece {
  kind: Kind;
  file: string;
  line: number;
  /** Its whole lines as they are written, without the last line end. */
  text: string;
  /** Equal for two pieces that differ only in wrapping, list marks, bold marks or a last full stop. */
  key: string;
  /** Its sentences, or the lines of code, in the form of `key`. */
  parts: string[];
  /** What it cannot be understood without: its heading, the line that introduces it, its outer item or its table's head. */
  parent: Piece | undefined;
  children: Piece[];
  /** The piece before it in its file, and the white space between the two. */
  previous: Piece | undefined;
  gap: string;
}

export interface PieceTree {
  root: Piece;
  /** In the order of the text. They hold every line of it that is not blank. */
  pieces: Piece[];
  /** The byte order mark and the front matter, and the white space after the last piece. */
  head: string;
  tail: string;
}

interface Start {
  line: number;
  kind: Kind;
  block?: Block;
}

const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
/** A line that introduces the list, table or code below it. */
const LEAD_IN = /:\W{0,3}$|^\*\*[^*]+\*\*$/;

export function pieceTreeOf(document: Document): PieceTree {
  const base = { file: document.path, parent: undefined, previous: undefined, gap: "" };
  const root: Piece = { ...base, kind: "root", line: 0, text: "", key: "", parts: [], children: [] };
  const starts = startsIn(document);
  const pieces: Piece[] = [];
  const headings: { level: number; piece: Piece }[] = [];
  const items = new Map<Container | undefined, Piece>();
  let [leadIn, table]: (Piece | undefined)[] = [];
  const bodyStart = starts[0] ? document.line(starts[0].line).start : document.text.length;
  let end = bodyStart;

  for (const [index, { line, kind, block }] of starts.entries()) {
    const start = document.line(line).start;
    let last = (starts[index + 1]?.line ?? document.lineCount + 1) - 1;
    while (last > line && !document.slice(document.line(last)).trim()) last--;
    const text = document.text.slice(start, document.line(last).end);
    const gap = document.text.slice(end, start);
    const piece: Piece = { ...base, kind, line, text, ...wordingOf(kind, text), children: [], gap };
    end = start + text.length;

    const { container, level = 0 } = block ?? {};
    const isItem = kind === "item" || kind === "step";
    const outerItem = items.get(isItem ? container?.parent : container);
    while (kind === "heading" && (headings.at(-1)?.level ?? 0) >= level) headings.pop();
    if (kind === "heading" || (kind === "text" && !outerItem)) leadIn = undefined;
    piece.parent = (kind === "row" ? table : outerItem) ?? leadIn ?? headings.at(-1)?.piece ?? root;
    piece.parent.children.push(piece);
    piece.previous = pieces.at(-1);
    pieces.push(piece);

    if (kind === "heading") headings.push({ level, piece });
    else if (kind === "table") table = piece;
    else if (isItem) items.set(container, piece);
    else if (kind === "text" && !outerItem && LEAD_IN.test(text.trim())) leadIn = piece;
  }
  return { root, pieces, head: document.text.slice(0, bodyStart), tail: document.text.slice(end) };
}

/** The line on which each piece starts. A quote is one piece, and so is a region that a tool rewrites. */
function startsIn(document: Document): Start[] {
  const { blocks } = markdownOf(document);
  const hasTitle = blocks.filter(({ level }) => level === 1).length === 1;
  const first = blocks.find(({ kind }) => kind !== "html");
  const quotes = new Set<Container>();
  const inRegions = new Set(regionsIn(document).flatMap((region) => region.slice(1)));
  const starts = blocks.flatMap((block): Start[] => {
    if (inRegions.has(block)) return [];
    const { container, span } = block;
    const { line } = document.positionAt(span.start);
    let quote: Container | undefined;
    for (let outer = container; outer; outer = outer.parent) if (outer.kind === "quote") quote = outer;
    if (quote && quotes.has(quote)) return [];
    if (quote) {
      quotes.add(quote);
      return [{ line, kind: "text" }];
    }
    if (container?.blocks[0] === block) return [{ line, kind: container.isNumbered ? "step" : "item", block }];
    if (block.kind === "heading" && !container) {
      const isTitle = block === first && block.level === 1 && (hasTitle || /\.md\b/.test(block.text));
      return [{ line, kind: isTitle ? "title" : "heading", block }];
    }
    const lines = block.kind === "paragraph" ? document.slice(span).split(/\r\n?|\n/) : [];
    const rule = lines.findIndex((each) => TABLE_RULE.test(each));
    if (rule < 1) return [{ line, kind: block.kind === "code" ? "code" : "text", block }];
    return lines.flatMap((_, index): Start[] => {
      const kind = index > rule ? "row" : index === rule - 1 ? "table" : index ? undefined : "text";
      return kind ? [{ line: line + index, kind, block }] : [];
    });
  });
  return starts.filter(({ line }, index) => line > (starts[index - 1]?.line ?? 0));
}

export function wordingOf(kind: Kind, text: string): Pick<Piece, "key" | "parts"> {
  const lines = text.normalize().split(/\r\n?|\n/);
  if (kind === "code") {
    const code = lines.filter((line) => line.trim() && !/^\s*(```|~~~)/.test(line));
    const margin = code[0]?.search(/\S/) ?? 0;
    const parts = code.map((line) => line.slice(Math.min(margin, line.search(/\S/))).trimEnd());
    return { key: parts.join("\n"), parts };
  }
  const plain = lines
    .filter((line) => !TABLE_RULE.test(line))
    .map((line) => line.replace(/^[\s>]+/, ""))
    .join(" ")
    .replace(/^(#+|[-*+]|\d+[.)])\s/, "")
    .replace(/(`[^`]*`)|\*\*(?=[\p{L}\d`[])|(?<=[^\s/*])\*\*(?!\/)/gu, "$1")
    .replace(/\s+/g, " ")
    .replace(/ ?\| ?/g, "|")
    .trim();
  const parts = plain.split(/(?<=[.!?]) /).map((sentence) => sentence.replace(/(?<=[^\s.])\.$/, ""));
  return { key: kind === "heading" ? plain.toLowerCase() : parts.join(". "), parts };
}

/** `piece` and all that stands under it, in order. */
export function subtreeOf(piece: Piece): Piece[] {
  return [piece, ...piece.children.flatMap(subtreeOf)];
}

/** Whether the piece says something, unlike a heading or a line that only divides the text. */
export function isContent({ kind, key }: Piece): boolean {
  return kind !== "heading" && kind !== "title" && /[\p{L}\d]/u.test(key);
}

/** Joins pieces to a text. Those that were neighbours in their file keep the white space between them. */
export function joinPieces(pieces: readonly Piece[], file: string, lineEnd: string): string {
  const isListed = (piece: Piece | undefined): boolean => piece?.kind === "item" || piece?.kind === "step";
  return pieces
    .map((piece, index) => {
      const previous = pieces[index - 1];
      const isTight = piece.kind === "row" || (isListed(piece) && isListed(previous));
      const gap = !previous ? "" : previous === piece.previous ? piece.gap : lineEnd.repeat(isTight ? 1 : 2);
      return piece.file === file ? gap + piece.text : (gap + piece.text).replace(/\r\n?|\n/g, lineEnd);
    })
    .join("");
}
