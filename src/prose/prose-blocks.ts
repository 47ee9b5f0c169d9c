// Tables and shell fences, as sentences.
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Span } from "../syntax/span.ts";

export interface Piece {
  span: Span;
  text: string;
  /** "item" is the first sentence of a list item, and "command" a line of a shell fence. */
  form: "prose" | "item" | "cell" | "command";
  /** The sentence before it in its paragraph. */
  previous?: string | undefined;
  /** True if it is the whole paragraph, and has no nested list below it. */
  isAlone?: boolean;
  /** The offset of a cell's row. */
  row?: number | undefined;
  /** True for a cell with a number, if another cell in its row has one too. */
  isOneOfValues?: boolean | undefined;
  /** A table's column heading, or the comment above a command. */
  caption?: string | undefined;
}

const SHELL_FENCE = /^(?:`{3,}|~{3,})[ \t]*(?:sh|bash|zsh|fish|shell|console|terminal|powershell)?[ \t]*\r?\n/i;
const CELL = /(?:`[^`|]*`|\\\||[^|])+/g;

/**
 * The cells of a table as sentences. A cell is read as "first cell: this cell", under its column's heading. The first
 * cell of a row is read alone.
 */
export function tableCells(document: Document, { span }: Block): Piece[] {
  const source = document.slice(span);
  if (!/^[ \t]*\|[ :|-]+\r?$/m.test(source)) return [];
  const [header, , ...rows] = Array.from(source.matchAll(/^[ \t]*\|.{1,1000}$/gm), ({ 0: line, index: lineStart }) =>
    [...line.matchAll(CELL)]
      .filter(({ index }) => index > line.indexOf("|"))
      .map(({ 0: cell, index }) => ({
        text: cell.trim(),
        start: span.start + lineStart + index + cell.indexOf(cell.trim()),
      })),
  );
  return rows.flatMap((cells) =>
    cells.flatMap(({ text, start }, column): Piece[] => {
      const [first] = cells;
      const isRefused =
        !column &&
        cells.length === 2 &&
        /permit|allow|\?/i.test(header?.[1]?.text ?? "") &&
        /^\W*(no|never|nunca|❌)\W*$/i.test(cells[1]?.text ?? "");
      const piece = {
        span: document.span(start, start + text.length),
        form: "cell",
        isOneOfValues: isNumeric(text) && cells.slice(1).filter((cell) => isNumeric(cell.text)).length > 1,
        caption: isRefused ? "❌" : header?.[column]?.text,
      } as const;
      return text && first ? [{ ...piece, text, row: first.start, previous: column ? first.text : undefined }] : [];
    }),
  );
}

function isNumeric(cell: string): boolean {
  return /^\W*\d/.test(cell);
}

export function commandLines(document: Document, { span }: Block): Piece[] {
  const source = document.slice(span);
  if (!SHELL_FENCE.test(source)) return [];
  // A fence that lists folders is a tree, in which a name on its own is no program.
  const isTree = /^[ \t]*[\w./<>-]{1,200}\/(?:\s|$)/m.test(source);
  let comment: string | undefined;
  return document
    .limitedMatches(/^[ \t]*(?:\$[ \t]+)?(.{1,300})$/gm, "lines in one code block", source)
    .slice(1)
    .flatMap(({ 0: line, 1: content = "", index }): Piece[] => {
      const [text = "", remark] = content.split(/(?:^|\s+)#\s*/);
      if (!text) comment = remark;
      if (!/^[a-z./][\w./-]*(?:\s.*)?$/.test(text.trim())) return [];
      if (isTree && /^\S+(?:\/\s.*)?$/.test(text.trim())) return [];
      const start = span.start + index + line.length - content.length;
      return [
        {
          span: document.span(start, start + text.length),
          text,
          form: "command",
          caption: [comment, remark].filter(Boolean).join(", "),
        },
      ];
    });
}
