// What an edit of prose can have changed. A first pass looks at no more, and most commits need no second.
import { memoryFileOf } from "../agents/claude/instructions/memory-file.ts";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { CHOICES, type Choice } from "../prose/data/choices.ts";
import type { Instruction } from "../prose/instruction.ts";
import type { Sentence } from "../prose/prose.ts";
import { relatedTo } from "../prose/related.ts";
import { cached } from "../support/collections.ts";
import type { ChangeView } from "../change/change-view.ts";
import { readInstructions, sentencesIn } from "../prose/sentences.ts";

export interface Focus {
  edited: ReadonlySet<string>;
  /** The blocks that the edit wrote or removed. */
  blocks: readonly Block[];
  /** Of its instructions, those that the edit wrote or removed, and all that may bear on them. */
  instructionsIn(document: Document): Instruction[];
}

/** With more, nearly everything is related, and one whole pass is quicker than two. */
const MOST_SENTENCES = 40;

/** Undefined unless the change only rewords Markdown: the same files load as before, and no comment silences anything there. */
export function focusOf(change: ChangeView, choices: readonly Choice[]): Focus | undefined {
  const {
    onlyEdits,
    now,
    bases: [base],
  } = change;
  if (!base || !onlyEdits || !change.onlyEditsMarkdown) return undefined;
  const versions = onlyEdits.map((file) => [base.open(file), now.open(file)] as const);
  if (!versions.every(([before, after]) => loadsAlike(before, after))) return undefined;

  const changed = new Set(
    versions.flatMap(([before, after]) => inOneOnly(sentencesIn(before), sentencesIn(after), sentenceKey)),
  );
  if (changed.size > MOST_SENTENCES) return undefined;
  const fresh = versions.flat().flatMap((document) => readInstructions(document, (sentence) => changed.has(sentence)));
  const related = relatedTo(fresh, [...CHOICES, ...choices]);
  const isWanted = (sentence: Sentence): boolean => changed.has(sentence) || related.includes(sentence);

  const edited = new Set(onlyEdits);
  const read = new Map<Document, Instruction[]>();
  return {
    edited,
    blocks: versions.flatMap(([before, after]) =>
      inOneOnly(markdownOf(before).blocks, markdownOf(after).blocks, ({ text }) => text),
    ),
    instructionsIn: (document) =>
      cached(read, document, () =>
        edited.has(document.path) || related.mayBeIn(document.text) ? readInstructions(document, isWanted) : [],
      ),
  };
}

function loadsAlike(before: Document, after: Document): boolean {
  const loadingOf = (document: Document): string => {
    const { frontMatter, mentions, text } = memoryFileOf(document);
    const marks = document.text.match(/@\S+/g);
    return JSON.stringify([
      frontMatter && document.slice(frontMatter.span),
      mentions.map(({ paths }) => paths),
      marks,
      !text,
    ]);
  };
  const isPlain = (document: Document): boolean => document.isUtf8 && !document.text.includes("agents-lint-");
  return isPlain(before) && isPlain(after) && loadingOf(before) === loadingOf(after);
}

/** All that its instructions are read from. An exception in the next sentence opens it. */
function sentenceKey(sentence: Sentence, next: Sentence | undefined): string {
  const { text, form, previous, introductions, caption, title, isAlone, isOneOfValues } = sentence;
  return [
    text,
    form,
    previous,
    introductions,
    caption,
    title,
    isAlone,
    isOneOfValues,
    next && /excep/i.test(next.text) && next.text,
  ]
    .map((part) => part || "")
    .join("\0");
}

/** The items of each list whose key is not as often in the other. */
function inOneOnly<Item>(
  these: readonly Item[],
  those: readonly Item[],
  keyOf: (item: Item, next: Item | undefined) => string,
): Item[] {
  const keyed = [these, those].flatMap((items, side) =>
    items.map((item, index) => ({ item, side, key: keyOf(item, items[index + 1]) })),
  );
  const balance = new Map<string, number>();
  for (const { key, side } of keyed) balance.set(key, (balance.get(key) ?? 0) + (side ? 1 : -1));
  return keyed.filter(({ key }) => balance.get(key) !== 0).map(({ item }) => item);
}
