// Looks up the quotes of a model's findings, and turns those that hold into problems.
import type { Problem, Rule } from "../../rules/define-rule.ts";
import reviewContradiction from "../../rules/review/review-contradiction.ts";
import reviewStale from "../../rules/review/review-stale.ts";
import { redactorOf } from "../secrets/redact.ts";
import { cached } from "../support/collections.ts";
import { isPersonal, joinPath } from "../support/paths.ts";
import { excerpt } from "../support/wording.ts";
import { documentAt, type Sources } from "../syntax/document-cache.ts";
import { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { wordingOf } from "../../rules/text/conflict-problem.ts";
import type { ClaimedFinding } from "./answer.ts";

const KINDS = {
  contradiction: {
    rule: reviewContradiction,
    help: "A model found this, and may be wrong. If it is right, correct one side, or say when each applies.",
  },
  stale: {
    rule: reviewStale,
    help: "A model found this, and may be wrong. If it is right, correct the statement or remove it.",
  },
};

export const REVIEW_RULES: readonly Rule[] = Object.values(KINDS).map(({ rule }) => rule);

/** Finds where a quote stands in a file of the project. */
export type QuoteFinder = (file: string, quote: string) => Span | undefined;

/** White space and the encoding of accents do not count. A quote may have the prompt's stars in place of a secret. */
export function quoteFinder(sources: Sources, withSecrets: readonly Document[]): QuoteFinder {
  const searchable = new Map<Document, Searchable[]>();
  return (file, quote) => {
    const document = documentAt(sources, joinPath("", file.replaceAll("\\", "/")));
    if (!document || isPersonal(document.path)) return undefined;
    const versions = cached(searchable, document, () =>
      [...new Set([document.text, redactorOf([document, ...withSecrets])(document.text)])].map(searchableOf),
    );
    // A model may copy an escape of the prompt's JSON as it stands.
    const unescaped = quote.replace(/\\u([\da-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
    for (const { text: wanted } of [quote, unescaped].map(searchableOf)) {
      for (const { text, offsets } of versions) {
        const index = wanted ? text.indexOf(wanted) : -1;
        if (index >= 0) return document.span(offsets[index] ?? 0, (offsets[index + wanted.length - 1] ?? 0) + 1);
      }
    }
    return undefined;
  };
}

/** A text without white space and with its accents taken apart, and where each of its characters came from. */
interface Searchable {
  text: string;
  offsets: number[];
}

function searchableOf(source: string): Searchable {
  const offsets: number[] = [];
  const text = source.replace(/\s+|(\S)/g, (_, character: string | undefined, offset: number) => {
    const plain = character?.normalize("NFD") ?? "";
    for (let count = plain.length; count > 0; count--) offsets.push(offset);
    return plain;
  });
  return { text, offsets };
}

/** Undefined unless every quote stands in its file, and one of them in one of the `reviewed` agent files. */
export function problemOf(
  { open }: Sources,
  { kind, message, places }: ClaimedFinding,
  find: QuoteFinder,
  reviewed: ReadonlySet<string>,
  withSecrets: readonly Document[],
): { rule: Rule; problem: Problem } | undefined {
  const spans = places.flatMap(({ file, quote }) => find(file, quote) ?? []);
  const own = spans.filter(({ file }) => reviewed.has(file));
  const [at] = own;
  if (!at || spans.length < places.length) return undefined;

  // A model quotes more or less of a line from one run to the next, so the subject is made of whole lines.
  const wordsAt = ({ file, start }: Span): string =>
    excerpt(wordingOf(open(file).slice(open(file).lineAt(start))), 200);
  const sides = kind === "stale" ? [at] : own.slice(0, 2);
  // A model that has read the code may repeat a secret that no agent file holds.
  const redact = redactorOf([...withSecrets, new Document("answer.md", { bytes: Buffer.from(message) })]);
  const { rule, help } = KINDS[kind];
  const problem = {
    at,
    subject: sides.map(wordsAt).sort().join(" | "),
    message: excerpt(redact(message), 600),
    help,
    related: spans
      .filter((span) => span !== at)
      .map((span) => ({ at: span, message: `"${excerpt(open(span.file).slice(span))}"` })),
  };
  return { rule, problem };
}
