// Keys that the client would read if they were spelt as this kind of file spells them.
import { fieldOf, fieldsOf, type Data, type Field } from "../../syntax/data.ts";
import { isTypoOf } from "../../support/nearest.ts";
import { withoutAccents } from "../../support/wording.ts";

export interface WrongKey {
  field: Field;
  instead: string;
}

/** A shorter key is too often one letter away from a key of the author's own. */
const SHORTEST_TYPO = 9;

/** A key without its case, accents and separators. */
export function foldKey(key: string): string {
  return withoutAccents(key).toLowerCase().replace(/[-_ ]/g, "");
}

/**
 * The fields whose key is a misspelling of one of `known`, unless the right key is there too.
 * `aliases` maps keys of other kinds of file, in the form that `foldKey` gives, to the key that is meant here.
 */
export function wrongKeysIn(
  data: Data | undefined,
  known: readonly string[],
  aliases: Record<string, string> = {},
): WrongKey[] {
  return fieldsOf(data).flatMap((field) => {
    if (known.includes(field.key)) return [];
    const folded = foldKey(field.key);
    const instead = Object.hasOwn(aliases, folded)
      ? aliases[folded]
      : known.find((key) => isSpellingOf(folded, foldKey(key)));
    return instead && !fieldOf(data, instead) ? [{ field, instead }] : [];
  });
}

function isSpellingOf(typed: string, key: string): boolean {
  // `description_es` and `description2` are the author's own.
  const isOwn = typed.startsWith(key) && typed !== `${key}s`;
  return (
    typed === key ||
    (key.length >= SHORTEST_TYPO && Math.abs(key.length - typed.length) < 2 && !isOwn && isTypoOf(typed, key))
  );
}
