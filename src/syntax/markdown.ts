// Markdown as Claude Code's loader sees it: marked's lexer without GitHub's extensions, with offsets added.
import { getDefaults, Lexer, Tokenizer, type Token, type Tokens } from "marked";
import { limitedCounter, LimitError, LIMITS } from "../support/limits.ts";
import { formatNumber } from "../support/wording.ts";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";

export interface Container {
  kind: "item" | "quote";
  /** An item of a numbered list. */
  isNumbered?: boolean;
  parent: Container | undefined;
  /** The blocks directly inside. */
  blocks: Block[];
}

/** A block that holds no other blocks. Without GitHub's extensions, a table is a paragraph. */
export interface Block {
  kind: "heading" | "paragraph" | "code" | "html" | "other";
  /** From its first to its last visible character. */
  span: Span;
  /** Its inline content, without the indentation and marks of its containers. */
  text: string;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  container: Container | undefined;
}

export interface Markdown {
  blocks: Block[];
  inlineTokens(block: Block): Token[];
}

export type { Token };

const KINDS: Record<string, Block["kind"]> = {
  heading: "heading",
  paragraph: "paragraph",
  text: "paragraph",
  code: "code",
  html: "html",
};

const BLOCKS = "paragraphs, list items and other blocks";
/** Matches once for each import, path, link, comment or table cell, so that they can be counted without parsing. */
const MARK = /[@|]|\/[\w/+.-]*|\]\((?![\w.-]*\/)|<!--/g;
const TOO_MANY_BULLETS = new RegExp(String.raw`^ *(?:[-*+] +){${LIMITS.nesting + 1}}`);

/** Parses the document from `start`. Inline markup is only lexed on request. */
export function parseMarkdown(document: Document, start: number, end?: number): Markdown {
  const text = document.text.slice(start, end).replace(/\r\n?/g, "\n");
  const lexer = new BoundedLexer(new QuickTokenizer(text));
  const tokens = document.withinLimits(() => {
    checkLimits(text);
    return lexer.blockTokens(text, []);
  });
  return {
    blocks: locateBlocks(document, start, tokens ?? []),
    inlineTokens: (block) => document.withinLimits(() => lexer.inlineTokens(block.text)) ?? [],
  };
}

/**
 * Gives each block its offsets. The lexer drops only white space and the marks of lists and quotes, so a token's words
 * are found in the source in order.
 */
function locateBlocks(document: Document, start: number, tokens: Token[]): Block[] {
  const { text } = document;
  const blocks: Block[] = [];
  let cursor = start;

  const pass = (word: string): number => {
    const found = text.indexOf(word, cursor);
    if (found < 0) return cursor;
    cursor = found + word.length;
    return found;
  };
  const locate = (raw: string): Span => {
    const first = pass(/^\S*/.exec(raw)?.[0] ?? "");
    if (text.startsWith(raw, first)) cursor = first + raw.length;
    else for (const word of raw.split(/\s+/).slice(1)) pass(word);
    return document.span(first, cursor);
  };
  const visit = (children: Token[], container: Container | undefined): void => {
    for (const token of children) {
      if (token.type === "blockquote") visit(token.tokens ?? [], { kind: "quote", parent: container, blocks: [] });
      else if (token.type === "list") {
        for (const item of (token as Tokens.List).items) {
          pass(/\S+/.exec(item.raw)?.[0] ?? "");
          visit(item.tokens, {
            kind: "item",
            isNumbered: (token as Tokens.List).ordered,
            parent: container,
            blocks: [],
          });
        }
      } else if (token.type !== "space") {
        const block: Block = {
          kind: KINDS[token.type] ?? "other",
          span: locate(token.raw.trim()),
          text: "text" in token ? String(token.text) : "",
          level: token.type === "heading" ? (token as Tokens.Heading).depth : 0,
          container,
        };
        blocks.push(block);
        container?.blocks.push(block);
      }
    }
  };
  visit(tokens, undefined);
  return blocks;
}

/** marked's longest patterns are slow to compile and to run, so they are tried only where their first mark stands. */
class QuickTokenizer extends Tokenizer {
  readonly #mayHaveUnderline: boolean;

  constructor(text: string) {
    super();
    this.#mayHaveUnderline = /[^\n]\n[ \t>]*[=-]+[ \t]*$/m.test(text);
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    return /^ {0,3}>/.test(source) ? super.blockquote(source) : undefined;
  }

  override html(source: string): Tokens.HTML | undefined {
    return /^ {0,3}</.test(source) ? super.html(source) : undefined;
  }

  override lheading(source: string): Tokens.Heading | undefined {
    return this.#mayHaveUnderline ? super.lheading(source) : undefined;
  }
}

/** A lexer that throws `LimitError` past the limits on nesting and on blocks. */
class BoundedLexer extends Lexer {
  #depth = 0;

  constructor(tokenizer: Tokenizer) {
    const [countBlock, countInline] = [
      limitedCounter(BLOCKS),
      limitedCounter("pieces of inline markup", 5 * LIMITS.itemsPerFile),
    ];
    // marked offers each token to the extensions first. These only count them.
    const block = [(rest: string) => countBlock(rest.startsWith("\n") ? 0 : 1)];
    const extensions = { block, inline: [() => countInline()], renderers: {}, childTokens: {} };
    super({ ...getDefaults(), gfm: false, extensions, tokenizer });
  }

  override blockTokens<List extends Token[]>(source: string, tokens?: List, lastParagraphClipped?: boolean): List {
    return this.#nested(() => super.blockTokens(source, tokens, lastParagraphClipped) as List);
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    return this.#nested(() => super.inlineTokens(source, tokens));
  }

  #nested<Result>(lex: () => Result): Result {
    if (this.#depth > LIMITS.nesting) throw tooDeep();
    this.#depth++;
    try {
      return lex();
    } catch (error) {
      // marked's patterns run out of stack on millions of blank lines and the like.
      throw error instanceof RangeError ? new LimitError("a part of it is too long for the Markdown parser") : error;
    } finally {
      this.#depth--;
    }
  }
}

/** Throws `LimitError` for a text that would cost too much time or memory before the lexer could be stopped. */
function checkLimits(text: string): void {
  if (text.length < LIMITS.containerLines) return;
  const [countItem, countMark] = [
    limitedCounter(BLOCKS),
    limitedCounter("imports, paths, links, comments and table cells"),
  ];
  for (const marks = new RegExp(MARK); marks.test(text);) countMark();
  let [containerLines, previous] = [0, ""];
  for (const [line] of text.matchAll(/^.*/gm)) {
    if (TOO_MANY_BULLETS.test(line)) throw tooDeep();
    if (/^[ \t>]*([-*+]|\d+[.)])(\s|$)/.test(line)) countItem();
    if (/^([-*+]|\d+[.)])(\s|$)/.test(line) || (line.startsWith(">") && !(containerLines && previous)))
      containerLines = 1;
    else if (/^(#|```|~~~)/.test(line) || (!previous && /^\S/.test(line))) containerLines = 0;
    else if (containerLines && ++containerLines > LIMITS.containerLines) {
      throw new LimitError(`one list item or quote is longer than ${formatNumber(LIMITS.containerLines)} lines`);
    }
    previous = line.trim();
  }
}

function tooDeep(): LimitError {
  return new LimitError(`its Markdown is nested more than ${LIMITS.nesting} levels deep`);
}
