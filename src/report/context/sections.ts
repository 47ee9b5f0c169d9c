import type { ContextFile } from "../../agents/common/context.ts";
import { redactorOf } from "../../secrets/redact.ts";
import { Document } from "../../syntax/document.ts";
import { parseMarkdown } from "../../syntax/markdown.ts";
import { isMarkdown } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import { dividingHeadings } from "../../refactor/outline.ts";

/** What the model gets of a file, cut at the highest level of heading that divides it. Empty if nothing does, or if the file is private. */
export function sectionTexts({
  file,
  text = "",
  isPrivate,
}: ContextFile & { isPrivate?: boolean }): { name: string; text: string }[] {
  if (isPrivate || !isMarkdown(file)) return [];
  const document = new Document(file, { bytes: Buffer.from(text) });
  const redact = redactorOf([document]);
  const headings = dividingHeadings(parseMarkdown(document, 0).blocks);
  const starts = [
    { name: "Before the first heading", start: 0 },
    ...headings.map((heading) => ({ name: excerpt(redact(heading.text)), start: heading.span.start })),
  ];
  const sections = starts
    .map(({ name, start }, index) => ({ name, text: text.slice(start, starts[index + 1]?.start) }))
    .filter((section) => section.text.trim());
  return sections.length > 1 ? sections : [];
}
