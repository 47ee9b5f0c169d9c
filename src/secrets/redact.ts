import { Document } from "../syntax/document.ts";
import type { Range } from "../syntax/span.ts";
import { secretsOf } from "./find.ts";
import { withoutPasswords } from "./passwords.ts";

/**
 * A message may quote only a piece of a secret, or change its case or its punctuation. So letters and digits alone
 * are compared, and a piece is hidden from this many of them on.
 */
const SHORTEST_PIECE = 8;
/** The start of a secret that an ellipsis cuts off is hidden from this many on. */
const SHORTEST_START = 3;
/** An issuer's prefix tells which secret it is, and is no part of it. */
const PREFIX = /^[a-z]{2,6}[-_]|^-----.*/gim;
/** All but letters, digits and ellipses, and the letter of an escape such as JSON's `\n`. */
const NOT_COMPARED = /\\[nrtNRT]|[^a-zA-Z\d…]/g;
/** Inside a hidden piece these characters stay, so that JSON, HTML and lines keep their shape. */
const STRUCTURE = /[\s"'\\<>&;:,[\]{}…]/;

/** Returns a function that puts stars in place of these documents' secrets in any text, and keeps its length. */
export function redactorOf(documents: Iterable<Document>): (text: string) => string {
  const pieces = new Set<string>();
  for (const document of new Set(documents)) {
    for (const { span } of secretsOf(document)) {
      const secret = document.slice(span);
      const letters = lettersOf(secret.length > 20 ? secret.replace(PREFIX, "") : secret);
      const size = Math.max(Math.min(letters.length, SHORTEST_PIECE), SHORTEST_START);
      for (let start = 0; start + size <= letters.length; start++) pieces.add(letters.slice(start, start + size));
      for (let end = SHORTEST_START; end < size; end++) pieces.add(`${letters.slice(0, end)}…`);
    }
  }
  if (!pieces.size) return (text) => text;
  const sizes = new Set([...pieces].map(({ length }) => length));
  const wholeSizes = new Set([...pieces].flatMap((piece) => (piece.endsWith("…") ? [] : piece.length)));

  return (text) => {
    const letters = lettersOf(text);
    const found: Range[] = [];
    for (const size of letters.includes("…") ? sizes : wholeSizes)
      for (let start = 0; start + size <= letters.length; start++)
        if (pieces.has(letters.slice(start, start + size))) found.push({ start, end: start + size });
    return found.length ? withStars(text, found) : text;
  };
}

/** `ranges` count only the characters that are compared. */
function withStars(text: string, ranges: readonly Range[]): string {
  const blanked = text.replace(NOT_COMPARED, (passed) => " ".repeat(passed.length));
  const offsets = Array.from(blanked.matchAll(/[^ ]/g), ({ index }) => index);
  const characters = text.split("");
  for (const { start, end } of ranges) {
    for (let at = offsets[start] ?? 0; at <= (offsets[end - 1] ?? 0); at++) {
      const isEscaped = text[at - 1] === "\\" && /[nrt]/.test(text.charAt(at));
      if (!isEscaped && !STRUCTURE.test(text.charAt(at))) characters[at] = "*";
    }
  }
  return characters.join("");
}

/** A text of unknown origin, such as an error's message, without its own secrets and those of `documents`. */
export function redactText(text: string, documents: readonly Document[]): string {
  return withoutPasswords(redactorOf([...documents, new Document("message", { bytes: Buffer.from(text) })])(text));
}

/** The characters of a text that are compared, in lower case. */
function lettersOf(text: string): string {
  return text.replace(NOT_COMPARED, "").toLowerCase();
}
