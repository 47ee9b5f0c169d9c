import { Document } from "../syntax/document.ts";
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
/** A letter, a digit or an ellipsis. The first branch passes over the letter of an escape such as JSON's `\n`. */
const COMPARED = /\\[nrt]|([a-z\d…])/gi;
/** Inside a hidden piece these characters stay, so that JSON, HTML and lines keep their shape. */
const STRUCTURE = /[\s"'\\<>&;:,[\]{}…]/;

/** Returns a function that puts stars in place of these documents' secrets in any text, and keeps its length. */
export function redactorOf(documents: Iterable<Document>): (text: string) => string {
  const pieces = new Set<string>();
  for (const document of new Set(documents)) {
    for (const { span } of secretsOf(document)) {
      const secret = document.slice(span);
      const { letters } = lettersOf(secret.length > 20 ? secret.replace(PREFIX, "") : secret);
      const size = Math.max(Math.min(letters.length, SHORTEST_PIECE), SHORTEST_START);
      for (let start = 0; start + size <= letters.length; start++) pieces.add(letters.slice(start, start + size));
      for (let end = SHORTEST_START; end < size; end++) pieces.add(`${letters.slice(0, end)}…`);
    }
  }
  if (!pieces.size) return (text) => text;
  const sizes = new Set([...pieces].map(({ length }) => length));

  const holdsPiece = (letters: string): boolean => {
    for (const size of sizes)
      for (let start = 0; start + size <= letters.length; start++)
        if (pieces.has(letters.slice(start, start + size))) return true;
    return false;
  };

  return (text) => {
    // Few texts hold a secret, and this test is much quicker than finding where it stands.
    if (!holdsPiece(text.replace(/\\[nrt]|[^a-z\d…]/gi, "").toLowerCase())) return text;
    const { letters, offsets } = lettersOf(text);
    const characters = text.split("");
    for (const size of sizes) {
      for (let start = 0; start + size <= letters.length; start++) {
        if (!pieces.has(letters.slice(start, start + size))) continue;
        for (let at = offsets[start] ?? 0; at <= (offsets[start + size - 1] ?? 0); at++) {
          const isEscaped = text[at - 1] === "\\" && /[nrt]/.test(text.charAt(at));
          if (!isEscaped && !STRUCTURE.test(text.charAt(at))) characters[at] = "*";
        }
      }
    }
    return characters.join("");
  };
}

/** A text of unknown origin, such as an error's message, without its own secrets and those of `documents`. */
export function redactText(text: string, documents: readonly Document[]): string {
  return withoutPasswords(redactorOf([...documents, new Document("message", { bytes: Buffer.from(text) })])(text));
}

/** The characters of a text that are compared, in lower case, and where each of them stands. */
function lettersOf(text: string): { letters: string; offsets: number[] } {
  const [letters, offsets] = [[] as string[], [] as number[]];
  for (const { 1: letter, index } of text.matchAll(COMPARED)) {
    if (!letter) continue;
    letters.push(letter);
    offsets.push(index);
  }
  return { letters: letters.join("").toLowerCase(), offsets };
}
