import { distance } from "fastest-levenshtein";

/** The valid name that is closest to a mistyped one. A name that contains it, or that it contains, comes first. */
export function nearest(typed: string, names: readonly string[]): string {
  const wanted = typed.toLowerCase();
  const cost = (name: string): number => {
    const edits = distance(wanted, name.toLowerCase());
    const overlaps = wanted.length > 3 && (name.toLowerCase().includes(wanted) || wanted.includes(name.toLowerCase()));
    return overlaps ? Math.min(edits, 2 + edits / 100) : edits;
  };
  return names.map((name) => ({ name, cost: cost(name) })).reduce((a, b) => (b.cost < a.cost ? b : a)).name;
}

/** Whether `typed` differs from `name` by one letter, by a swap, or by two letters in a long word. Case does not count. */
export function isTypoOf(typed: string, name: string): boolean {
  if (Math.abs(typed.length - name.length) > 2) return false;
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  const edits = distance(a, b);
  const sameLetters = (): boolean => [...a].sort().join("") === [...b].sort().join("");
  return edits <= 1 || (edits === 2 && (b.length >= 8 || sameLetters()));
}

export function unknownName(kind: string, typed: string, names: readonly string[]): string {
  return `unknown ${kind} "${typed}"; did you mean "${nearest(typed, names)}"?`;
}
