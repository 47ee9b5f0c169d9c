import { createHash } from "node:crypto";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";

export interface Secret {
  span: Span;
  /** Its issuer, or the name that it stands under. */
  kind: string;
  /** False for a value that only may be a credential. It is hidden in every output, but not reported. */
  isCertain: boolean;
  /** True if only its name gives it away, and it may be made up: it stands in prose, or is a password of plain words. */
  mayBeExample?: boolean;
}

export const PLACEHOLDER =
  /example|sample|placeholder|your|changeme|dummy|fake|redacted|secret|passw|contrase|xxxx|(.)\1{5}|abcdef|12345|\.\.\.|[*<>{}$…]/i;

/** True if digits and letters take turns more often than in any name, and nothing marks the text as a placeholder. */
export function looksRandom(text: string, shortest: number): boolean {
  return (
    text.length >= shortest &&
    (text.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= shortest / 5 &&
    !PLACEHOLDER.test(text)
  );
}

/**
 * What tells this secret from any other, in a comparison and in the baseline: its kind and 32 bits of its hash.
 * So many values share those bits that the secret cannot be worked out from them.
 */
export function subjectOf(document: Document, { kind, span }: Secret): string {
  const hash = createHash("sha256");
  return `${kind} ${hash.update(document.slice(span).replaceAll("\r", "")).digest("hex").slice(0, 8)}`;
}
