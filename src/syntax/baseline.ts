// The baseline: findings that a repository accepts for now. One line of JSON each, so that git can merge it.
import * as v from "valibot";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";
import { UsageError } from "../support/errors.ts";

export const BASELINE_NAME = "agents-lint.baseline.jsonl";
const VERSION = 1;

/** See `Problem` for `subject` and `amount`. */
export interface BaselineEntry {
  file: string;
  rule: string;
  subject: string;
  amount: number;
}

export type PlacedEntry = BaselineEntry & { span: Span };

export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries.map(({ file, rule, subject, amount }) =>
    JSON.stringify({ file, rule, subject: subject || undefined, amount: amount || undefined }),
  );
  return `${[JSON.stringify({ version: VERSION }), ...lines.sort()].join("\n")}\n`;
}

/** Throws `UsageError`. */
export function parseBaseline(document: Document): PlacedEntry[] {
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
    const place = `${document.path}:${number}`;
    if (!success)
      throw new UsageError(`${place}: not an entry of the baseline; correct it, or run agents-lint baseline`);
    if (!("version" in output)) entries.push({ ...output, span });
    else if (output.version !== VERSION)
      throw new NewerBaselineError(`${place}: version ${output.version} is for a newer agents-lint`);
  }
  return entries;
}

export class NewerBaselineError extends UsageError {}
