// How OpenCode parses its configuration, and the front matter of its agents, commands and skills.
import { itemsOf, repeatedField, valueOf, type Parsed } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { frontMatterAt, parseLeniently } from "../../syntax/front-matter.ts";
import { parseJsonc } from "../../syntax/json.ts";
import type { Edit, Span } from "../../syntax/span.ts";
import { excerpt } from "../../support/wording.ts";

/** The client puts a variable or a file in its place before it parses the JSON, so it may stand outside a string. */
const BARE_SUBSTITUTION = /"\s*:\s*\{(env|file):[^}\n]+\}/;

/** It has neither data nor a fault if we cannot judge the file. A list of `permissions` shows one for version 2. */
export function parseConfig(document: Document): Parsed {
  const parsed = document.parsed(parseJsonc);
  const isForVersion2 = itemsOf(valueOf(parsed.data, "permissions")).length > 0;
  return isForVersion2 || (parsed.fault && BARE_SUBSTITUTION.test(document.text)) ? {} : parsed;
}

/** It has neither data nor a fault if there is no front matter. */
export function readFrontMatter(document: Document): Parsed {
  const block = frontMatterAt(document, document.start);
  if (!block?.closed || block.language) return {};
  const parsed = parseLeniently(document, block.inner, quoteColons);
  const repeated = repeatedField(parsed.data);
  return repeated
    ? { fault: { message: `\`${excerpt(repeated.key)}\` is given twice`, span: repeated.keySpan } }
    : parsed;
}

/** The settings that an agent or a command gets. It gets none from front matter that does not parse. */
export function parseDefinition(document: Document): Parsed {
  const { data } = document.parsed(readFrontMatter);
  return { data: data?.kind === "map" ? data : { kind: "map", fields: [], span: document.span(0, 0) } };
}

/** After a syntax error the client takes each unquoted value with a colon for text, if its key is a plain word. */
function quoteColons(document: Document, inner: Span): Edit[] {
  return [...document.slice(inner).matchAll(/^([a-z_]\w*[ \t]*:[ \t]*)([^\s"'].*)/gim)].flatMap(
    ({ 1: key = "", 2: value = "", index }) => {
      const start = inner.start + index + key.length;
      return value.includes(":")
        ? { ...document.span(start, start + value.length), text: ` ${JSON.stringify(value)}` }
        : [];
    },
  );
}
