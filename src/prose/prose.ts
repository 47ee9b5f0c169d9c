// Cuts Markdown into sentences, each with the text that introduces it. Quotations and comments are left out.
import type { Document } from "../syntax/document.ts";
import type { Block, Container } from "../syntax/markdown.ts";
import { limitedCounter, LIMITS } from "../support/limits.ts";
import { commandLines, tableCells, type Piece } from "./prose-blocks.ts";

export interface Sentence extends Piece {
  /** The document's title, if it has just one. */
  title: string;
  /** From the outside in: the headings above it, the line that introduces its list, and its parent bullets. */
  introductions: readonly string[];
}

/** Longer sentences are skipped. No real instruction is that long, and the limit keeps the patterns quick. */
const LONGEST_SENTENCE = 600;

const INERT = /<!--[^]*?(?:-->|$)|~~[^~\n]{1,600}~~|^[ \t]*(?:\|.*|<\/[\w-]+>[ \t]*$)|(?<=\])\([^)\s]{0,300}\)/gm;
const PROTECTED = /`[^`]{1,600}`|"[^"\n]{1,600}"|“[^”]{1,600}”|«[^»]{1,600}»|\b(?:e\.g|i\.e|p\. ?ej|vs|etc)\./g;
/** A full stop, or a line end before a label, a mark or a capital that does not continue the sentence. */
const BOUNDARY =
  /[.!?][*_]{0,3}(?=\s)|\n(?=[ \t]*(?:\*\*[^*\n]{1,60}(?::\*\*|\*\*:)|[✅❌✔✓✗✘⛔]|🚫|(?:Always|Never|Do|Don't|Use|Siempre|Nunca|No|Us[aá])\b))/g;

/** Throws `LimitError` if there are too many. */
export function sentencesOf(document: Document, blocks: readonly Block[]): Sentence[] {
  const titles = blocks.filter(({ level }) => level === 1);
  const title = titles.length === 1 ? titles[0] : undefined;
  const titleText = title?.text.slice(0, LONGEST_SENTENCE) ?? "";
  const sentences: Sentence[] = [];
  const countSentences = limitedCounter("sentences");
  let headings: Block[] = [];
  let lead: string[] = [];

  for (const [index, block] of blocks.entries()) {
    if (block.kind === "heading" && block !== title)
      headings = [...headings.filter(({ level }) => level < block.level), block];
    const parents = parentBullets(block.container, block);
    const pieces = parents ? piecesOf(document, block) : [];
    countSentences(pieces.length);
    const isIntroduced = block.container !== undefined || block.kind === "code" || block.text.startsWith("|");
    const introductions = headings
      .map(({ text }) => text.slice(0, LONGEST_SENTENCE))
      .concat(isIntroduced ? lead : [], parents ?? []);
    const isAlone =
      pieces.length === 1 && !(block.container && blocks[index + 1]?.container?.parent === block.container);
    // Every field is set, because V8 is quicker on objects that all have the same fields.
    for (const { span, text, form, previous, row, isOneOfValues, caption } of pieces)
      sentences.push({
        span,
        text,
        form,
        previous,
        row,
        isOneOfValues,
        caption,
        isAlone,
        title: titleText,
        introductions,
      });
    if (!block.container) lead = block.kind === "paragraph" ? introductionIn(block.text) : [];
  }
  return sentences;
}

function piecesOf(document: Document, block: Block): Piece[] {
  if (block.kind === "code") return commandLines(document, block);
  if (block.kind !== "paragraph") return [];
  const pieces = splitParagraph(document, block);
  return block.text.includes("|") ? pieces.concat(tableCells(document, block)) : pieces;
}

/** The last sentence of a paragraph, if it ends with a colon or is all bold. */
function introductionIn(paragraph: string): string[] {
  const line = paragraph
    .slice(paragraph.lastIndexOf("\n") + 1)
    .trim()
    .slice(-LONGEST_SENTENCE);
  return /:[*_]*$|^\W*\*\*[^*]+\*\*$/.test(line) ? line.split(/(?<=[a-z]{2}\.) /).slice(-1) : [];
}

/** The text of the list items that `block` is nested in, outermost first. Undefined inside a quotation. */
function parentBullets(container: Container | undefined, block: Block): string[] | undefined {
  const texts: string[] = [];
  for (let current = container; current; current = current.parent) {
    if (current.kind === "quote") return undefined;
    if (current.blocks[0] !== block) texts.unshift(current.blocks[0]?.text.slice(0, LONGEST_SENTENCE) ?? "");
  }
  return texts;
}

function splitParagraph(document: Document, block: Block): Piece[] {
  const { span } = block;
  const source = document.slice(span).replace(INERT, (inert) => " ".repeat(inert.length));
  const pieces: Piece[] = [];
  let start = 0;
  for (const end of sentenceEnds(source)) {
    const text = source.slice(start, end).trim();
    const offset = span.start + source.indexOf(text, start);
    start = end;
    if (!text || text.length > LONGEST_SENTENCE) continue;
    const form = !pieces.length && block.container?.blocks[0] === block ? "item" : "prose";
    pieces.push({ span: document.span(offset, offset + text.length), text, form, previous: pieces.at(-1)?.text });
  }
  return pieces;
}

function sentenceEnds(source: string): number[] {
  // Most list items are one sentence on one line.
  if (!/\n|[.!?][*_]{0,3}\s/.test(source)) return [source.length];
  const masked = source.replace(PROTECTED, (text) => "x".repeat(text.length));
  const ends: number[] = [];
  // One more than the limit is enough for the file to be refused.
  BOUNDARY.lastIndex = 0;
  while (ends.length <= LIMITS.itemsPerFile && BOUNDARY.test(masked)) ends.push(BOUNDARY.lastIndex);
  return [...ends, source.length];
}
