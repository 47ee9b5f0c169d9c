// Finds the procedures in a file: long numbered lists of orders, and runs of "Step N" headings.
import { has, wordsOf } from "../prose/lexicon.ts";
import { withoutAccents } from "../support/wording.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { runsOf, sectionsOf, type Branch } from "../syntax/sections.ts";
import type { Span } from "../syntax/span.ts";
import { outlineIn } from "./outline.ts";
import { isStandingTitle } from "./standing.ts";

const FEWEST_STEPS = 6;
/** Introduces work that is still to be done once, which is numbered by rank. Matched without accents. */
const BACKLOG =
  /\b(next (steps|up)|to-?dos?(?! (el|los|lo|un)\b)|backlog|road ?map|priorit|remaining|outstanding|pending|planned|future|ideas|wish ?list|known (issues|bugs)|open (issues|items|tasks)|tech(nical)? debt|(proximos|siguientes) pasos|pendientes?|por hacer|prioridad|hoja de ruta|futur[oa]|deuda tecnica)/i;
/** A heading over a numbered list of things that always hold. */
const CONVENTIONS = /\b(conventions?|convenciones|practices?|pr[aá]cticas|guidelines?|pautas)\b/i;

interface Steps {
  heading: Block | undefined;
  span: Span;
  steps: number;
  blocks: Block[];
}

export interface Procedure extends Steps {
  /** The section that can be moved for it. Undefined if there is none, or if its subsections are mostly about other things. */
  section: Branch | undefined;
}

export function proceduresIn(document: Document): Procedure[] {
  const sizeOf = ({ start, end }: Span): number => end - start;
  return [...numberedLists(document), ...stepHeadings(document)]
    .filter((found) => !isBacklog(document, found) && !isStandingTitle(found.heading?.text ?? ""))
    .map((found) => {
      const section = found.heading && outlineIn(document).sectionOf(found.heading);
      const isOwn = section && (!section.children.length || sizeOf(found.span) * 3 >= sizeOf(section.span));
      return { ...found, section: isOwn ? section : undefined };
    });
}

/** True if the heading, or the line just above the steps, calls them open work, or if some are ticked off. */
function isBacklog(document: Document, { heading, span }: Steps): boolean {
  const above = document.text.slice(Math.max(span.start - 200, heading?.span.end ?? 0), span.start);
  const leadIn = above.split("\n").findLast((line) => /\p{L}/u.test(line)) ?? "";
  // In Spanish, "sigue los siguientes pasos" introduces a procedure.
  const titles = withoutAccents(`${heading?.text ?? ""}\n${leadIn}`).replace(/\blos siguientes pasos/gi, "");
  return BACKLOG.test(titles) || /^(\d+[.)] +)?(\[x\]|~~|✅)/imu.test(document.slice(span));
}

function numberedLists(document: Document): Steps[] {
  return runsOf(markdownOf(document).blocks).flatMap(({ heading, blocks }) => {
    const items = blocks.filter(
      ({ container }, index) => container?.isNumbered && !container.parent && container.blocks[0] === blocks[index],
    );
    const inLists = blocks.filter(({ container }) => container);
    const [first, last] = [items[0], inLists.at(-1)];
    if (!first || !last || items.length < FEWEST_STEPS || CONVENTIONS.test(heading?.text ?? "")) return [];
    const standing = items.filter(({ text }) =>
      wordsOf(text.slice(0, 80))
        .slice(0, 3)
        .some((word) => has(word, "never", "no", "must", "prefer", "copula")),
    );
    // A list of what the program does is a description.
    const orders = items.filter(({ text }) =>
      wordsOf(text.slice(0, 80))
        .slice(0, 4)
        .some((word, index) => word.verb === "order" || (word.kind === "code" && !index && word.text.includes(" "))),
    );
    return standing.length * 3 > items.length || orders.length * 2 < items.length
      ? []
      : [{ heading, span: document.span(first.span.start, last.span.end), steps: items.length, blocks: inLists }];
  });
}

function stepHeadings(document: Document): Steps[] {
  return sectionsOf(markdownOf(document).blocks).flatMap(({ heading, span, blocks }) => {
    const steps = blocks.filter(
      ({ level, text }) => level === heading.level + 1 && wordsOf(text)[0]?.meaning === "step",
    ).length;
    return steps >= FEWEST_STEPS ? [{ heading, span, steps, blocks }] : [];
  });
}
