import type { ContextFile } from "../../agents/context.ts";
import { Document } from "../../syntax/document.ts";
import { parseMarkdown } from "../../syntax/markdown.ts";
import { isMarkdown } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";

/** What the model gets of a file, cut at the highest level of heading that divides it. None if nothing does. */
export function sectionTexts({ file, text = "" }: ContextFile): { name: string; text: string }[] {
  if (!isMarkdown(file)) return [];
  const { blocks } = parseMarkdown(new Document(file, { bytes: Buffer.from(text) }), 0);
  const headings = blocks.filter(({ kind, container }) => kind === "heading" && !container);
  const upTo = (depth: number): typeof headings => headings.filter(({ level }) => level <= depth);
  const chosen = [1, 2, 3, 4, 5].map(upTo).find(({ length }) => length > 2) ?? headings;
  const starts = [
    { name: "Before the first heading", start: 0 },
    ...chosen.map((heading) => ({ name: excerpt(heading.text), start: heading.span.start })),
  ];
  const sections = starts
    .map(({ name, start }, index) => ({ name, text: text.slice(start, starts[index + 1]?.start) }))
    .filter((section) => section.text.trim());
  return sections.length > 1 ? sections : [];
}
