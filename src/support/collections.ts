export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const first = new Map<unknown, Item>();
  for (const item of items) cached(first, keyOf(item), () => item);
  return [...first.values()];
}

/** A Map or a WeakMap. */
type Store<Key, Value> = Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown };

/** The value under `key`, computed and stored on first use. */
export function cached<Key, Value>(map: Store<Key, Value>, key: Key, compute: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known as Value;
  const value = compute();
  map.set(key, value);
  return value;
}

/** A function that computes its value on the first call only. */
export function lazy<Value>(compute: () => Value): () => Value {
  let box: { value: Value } | undefined;
  return () => (box ??= { value: compute() }).value;
}

/** How many items at the start of `sorted` pass `test`, by binary search. No item may pass after one has failed. */
export function countLeading<Item>(sorted: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
