// Changes values in JSON, and keeps the layout of all that is around them.
import { applyEdits, modify, type JSONPath } from "jsonc-parser";
import type { Data } from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { containersIn, replacedFields } from "../syntax/json-faults.ts";
import type { Edit } from "../syntax/span.ts";

/** Each assignment parses the text again, so at most this many are made. */
const MOST_ASSIGNMENTS = 200;

/** An undefined value removes the key. */
export type Assignment = [path: JSONPath, value: unknown];

/**
 * The edit that makes the assignments within `data`, which is a value in `document`. Undefined if a key in it is
 * repeated, because the client reads the last one and the library would change the first.
 */
export function assignIn(document: Document, data: Data, assignments: readonly Assignment[]): Edit | undefined {
  if (assignments.length > MOST_ASSIGNMENTS || containersIn(data).some((each) => replacedFields(each).length))
    return undefined;
  const before = document.slice(data.span);
  const indentOf = (text: string): string => /^[ \t]*/.exec(text)?.[0] ?? "";
  const margin = indentOf(document.slice(document.lineAt(data.span.start)));
  const step = indentOf(before.split("\n", 2)[1] ?? "").slice(margin.length) || "  ";
  const formattingOptions = { insertSpaces: !step.includes("\t"), tabSize: step.length, eol: document.lineEnd };
  // A value that stands on one line stays on one line.
  const options = before.includes("\n") || before === "{}" ? { formattingOptions } : {};
  const after = assignments.reduce(
    (text, [path, value]) => applyEdits(text, modify(text, path, value, options)),
    margin + before,
  );
  return { ...data.span, text: after.trimStart().replace(/^\{\s+\}$/, "{}") };
}
