// Cuts Markdown into sentences, each with the text that introduces it. Quotations, code and comments are left out.
import type { Document } from "../documents/document.ts";
import type { Block, Container } from "../documents/markdown.ts";
import type { Span } from "../documents/span.ts";

export interface Sentence {
  span: Span;
  /** Without its label. */
  text: string;
  /** The "Python" of "**Python:** indent with 4 spaces", which holds until the paragraph's next label. */
  label: string;
  /** The sentence before it in its paragraph. */
  previous: string;
  /** The document's title, if it has just one. */
  title: string;
  /** The headings above it, its parent bullets and the line that introduces its list. */
  introductions: readonly string[];
}

/** No instruction is longer, and the patterns that read one stay quick. */
const LONGEST_SENTENCE = 600;

const INERT = /<!--[^]*?(?:-->|$)|~~[^~\n]{1,600}~~|^[ \t]*\|.*/gm;
const PROTECTED = /`[^`]{1,600}`|"[^"\n]{1,600}"|“[^”]{1,600}”|«[^»]{1,600}»|\b(?:e\.g|i\.e|p\. ?ej|vs)\./g;
/** A full stop, or a line end before a label or a capital that does not continue the sentence. */
const BOUNDARY =
  /[.!?;][*_]{0,3}(?=\s)|\n(?=[ \t]*(?:\*\*[^*\n]{1,60}(?::\*\*|\*\*:)|(?:Always|Never|Do|Don't|Use|Siempre|Nunca|No|Us[aá])\b))/g;
const LABEL = /^([^:]{1,60}):[*_]*\s+(?=\S)|^\*\*([^*]{1,40})\*\*\s+[-–—]\s+/;

export function sentencesOf(document: Document, blocks: readonly Block[]): Sentence[] {
  const titles = blocks.filter(({ level }) => level === 1);
  const title = titles.length === 1 ? titles[0] : undefined;
  const sentences: Sentence[] = [];
  let headings: Block[] = [];
  let listIntroduction: string[] = [];

  for (const block of blocks) {
    if (block.kind === "heading" && block !== title)
      headings = [...headings.filter(({ level }) => level < block.level), block];
    if (!block.container) listIntroduction = block.kind === "paragraph" ? introductionIn(block.text) : [];
    const parents = parentBullets(block.container);
    if (block.kind !== "paragraph" || !parents) continue;
    const introductions = [
      ...headings.map(({ text }) => text),
      ...(block.container ? listIntroduction : []),
      ...parents,
    ];
    for (const sentence of splitParagraph(document, block))
      sentences.push({ ...sentence, title: title?.text ?? "", introductions });
  }
  return sentences;
}

/** The last line of a paragraph, if it ends with a colon or is all bold. */
function introductionIn(paragraph: string): string[] {
  const line = paragraph.slice(paragraph.lastIndexOf("\n") + 1).trim();
  return /:[*_]*$|^\*\*[^*]+\*\*$/.test(line) ? [line.slice(-LONGEST_SENTENCE)] : [];
}

/** Undefined inside a quotation. */
function parentBullets(container: Container | undefined): string[] | undefined {
  const texts: string[] = [];
  for (let current = container; current; current = current.parent) {
    if (current.kind === "quote") return undefined;
    if (current !== container) texts.push(current.blocks[0]?.text.slice(0, LONGEST_SENTENCE) ?? "");
  }
  return texts;
}

function* splitParagraph(document: Document, { span }: Block): Iterable<Omit<Sentence, "title" | "introductions">> {
  const source = document.slice(span).replace(INERT, (inert) => " ".repeat(inert.length));
  const masked = source.replace(PROTECTED, (text) => "x".repeat(text.length));
  let [start, label, previous] = [0, "", ""];

  for (const end of [
    ...Array.from(masked.matchAll(BOUNDARY), (match) => match.index + match[0].length),
    source.length,
  ]) {
    const whole = source.slice(start, end).trim();
    const offset = source.indexOf(whole, start);
    start = end;
    if (!whole || whole.length > LONGEST_SENTENCE) continue;
    const labelLength = LABEL.exec(masked.slice(offset, offset + whole.length))?.[0].length ?? 0;
    if (labelLength) [label, previous] = [whole.slice(0, labelLength), ""];
    yield {
      span: document.span(span.start + offset, span.start + offset + whole.length),
      text: whole.slice(labelLength),
      label,
      previous,
    };
    previous = whole;
  }
}
