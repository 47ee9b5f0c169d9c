// The entries of a folder tree in a code block, drawn with lines or only indented.
import type { Document } from "../../syntax/document.ts";
import type { Block } from "../../syntax/markdown.ts";
import { joinPath } from "../../support/paths.ts";
import type { PathClaim } from "./path-claim.ts";

/** The drawing before an entry, its name, and the rest of its line: `│   ├── tax.ts  # rates`. */
const LINE = /^((?:[\s│|├└┣┗┃╰─━┬>]|[`+\\]?--+|[-*] |\p{Extended_Pictographic}\uFE0F?){0,200})(\S{1,200})(.*)$/gmu;
const DRAWN = /[├└┣┗╰]|[|`+\\]--/;
const NAME = /^[\p{L}\p{M}\d_./+()[\]@$-]+$/u;
/** After a name comes a comment, and not more of a sentence. */
const COMMENT = /^(\s*$|\s\s|\s[#←<→—–(/:-])/;
/** The right wall of a box in a diagram. */
const WALL = /\s[│┃]\s*$/;

interface Row {
  column: number;
  name: string;
  start: number;
  isDrawn: boolean;
  isEntry: boolean;
}

/** Empty if the block is no tree. */
export function findTreeEntries(document: Document, block: Block): PathClaim[] {
  const source = document.slice(block.span);
  if (!DRAWN.test(source) && !/\/(\s.*)?\r?\n\s/.test(source)) return [];
  const rows = rowsOf(document, block, source);
  const entries: PathClaim[] = [];
  const open: { row: Row; claim: PathClaim | undefined }[] = [];
  const margin = rows.reduce((least, { column }) => Math.min(least, column), Infinity);
  const tops = rows.filter(({ column }) => column === margin);

  for (const [index, row] of rows.entries()) {
    while ((open.at(-1)?.row.column ?? -1) >= row.column) open.pop();
    const { row: above, claim: parent } = open.at(-1) ?? {};
    const hasChildren = (rows[index + 1]?.column ?? 0) > row.column;
    const isBelowRoot = !above || (open.length === 1 && (tops.length === 1 ? !parent : /^\.?\/?$/.test(above.name)));
    const isPlaced = above
      ? row.isDrawn || above.name.endsWith("/")
      : row.isDrawn || hasChildren || row.name.endsWith("/");
    const isPath = row.isEntry && (hasChildren || /\/|\.[a-z]|file$/.test(row.name));
    let claim: PathClaim | undefined;
    if (isPath && isPlaced && (parent ?? isBelowRoot)) {
      const isRoot = !above && tops.length === 1;
      // Some trees repeat the folder in each of its entries.
      const repeated = above && row.name.startsWith(above.name) && above.name.endsWith("/") ? above.name : "";
      const own = row.name.slice(repeated.length) || row.name;
      const below = (folder: string): string =>
        joinPath(folder, own.replace(/^\/+/, "")) + (row.name.endsWith("/") ? "/" : "");
      claim = {
        form: "tree",
        name: below(parent?.name ?? ""),
        span: document.span(row.start, row.start + row.name.length),
        block,
        parent,
        withoutRoot: isRoot ? "" : parent?.withoutRoot === undefined ? undefined : below(parent.withoutRoot),
      };
      entries.push(claim);
    }
    open.push({ row, claim });
  }
  return entries.length > 1 ? entries : [];
}

function rowsOf(document: Document, block: Block, source: string): Row[] {
  // Each line is matched alone, since the white space of the drawing must not run over a line end.
  return document.limitedMatches(/^.{1,500}$/gm, "lines in one code block", source).flatMap(({ 0: line, index }) => {
    const [, drawing = "", name = "", rest = ""] = [...line.matchAll(LINE)][0] ?? [];
    if (!/[\p{L}\d./<{*]/u.test(name) || /^(```|~~~|#|\/\/)/.test(name)) return [];
    // A block starts at its first visible character, so the first line of an indented one has lost its indentation.
    const indent = index ? 0 : document.positionAt(block.span.start).column - 1;
    return {
      column: indent + drawing.replace(/\p{Extended_Pictographic}\uFE0F?\s*/gu, "").length,
      name,
      start: block.span.start + index + drawing.length,
      isDrawn: DRAWN.test(drawing),
      isEntry:
        NAME.test(name) &&
        /\p{L}/u.test(name) &&
        !name.includes("...") &&
        (DRAWN.test(drawing) || !WALL.test(rest)) &&
        !name.startsWith("(") === !name.includes(")") &&
        (COMMENT.test(rest) || /\/$|\.\w+$/.test(name)),
    };
  });
}
