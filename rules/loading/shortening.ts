import { markdownOf, type MemoryFile } from "../../src/agents/claude/memory-file.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

export function howToShorten(memory: MemoryFile): Pick<Problem, "help" | "related"> {
  return {
    help: "Move what concerns one folder into a rule with `paths:`, and procedures into skills.",
    related: largestSections(memory),
  };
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
