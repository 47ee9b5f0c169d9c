import type { MemoryFile } from "../../src/agents/common/memory-file.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import { canExtractFrom, extractCommand } from "../../src/refactor/command.ts";
import { selectSections } from "../../src/refactor/selection.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

/** A longer command is no help to read, and a shell may refuse it. */
const MOST_SECTIONS = 40;

/**
 * The help for a file that is too long, and its largest sections. It suggests detail files, because every client can
 * read them and any section fits in one. `max` is the limit, and `lines` the length as the file's client counts it.
 */
export function howToShorten(memory: MemoryFile, max = 200, lines = memory.lines): Pick<Problem, "help" | "related"> {
  return { help: adviceFor(memory, max, lines), related: largestSections(memory) };
}

function adviceFor(memory: MemoryFile, max: number, lines: number): string {
  const { document } = memory;
  const general = "Move what few tasks need into other files, and leave a line that says when to read each.";
  if (!canExtractFrom(document)) return general;
  const { sections, linesLeft } = selectSections(memory, max, lines);
  if (!sections.length) return `${general} \`agents-lint extract\` does that for text under a heading.`;
  const shown = sections.slice(0, MOST_SECTIONS);
  const result =
    linesLeft > max || shown.length < sections.length ? "is a start" : `leaves about ${count(linesLeft, "line")}`;
  const what = shown.length > 1 ? `${shown.length} sections to detail files` : "one section to a detail file";
  return `Moving ${what}, read on demand, ${result}: ${extractCommand(document, shown)}`;
}

function largestSections(memory: MemoryFile): Problem["related"] {
  const headings = markdownOf(memory.document).blocks.filter(({ kind, container }) => kind === "heading" && !container);
  // The highest level that divides the file.
  const level =
    [1, 2, 3, 4, 5, 6].find((depth) => headings.filter((heading) => heading.level <= depth).length > 2) ?? 6;
  const sections = headings.filter((heading) => heading.level <= level).map((heading) => ({ heading, lines: 0 }));
  let index = -1;
  for (const start of memory.lineStarts()) {
    while ((sections[index + 1]?.heading.span.start ?? Infinity) <= start) index++;
    const section = sections[index];
    if (section) section.lines++;
  }
  return sections
    .sort((a, b) => b.lines - a.lines)
    .slice(0, 3)
    .map(({ heading, lines }) => ({
      at: heading.span,
      message: `"${excerpt(heading.text, 50)}" has ${count(lines, "line")}`,
    }));
}
