// The baseline: findings that a repository accepts for now. One line of JSON each, so that git can merge it.
import * as v from "valibot";
import { documentAt, type Sources } from "./document-cache.ts";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";
import { UsageError } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";

export const BASELINE_NAME = "agents-lint.baseline.jsonl";
const VERSION = 1;
const SIZE_LIMIT = `${LIMITS.fileBytes / 2 ** 20} MiB`;

/** See `Problem` for `subject` and `amount`. */
export interface BaselineEntry {
  file: string;
  rule: string;
  subject: string;
  amount: number;
}

export type PlacedEntry = BaselineEntry & { span: Span };

/** The text of a baseline. Throws `UsageError` if it would be too large to be read back. */
export function formatBaseline(entries: readonly BaselineEntry[], lineEnd = "\n"): string {
  const lines = entries.map(({ file, rule, subject, amount }) =>
    // JSON has no infinity, which a plugin's rule may give as an amount.
    JSON.stringify({
      file,
      rule,
      subject: subject || undefined,
      amount: Math.min(amount, Number.MAX_VALUE) || undefined,
    }),
  );
  const text = [JSON.stringify({ version: VERSION }), ...lines.sort(), ""].join(lineEnd);
  // Git may check the file out with CRLF, which adds a byte to each line.
  if (Buffer.byteLength(text) + lines.length + 1 <= LIMITS.fileBytes) return text;
  throw new UsageError(
    `${BASELINE_NAME} would be over ${SIZE_LIMIT}, so it was not written; ignore the files or switch off the rule with the most findings`,
  );
}

/** The entries of the project's baseline, or none if it has none. Throws `UsageError` if it cannot be read whole. */
export function readBaseline(sources: Sources): PlacedEntry[] {
  if (!sources.snapshot.entry(BASELINE_NAME)) return [];
  const document = documentAt(sources, BASELINE_NAME);
  if (!document) throw new UsageError(`${BASELINE_NAME} is neither a file nor a link to one in the project; remove it`);
  return document.parsed(parseBaseline);
}

function parseBaseline(document: Document): PlacedEntry[] {
  const { path, contents } = document;
  if ("reason" in contents) throw new UsageError(`cannot read ${path}: ${contents.reason}`);
  if ("size" in contents) throw new UsageError(`${path} is over ${SIZE_LIMIT}; run agents-lint baseline`);
  if (!document.isUtf8 || document.text.includes("\0"))
    throw new UsageError(`${path} is not in UTF-8; convert it, or run agents-lint baseline`);
  const entry = v.object({
    file: v.string(),
    rule: v.string(),
    subject: v.optional(v.string(), ""),
    amount: v.optional(v.number(), 0),
  });
  const line = v.pipe(v.string(), v.parseJson(), v.union([v.object({ version: v.number() }), entry]));
  const entries: PlacedEntry[] = [];
  for (let number = 1; number <= document.lineCount; number++) {
    const span = document.line(number);
    if (!document.slice(span).trim()) continue;
    const { success, output } = v.safeParse(line, document.slice(span));
    const place = `${path}:${number}`;
    if (!success)
      throw new UsageError(`${place}: not an entry of the baseline; correct it, or run agents-lint baseline`);
    if (!("version" in output)) entries.push({ ...output, span });
    else if (output.version !== VERSION)
      throw new NewerBaselineError(`${place}: version ${output.version} is for a newer agents-lint`);
  }
  return entries;
}

/** The baseline was written by a later release, so it must not be replaced. */
export class NewerBaselineError extends UsageError {}
