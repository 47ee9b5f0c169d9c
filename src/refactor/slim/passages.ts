// Cuts a section's own text into passages: the smallest parts that still make sense when they are moved alone.
import { memoryFileOf } from "../../agents/common/memory-file.ts";
import { ORDER_TO_READ } from "../../context/told-to-read.ts";
import { markdownOf } from "../../syntax/body.ts";
import type { Document } from "../../syntax/document.ts";
import type { Block, Container } from "../../syntax/markdown.ts";
import type { Branch } from "../../syntax/sections.ts";
import type { Range } from "../../syntax/span.ts";
import { endOfLines } from "../move.ts";
import { hasPointer } from "../pointer.ts";
import { regionsIn } from "../regions.ts";
import {
  countWithin,
  givesOrder,
  holdsWithoutReading,
  isEmphaticTitle,
  isInLog,
  isStanding,
  isStandingTitle,
} from "../standing.ts";

/** Whole lines, without the last line end. */
export interface Passage extends Range {
  /**
   * "standing": it has a ban, an invariant or a first step. "fixed": it only works where it is, as an import, a pointer, an index
   * or a region that a tool rewrites. "orders": it has other instructions. "reference": facts and examples.
   * "divider": a horizontal rule.
   */
  kind: "standing" | "fixed" | "orders" | "reference" | "divider";
  /** Its first block with a ban, an invariant or a duty for every task. A "fixed" passage can have one too. */
  ban: Block | undefined;
}

/** A tag at the start or the end of a line, as those are that wrap other blocks. */
const WRAPPING_TAG = /^ {0,3}<(\/?)(?!(?:br|hr|img|input|source)\b)[a-z][\w-]*(?:\s[^<>]*)?(?<!\/)>|<(\/)[\w-]+>$/gim;

/** The passages between a section's heading and its first subsection. */
export function passagesOf(document: Document, section: Branch, loadsAtStart: boolean): Passage[] {
  const { blocks } = section;
  const place = { isLog: isInLog(section), loadsAtStart };
  const groups: Block[][] = [];
  let openTags = 0;
  for (const [index, block] of blocks.entries()) {
    if (block.kind === "heading" && !block.container) break;
    const [group, previous] = [groups.at(-1), blocks[index - 1]];
    if (group && previous && (openTags > 0 || continues(group, previous, block))) group.push(block);
    else groups.push([block]);
    openTags = Math.max(openTags + tagBalance(block), 0);
  }
  return groups.flatMap((group) => {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last) return [];
    const range = { start: document.lineAt(first.span.start).start, end: endOfLines(document, last) };
    const ban = group.find((block) => isStanding(document, block, place));
    return { ...range, ban, kind: kindOf(document, group, range, ban) };
  });
}

/**
 * Whether a passage has a ban that must stay in context. With `toScopedRule`, the text goes to a rule that is sure to load
 * for the files that it is about, so a ban on how to edit those files can go along.
 */
export function mustStay(document: Document, { ban, start, end }: Passage, toScopedRule: boolean): boolean {
  return ban !== undefined && (!toScopedRule || holdsWithoutReading(document.text.slice(start, end)));
}

/** The bans that `slim` would leave in place if it moved a section with its subsections. A heading stands for all below it. */
export function bansToKeep(document: Document, section: Branch, loadsAtStart: boolean, toScopedRule: boolean): Block[] {
  if ((toScopedRule ? isEmphaticTitle : isStandingTitle)(section.heading.text)) return [section.heading];
  const staying = passagesOf(document, section, loadsAtStart).filter((each) => mustStay(document, each, toScopedRule));
  return [
    ...staying.flatMap(({ ban }) => ban ?? []),
    ...section.children.flatMap((child) => bansToKeep(document, child, loadsAtStart, toScopedRule)),
  ];
}

/** Whether a block belongs with those before it: an example with its text, a list with its lead-in, a step with the last. */
function continues(group: readonly Block[], previous: Block, block: Block): boolean {
  const [outer, previousOuter] = [outermost(block), outermost(previous)];
  if (outer && outer === previousOuter) return true;
  if (block.kind === "other" || previous.kind === "other") return false;
  if (block.kind === "code" || previous.text.startsWith("<!--")) return true;
  if (outer?.kind === "item" && previousOuter?.kind === "item")
    return outer.isNumbered === true || !group[0]?.container;
  return !previousOuter && previous.kind === "paragraph" && /[:：][*_]*$|^\W*\*\*[^*]+\*\*$/.test(previous.text.trim());
}

function outermost({ container }: Block): Container | undefined {
  while (container?.parent) container = container.parent;
  return container;
}

/** How many more wrapping tags a block opens than it closes. */
function tagBalance({ kind, text }: Block): number {
  if (kind === "code" || !text.includes("<")) return 0;
  return [...text.matchAll(WRAPPING_TAG)].reduce((sum, [, slash, last]) => sum + (slash || last ? -1 : 1), 0);
}

function kindOf(document: Document, blocks: readonly Block[], range: Range, ban: Block | undefined): Passage["kind"] {
  const text = document.text.slice(range.start, range.end);
  const isFixed =
    countWithin(document.parsed(readFixedOffsets), range) > 0 ||
    hasPointer(text) ||
    blocks.at(-1)?.text.startsWith("<!--") ||
    /^ {0,3}\[[^\]]+\]:/.test(text) ||
    blocks.reduce((sum, block) => sum + (block.kind === "html" ? tagBalance(block) : 0), 0) !== 0;
  if (isFixed) return "fixed";
  if (blocks.every(({ kind }) => kind === "other")) return "divider";
  if (ban) return "standing";
  const sendsToFile = ({ kind, text: own }: Block): boolean =>
    kind === "paragraph" && !own.startsWith("|") && /\.md\b/.test(own) && ORDER_TO_READ.test(own);
  if (blocks.some(sendsToFile) || (blocks.every(({ kind }) => kind !== "code") && isIndex(text))) return "fixed";
  // We cannot tell an order from a fact in another script, so such prose gets the benefit of the doubt.
  const isUnread = ({ kind, text: own }: Block): boolean =>
    kind === "paragraph" && !own.startsWith("|") && /[^\P{L}\p{Script=Latin}]{4}/u.test(own);
  return givesOrder(document, range) || blocks.some(isUnread) ? "orders" : "reference";
}

/** Whether most lines of a text name a document or link to a heading. Behind a pointer, an index would be of no use. */
function isIndex(text: string): boolean {
  const lines = text.split("\n");
  return lines.filter((line) => /^\s*([-*+|]|\d+\.).*(\.md\b|\]\(#)/.test(line)).length * 2 > lines.length;
}

/** The sorted offsets of imports, disable comments, and the blocks between a tool's two marker comments. */
function readFixedOffsets(document: Document): number[] {
  const { blocks } = markdownOf(document);
  const imports = memoryFileOf(document).mentions.filter(({ paths }) =>
    paths.some((path) => /\.\w|^\.|file$/.test(path)),
  );
  const comments = blocks.filter(
    ({ kind, text }) => kind === "html" && /^<!--\s*agents-lint-(?!disable-next-line)/.test(text),
  );
  return [...imports, ...comments, ...regionsIn(document).flat()].map(({ span }) => span.start).sort((a, b) => a - b);
}
