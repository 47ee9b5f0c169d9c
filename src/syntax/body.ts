// The part of a Markdown file that follows its front matter, or the prompt in a TOML file.
import { fieldsOf, stringsOf } from "./data.ts";
import type { Document } from "./document.ts";
import { frontMatterOf } from "./front-matter.ts";
import { parseMarkdown, type Markdown } from "./markdown.ts";
import type { Range } from "./span.ts";
import { parseToml } from "./toml.ts";

/** The parsed Markdown after the front matter. */
export function markdownOf(document: Document): Markdown {
  return document.parsed(readBody);
}

/** The offset at which the text after the front matter starts. */
export function bodyStart(document: Document): number {
  return frontMatterOf(document)?.bodyStart ?? document.start;
}

function readBody(document: Document): Markdown {
  const prompt = document.path.endsWith(".toml") ? promptIn(document) : undefined;
  return parseMarkdown(document, prompt?.start ?? bodyStart(document), prompt?.end);
}

/** The text of a command or subagent that is written in TOML, without its quotes. */
function promptIn(document: Document): Range | undefined {
  const field = fieldsOf(document.parsed(parseToml).data).find(({ key }) =>
    /^(prompt|developer_instructions)$/.test(key),
  );
  const span = stringsOf(field?.value)[0]?.span;
  const quotes = span && /^("""|''')/.test(document.slice(span)) ? 3 : 1;
  return span && { start: span.start + quotes, end: span.end - quotes };
}
