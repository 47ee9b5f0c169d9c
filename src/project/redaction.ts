import type { Document } from "../documents/document.ts";
import { cached } from "../support/collections.ts";
import { secretsOf } from "./secrets.ts";

/** Enough to tell which one it is, and as a rule only its issuer's prefix. */
const SHOWN = 4;
/** A message may quote a secret cut short or in lower case. From this many characters on, that is hidden too. */
const RECOGNISED = 8;

/** Returns what puts stars in place of these documents' secrets in any text. Its length stays the same. */
export function redactorOf(documents: Iterable<Document>): (text: string) => string {
  const byStart = new Map<string, string[]>();
  for (const document of new Set(documents)) {
    const lines = secretsOf(document).flatMap(({ span }) =>
      document
        .slice(span)
        .toLowerCase()
        .split(/\s*\n\s*/),
    );
    for (const line of lines)
      if (line.length >= RECOGNISED) cached(byStart, line.slice(0, RECOGNISED), () => []).push(line);
  }
  if (!byStart.size) return (text) => text;

  return (text) => {
    const lower = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    let [result, done] = ["", 0];
    for (let start = 0; start + RECOGNISED <= text.length; start++) {
      const candidates = byStart.get(lower.slice(start, start + RECOGNISED));
      if (!candidates) continue;
      const length = candidates.reduce((most, secret) => Math.max(most, sharedLength(secret, lower, start)), 0);
      const shown = length >= 20 ? SHOWN : 0;
      result += text.slice(done, start + shown) + "*".repeat(length - shown);
      done = start + length;
      start = done - 1;
    }
    return result + text.slice(done);
  };
}

function sharedLength(secret: string, text: string, start: number): number {
  let length = 0;
  while (length < secret.length && secret[length] === text[start + length]) length++;
  return length;
}
