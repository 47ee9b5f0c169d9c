// Mends front matter that does not parse, by quoting the values that break it. No word changes.
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { applyEdits, type Edit, type Span } from "../../../syntax/span.ts";
import { frontMatterOf, isValidYaml } from "../../../syntax/front-matter.ts";
import { SUBAGENT_KEYS } from "../tables.ts";

const KNOWN_KEY = new RegExp(`^(${SUBAGENT_KEYS.join("|")}):`, "gm");
/** The author's own keys after a description, which stay outside the quotes. `user:` starts a line of an example instead. */
const OWN_KEYS = /(?:\n(?!user:|assistant:)[a-z][\w-]*:.*\r?(?:\n[ \t]*- .*\r?)*){0,50}$/;

/** The edits that quote a broken description. Undefined unless the front matter then parses and has a description. */
export function requoteSubagent(document: Document, inner: Span): Edit[] | undefined {
  const text = document.slice(inner);
  const keys = [...text.matchAll(KNOWN_KEY)];
  const edits = keys.flatMap(({ 0: opening, 1: key, index }, position): Edit[] => {
    const whole = text.slice(index + opening.length, keys[position + 1]?.index).trimEnd();
    if (key !== "description" || isValidYaml(opening + whole)) return [];
    const value = whole.replace(OWN_KEYS, "").trimEnd();
    const start = inner.start + index + opening.length;
    return [{ ...document.span(start, start + value.length), text: ` ${quoted(value.trim(), document.lineEnd)}` }];
  });
  const mended = frontMatterOf(document.withText(applyEdits(document.text, edits)));
  return edits.length && stringOf(valueOf(mended?.data, "description")) ? edits : undefined;
}

function quoted(value: string, lineEnd: string): string {
  // Quotes that the author put around the whole value go. Those of `"a" or "b"` are a part of the text, and stay.
  const bare =
    /^(["'])(?![^"']*\1 (?:and|or|y|o) \1)([^]*)\1$/.exec(value)?.[2] ?? value.replace(/^[|>][+-]?\s*\n/, "");
  const lines = bare.split(/\r?\n/);
  if (lines.length === 1) return `'${bare.replaceAll("'", "''")}'`;
  return ["|-", ...lines.map((line, index) => (line.trim() ? `  ${index ? line : line.trimStart()}` : ""))].join(
    lineEnd,
  );
}
