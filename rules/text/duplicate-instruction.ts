import type { InstructionFile } from "../../src/context/graph.ts";
import { markdownOf } from "../../src/syntax/body.ts";
import type { Document } from "../../src/syntax/document.ts";
import type { Block } from "../../src/syntax/markdown.ts";
import type { Span } from "../../src/syntax/span.ts";
import type { Project } from "../../src/context/project.ts";
import { groupBy } from "../../src/support/collections.ts";
import { nameOf } from "../../src/support/paths.ts";
import { count, excerpt, formatNumber, withoutAccents } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { copiesToTry } from "../../src/prose/conflicts.ts";

/** A text that gives no order must be this long for its repetition to be no accident. */
const SHORTEST_BLOCK = 120;
/** Code examples share their imports and their set-up, so that each stands alone. */
const SHORTEST_EXAMPLE = 600;
const FEWEST_WORDS = 3;
/** In estimated tokens. Maintainers leave a smaller repetition alone. */
const SMALLEST_WARNING = 150;
/** A code span, whose content is kept; or emphasis, quotes, brackets, dashes and the punctuation that ends a word. */
const CODE_OR_PUNCTUATION = /`([^`]*)`|[*_"'“”‘’«»()[\]¿¡–—-]|[.,;:!?…](?![\p{L}\d=])/gu;

interface Passage {
  source: InstructionFile;
  span: Span;
  wording: string;
  /** Under other headings, the same words in one file are about something else. */
  topics: string;
}

export default defineRule({
  id: "duplicate-instruction",
  severity: "warning",
  severityVaries: `A repetition of fewer than ${SMALLEST_WARNING} estimated tokens is advice, except in the change that adds it.`,
  summary: "The same instruction or block is loaded twice",
  explanation: `It is paid for twice, and one day only one copy gets edited and the two conflict. The rule compares
wording, without case, accents, markup and punctuation, between files that one agent loads together. It gives one
finding for each pair of files. Within one file, a sentence that is repeated under another heading is assumed to be
intended. Symbols count, so \`==\` is not \`===\`, and code blocks must match in all but their spacing.`,
  examples: () => ({
    bad: {
      "CLAUDE.md": "- Run the tests before every commit.\n",
      "api/CLAUDE.md": "- **Run the tests** before every commit\n",
    },
    good: { "CLAUDE.md": "- Run the tests before every commit.\n", "api/CLAUDE.md": "- Validate every request.\n" },
  }),
  alsoSilencedAt: "related",
  *check(project) {
    const { graph, open, tokensOf } = project;
    const repeats = [...groupBy(passagesOf(project), ({ wording }) => wording).values()].flatMap((copies) =>
      copies.flatMap((later, index) => {
        const isRepeatOf = ({ source, topics, span }: Passage): boolean =>
          source === later.source
            ? topics === later.topics && span.end <= later.span.start
            : graph.loadTogether(source, later.source);
        const earlier = copiesToTry(copies, index).find(isRepeatOf);
        return earlier ? [{ earlier, later }] : [];
      }),
    );
    for (const pair of groupBy(repeats, ({ earlier, later }) => `${earlier.span.file}\0${later.span.file}`).values()) {
      pair.sort((a, b) => a.later.span.start - b.later.span.start || b.later.span.end - a.later.span.end);
      const distinct = pair.filter(
        ({ later }, index) =>
          !pair.slice(Math.max(index - 30, 0), index).some((other) => other.later.span.end >= later.span.end),
      );
      const [first] = distinct;
      if (!first) continue;
      const textOf = ({ span }: Passage): string => open(span.file).slice(span);
      const where =
        first.earlier.source === first.later.source ? "earlier in this file" : `in ${first.earlier.span.file}`;
      const others = distinct.length > 1 ? ` and ${count(distinct.length - 1, "more passage")} are` : " is";
      const saving = tokensOf(distinct.map(({ later }) => textOf(later)).join(""));
      yield {
        severity: saving < SMALLEST_WARNING ? "advice" : "warning",
        severityIfNew: "warning",
        at: first.later.span,
        subject: first.earlier.source === first.later.source ? "" : nameOf(first.earlier.span.file),
        amount: distinct.length,
        message: `"${excerpt(textOf(first.later).replaceAll("**", ""), 60)}"${others} already ${where}`,
        help: `Keep one copy, which saves ${formatNumber(saving)} estimated tokens whenever both load.`,
        related: distinct.slice(0, 20).map(({ earlier, later }, index) => ({
          at: earlier.span,
          message: index
            ? `repeated on line ${open(later.span.file).positionAt(later.span.start).line}`
            : "the first copy",
        })),
      };
    }
  },
});

function passagesOf({ directions }: Project): Passage[] {
  const orders = groupBy(directions.all(), ({ source }) => source);
  return directions.files.flatMap((source) => {
    const { document } = source.memory;
    const sentences = (orders.get(source) ?? [])
      .filter(
        ({ claim: { polarity, sentence, isOpen } }) =>
          (polarity === "do" || polarity === "never") && !isOpen && ["prose", "item"].includes(sentence.form),
      )
      .map(({ claim: { sentence, topics } }) => ({
        source,
        span: sentence.span,
        wording: comparable(sentence.text),
        topics: [...topics, sentence.previous].join(),
      }))
      .filter(({ wording }) => wording.split(" ").length >= FEWEST_WORDS);
    const blocks = markdownOf(document)
      .blocks.filter((block) => isSubstantial(block, document))
      .map(({ kind, span, text }) => ({
        source,
        span,
        // Normalising a block of megabytes takes too much memory, so it is compared like code.
        wording: `block ${kind === "code" || text.length > 100_000 ? text.trim().replace(/\s+/g, " ") : comparable(text)}`,
        topics: "",
      }));
    return [...sentences, ...blocks];
  });
}

/** A text without what a writer varies freely: case, accents, markup, spacing and the punctuation of prose. */
function comparable(text: string): string {
  return withoutAccents(text)
    .toLowerCase()
    .replace(CODE_OR_PUNCTUATION, (_, code?: string) => ` ${code?.replace(/(?<=\w)[-_](?=\w)/g, " ") ?? ""} `)
    .replace(/\s+/g, " ")
    .trim();
}

function isSubstantial({ kind, text, span, container }: Block, document: Document): boolean {
  if (text.length < SHORTEST_BLOCK) return false;
  if (kind === "code") {
    const isExample = /^[`~]{3,} *(?!(?:sh|bash|zsh|shell|console|text)\b)\w/.test(document.slice(span));
    return !isExample || text.length >= SHORTEST_EXAMPLE;
  }
  // A credit or a link belongs in each file that it concerns.
  const ownWords = text.replace(/\[[^[\]]*\]\([^()]*\)|https?:\S+/g, "");
  return kind === "paragraph" && container?.kind !== "quote" && ownWords.length >= SHORTEST_BLOCK;
}
