import { cached } from "../../support/collections.ts";

/** A term that more claims than this share is too common to search by. This also bounds the work for each claim. */
const MOST_CANDIDATES = 100;

/** Finds the claims that share a term with a given one, so that no comparison runs over all pairs. */
export class TermIndex<Item> {
  readonly #items = new Map<string, Item[]>();

  constructor(items: Iterable<Item>, termsOf: (item: Item) => readonly string[]) {
    for (const item of items) {
      const terms = termsOf(item);
      for (const key of [...terms, keyOfAll(terms)]) cached(this.#items, key, () => []).push(item);
    }
  }

  /** The items that have exactly these terms, and those that have one of the two rarest of them. */
  candidates(terms: readonly string[]): Set<Item> {
    const lists = terms
      .map((term) => this.#items.get(term) ?? [])
      .filter(({ length }) => length > 0 && length <= MOST_CANDIDATES);
    const [rarest = [], next = []] = lists.sort((a, b) => a.length - b.length);
    return new Set([...(this.#items.get(keyOfAll(terms))?.slice(0, MOST_CANDIDATES) ?? []), ...rarest, ...next]);
  }
}

function keyOfAll(terms: readonly string[]): string {
  return `\0${terms.toSorted().join("\0")}`;
}
