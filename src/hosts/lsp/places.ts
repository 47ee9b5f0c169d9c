// Converts between our positions and the protocol's. Both count UTF-16 code units, but the protocol counts from 0.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Position, Range } from "vscode-languageserver/node";
import type { Document } from "../../syntax/document.ts";
import type { Range as Offsets } from "../../syntax/span.ts";
import type { View } from "./workspace.ts";

export function positionOf(line: number, column: number): Position {
  return { line: line - 1, character: column - 1 };
}

export function rangeOf(document: Document, { start, end }: Offsets): Range {
  const [from, to] = [document.positionAt(start), document.positionAt(end)];
  return { start: positionOf(from.line, from.column), end: positionOf(to.line, to.column) };
}

export function offsetOf(document: Document, { line, character }: Position): number {
  const { start, end } = document.line(line + 1);
  return Math.min(start + character, end);
}

/** The URIs under which the editor has a file open, or the file's own URI if it is not open. */
export function urisOf({ project, buffers }: View, file: string): [string, ...string[]] {
  const [first = pathToFileURL(join(project.snapshot.root, file)).href, ...others] = buffers
    .filter((buffer) => buffer.file === file)
    .map(({ uri }) => uri);
  return [first, ...others];
}
