import { cached } from "./collections.ts";

const KEY_LENGTH = 4;

/**
 * Finds the few patterns that may match a text, so that many patterns and many texts are not all tried on each other.
 * Each pattern is filed under a few letters of its literal parts, which every text that it matches must contain.
 */
export class LiteralIndex<Pattern> {
  /** The patterns' positions by key. Those whose literal parts are too short are under "". */
  readonly #positions = new Map<string, number[]>();

  constructor(
    readonly patterns: readonly Pattern[],
    literalsOf: (pattern: Pattern) => string[],
  ) {
    const sizeOf = (key: string): number => this.#positions.get(key)?.length ?? 0;
    for (const [position, pattern] of patterns.entries()) {
      const keys = literalsOf(pattern).flatMap(keysIn);
      const leastUsed = keys.reduce((best, key) => (sizeOf(key) < sizeOf(best) ? key : best), keys[0] ?? "");
      cached(this.#positions, leastUsed, () => []).push(position);
    }
  }

  /** The patterns that may match `text`, in their original order. Letter case does not count. */
  candidates(text: string): Pattern[] {
    const positions = [...new Set(["", ...keysIn(text)])].flatMap((key) => this.#positions.get(key) ?? []);
    return positions.sort((a, b) => a - b).map((position) => this.patterns[position] as Pattern);
  }
}

function keysIn(text: string): string[] {
  const folded = text.toLowerCase();
  return Array.from({ length: folded.length - KEY_LENGTH + 1 }, (_, start) => folded.slice(start, start + KEY_LENGTH));
}
