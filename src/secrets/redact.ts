import type { Document } from "../syntax/document.ts";
import { secretsOf } from "./find.ts";

/** A message may quote a piece of a secret, or change its case. From this many characters on, a piece is hidden. */
const SHORTEST_PIECE = 8;
/** An issuer's prefix tells which secret it is, and is no part of it. */
const PREFIX = /^[a-z]{2,6}[-_]|^-----.*/gim;

/** Returns what puts stars in place of these documents' secrets in any text. Its length stays the same. */
export function redactorOf(documents: Iterable<Document>): (text: string) => string {
  const secrets = [...new Set(documents)].flatMap((document) =>
    secretsOf(document).map(({ span }) => document.slice(span)),
  );
  const pieces = new Set(
    secrets.flatMap((secret) => piecesOf(secret.length > 20 ? secret.replace(PREFIX, "") : secret)),
  );
  if (!pieces.size) return (text) => text;
  return (text) => {
    const characters = text.split("");
    piecesOf(text).forEach((piece, start) => pieces.has(piece) && characters.fill("*", start, start + SHORTEST_PIECE));
    return characters.join("");
  };
}

function piecesOf(text: string): string[] {
  const lower = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return Array.from({ length: text.length - SHORTEST_PIECE + 1 }, (_, start) =>
    lower.slice(start, start + SHORTEST_PIECE),
  );
}
