import { isTypoOf } from "../../../support/nearest.ts";
import { HOOK_EVENTS } from "../tables.ts";
import { foldKey } from "../wrong-keys.ts";

/** The event that a key names or misspells. `isSameWord` is true if only its case or separators differ. */
export function meantEvent(key: string, newer: readonly string[]): { name: string; isSameWord: boolean } | undefined {
  const known = [...newer, ...HOOK_EVENTS];
  const same = known.includes(key) ? key : known.find((event) => foldKey(event) === foldKey(key));
  const name = same ?? known.find((event) => isTypoOf(foldKey(key), event));
  return name === undefined ? undefined : { name, isSameWord: name === same };
}
