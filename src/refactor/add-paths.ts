import type { MemoryFile } from "../agents/common/memory-file.ts";
import { fieldOf } from "../syntax/data.ts";
import type { Edit } from "../syntax/span.ts";

/** The edit that gives a rule `paths:`. Undefined if its front matter is too broken to add a key to. */
export function addPaths({ document, frontMatter }: MemoryFile, patterns: readonly string[]): Edit[] | undefined {
  const lines = (...texts: string[]): string => texts.map((text) => text + document.lineEnd).join("");
  const field = lines("paths:", ...patterns.map((pattern) => `  - ${JSON.stringify(pattern)}`));
  if (!frontMatter)
    return [{ ...document.span(document.start, document.start), text: lines("---") + field + lines("---") }];
  const { data, cut, inner } = frontMatter;
  if (cut || !(data?.kind === "map" || (data?.kind === "scalar" && data.value === null))) return undefined;
  const empty = fieldOf(data, "paths");
  const place = empty
    ? document.wholeLine(document.positionAt(empty.keySpan.start).line)
    : document.span(inner.end, inner.end);
  return [{ ...place, text: field }];
}
