// Turns a copy into the thinnest file that still brings the source to its agent.
import type { Agent } from "../../agents/common/agent.ts";
import { headerOf } from "../../agents/common/header.ts";
import type { TreeChange } from "../../repo/tree-change.ts";
import { childOf, folderOf, relativePath } from "../../support/paths.ts";
import type { Document } from "../../syntax/document.ts";
import { isContent, joinPieces, pieceTreeOf, type Piece } from "./pieces.ts";

/** What becomes of one copy. */
export interface Bridging {
  file: string;
  /** "direct": the agent reads the source by itself, so the copy keeps only its own text. "deleted": it has none. */
  kind: "import" | "link" | "direct" | "deleted";
  /** The file that holds the text for this agent alone, and how many lines that is. */
  own: { file: string; lines: number } | undefined;
  /** A title that differs from the source's, and has no file left to stand in. */
  droppedTitle: string | undefined;
  changes: TreeChange[];
}

export interface BridgeRequest {
  copy: Document;
  /** The lines on which the pieces start that stay out of the source. */
  ownLines: ReadonlySet<number>;
  /** The copy's agents that do not get the source yet. */
  lacking: readonly Agent[];
  source: string;
  folder: string;
  /** The copy with its links spelt for another file. */
  seenFrom(home: string): Document;
}

/** Returns a clause that says why not, if the agent has nowhere to keep its own text. */
export function bridge(request: BridgeRequest): Bridging | string {
  const { copy, ownLines, lacking, source, folder } = request;
  const { path: file, text: before, lineEnd } = copy;
  const own = pieceTreeOf(copy).pieces.filter(({ line }) => ownLines.has(line));
  const hasOwnText = own.some(isContent);
  const lines = own.reduce((sum, { text }) => sum + text.split("\n").length, 0);
  const ownIn = (home: string): Bridging["own"] => (hasOwnText ? { file: home, lines } : undefined);
  const droppedTitle = hasOwnText ? undefined : own.find(({ kind }) => kind === "title")?.text;

  const [agent] = lacking;
  const importLine = lacking.length === 1 ? agent?.bridge?.importOf?.(file, source) : undefined;
  if (importLine || (!agent && hasOwnText)) {
    // Gemini CLI takes no import right after a byte order mark, so the mark stays only with front matter.
    const header = before.slice(0, headerOf(copy).bodyStart).trimEnd();
    const body = [importLine, ownText(copy, ownLines)].filter(Boolean).join(lineEnd.repeat(2));
    const after = (header && header + lineEnd) + body + lineEnd;
    const kind = importLine ? "import" : "direct";
    return { file, kind, own: ownIn(file), droppedTitle: undefined, changes: [{ file, before, after }] };
  }

  const link = agent && relativePath(folderOf(file), source);
  const changes: TreeChange[] = [{ file, before, link }];
  if (!agent || !hasOwnText) return { file, kind: link ? "link" : "deleted", own: undefined, droppedTitle, changes };
  const ownFile = agent.bridge?.ownFile;
  if (!ownFile)
    return `${file} has text that is only for ${agent.title}, and that agent reads no second file which could hold it`;
  const home = childOf(folder, ownFile.path);
  const after = `${ownFile.header}${ownText(request.seenFrom(home), ownLines)}\n`.replace(/\r?\n/g, lineEnd);
  changes.push({ file: home, before: undefined, after });
  return { file, kind: "link", own: ownIn(home), droppedTitle, changes };
}

/** The pieces that stay, under the headings that they had. */
function ownText(copy: Document, ownLines: ReadonlySet<number>): string {
  const { pieces } = pieceTreeOf(copy);
  const kept = new Set<Piece | undefined>();
  for (const piece of pieces.filter(({ line }) => ownLines.has(line)))
    for (let above: Piece | undefined = piece; above; above = above.parent) kept.add(above);
  return joinPieces(
    pieces.filter((piece) => kept.has(piece)),
    copy.path,
    copy.lineEnd,
  );
}
