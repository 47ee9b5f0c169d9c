// Where the cursor is in front matter or JSON. What is being typed seldom parses, so this goes by the text before it.
import { getLocation } from "jsonc-parser";
import type { Document } from "../../syntax/document.ts";

export interface Cursor {
  /** The keys from the top down to the cursor. Lists add none. */
  keys: string[];
  /** True where a key is being typed. */
  isKey: boolean;
  /** The value or key so far. */
  typed: string;
}

const YAML_KEY = /^([ \t-]*)([\w-]+):(?=\s)/;

export function cursorInFrontMatter(document: Document, offset: number): Cursor | undefined {
  const [opening, ...lines] = document.text.slice(document.start, offset).split(/\r?\n/);
  const current = lines.pop();
  if (opening?.trimEnd() !== "---" || current === undefined || lines.some((line) => line.startsWith("---")))
    return undefined;

  const own = YAML_KEY.exec(current);
  const keys = own?.[2] ? [own[2]] : [];
  const [marks = ""] = /^[ \t-]*/.exec(current) ?? [];
  let indent = marks.length;
  for (const line of lines.reverse()) {
    const [, before, key] = YAML_KEY.exec(`${line} `) ?? [];
    if (before === undefined || key === undefined || before.length >= indent) continue;
    keys.unshift(key);
    indent = before.length;
  }
  return { keys, isKey: !own && !marks.includes("-"), typed: current.slice(own?.[0].length ?? marks.length) };
}

export function cursorInJson({ text, start }: Document, offset: number): Cursor {
  const { path, isAtPropertyKey, previousNode } = getLocation(text.slice(start), offset - start);
  const keys = (isAtPropertyKey ? path.slice(0, -1) : path).filter((key) => typeof key === "string");
  return { keys, isKey: isAtPropertyKey, typed: previousNode ? text.slice(start + previousNode.offset, offset) : "" };
}
