// Adds to a JSON file by splicing text in, so that all else keeps its spelling and layout.
import { valueOf, type Data, type List, type Mapping } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { parseJson } from "../../../syntax/json.ts";

/** Appends `item` to the list under `keys`, which is created as needed. Undefined if something else is in its way. */
export function appendJson(document: Document, keys: readonly string[], item: object): string | undefined {
  let parent: Data | undefined = parseJson(document).data;
  for (const [index, key] of keys.entries()) {
    if (parent?.kind !== "map") return undefined;
    const child = valueOf(parent, key);
    if (!child) {
      const value = keys.slice(index + 1).reduceRight<object>((inner, name) => ({ [name]: inner }), [item]);
      return withMember(document, parent, `${JSON.stringify(key)}: `, value);
    }
    parent = child;
  }
  return parent?.kind === "list" ? withMember(document, parent, "", item) : undefined;
}

function withMember(document: Document, parent: List | Mapping, lead: string, value: object): string {
  const { text, lineEnd } = document;
  const last = parent.kind === "list" ? parent.items.at(-1) : parent.fields.at(-1)?.value;
  const outer = /^[ \t]*/.exec(document.slice(document.lineAt(parent.span.start)))?.[0] ?? "";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lines = (lead + JSON.stringify(value, undefined, step)).split("\n");
  const member = lines.map((line) => lineEnd + outer + step + line).join("");
  const [start, close] = [last?.span.end ?? parent.span.start + 1, parent.span.end - 1];
  const gap = text.slice(start, close);
  return `${text.slice(0, start)}${last ? "," : ""}${member}${gap.includes("\n") ? gap : lineEnd + outer}${text.slice(close)}`;
}
