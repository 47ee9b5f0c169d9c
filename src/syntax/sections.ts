import type { Block } from "./markdown.ts";
import type { Span } from "./span.ts";

export interface Section {
  heading: Block;
  /** Up to the next heading of its level or above, the heading included. */
  span: Span;
  blocks: Block[];
}

/** Every section, the nested ones too, in the order of their headings. */
export function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const block of blocks) {
    if (block.kind === "heading" && !block.container) open = open.filter(({ heading }) => heading.level < block.level);
    for (const section of open) {
      section.blocks.push(block);
      section.span.end = block.span.end;
    }
    if (block.kind !== "heading" || block.container) continue;
    const section = { heading: block, span: { ...block.span }, blocks: [] };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** The runs of blocks between headings, each with the heading above it. */
export function runsOf(blocks: readonly Block[]): { heading: Block | undefined; blocks: Block[] }[] {
  const runs: ReturnType<typeof runsOf> = [{ heading: undefined, blocks: [] }];
  for (const block of blocks) {
    if (block.kind === "heading") runs.push({ heading: block, blocks: [] });
    else runs.at(-1)?.blocks.push(block);
  }
  return runs;
}

/** A section and the parts that it divides into. */
export interface Branch extends Section {
  parent: Branch | undefined;
  children: Branch[];
}

/** Every section, each with its parent and its children. */
export function outlineOf(blocks: readonly Block[]): Branch[] {
  let parent: Branch | undefined;
  return sectionsOf(blocks).map((section) => {
    while (parent && parent.heading.level >= section.heading.level) parent = parent.parent;
    const branch: Branch = { ...section, parent, children: [] };
    parent?.children.push(branch);
    return (parent = branch);
  });
}

/** A heading as it reads: on one line, without link targets, tags, or the marks of code and emphasis. */
export function titleOf({ text }: Block): string {
  return text
    .replace(/`([^`]*)`|\]\([^()]*\)|!?\[(?=[^[\]]*\]\()|<\/?[a-z!][^<>]*>|\*|(?<!\S)_+|(?<!_)_+(?!\S)/gi, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");
}
