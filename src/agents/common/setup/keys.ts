// Keys that a client does not know: misspelt ones, other clients' names, and keys in the wrong table.
import { excerpt, listOf, words } from "../../../support/wording.ts";
import { fieldsOf, lastFieldsOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { KeyTable, SetupFault, SetupFormat } from "./format.ts";
import { meantBy } from "./names.ts";
import { fieldsAt } from "./read.ts";

export const IGNORED = { effect: "ignores this setting" };

export function keyFaults(data: Data, table: KeyTable, format: SetupFormat): SetupFault[] {
  const { known, instead = {}, isClosed, isStrict = isClosed } = table;
  const outcome = (isStrict && format.rejection) || IGNORED;
  const top = words(known[""] ?? "");
  const atTop = new Set(fieldsOf(data).map(({ key }) => key));
  const renamed = Object.entries(instead).flatMap(([wrong, right]) => {
    const written = new Set(fieldsAt(data, right).map(({ path }) => path));
    return fieldsAt(data, wrong).flatMap(({ keySpan, path }): SetupFault[] => {
      const meant = right.replace("*", () => path.split(".")[wrong.split(".").indexOf("*")] ?? "");
      // Beside the right key, a wrong one is there for another client, or for an older one.
      if (!isStrict && meant && written.has(meant)) return [];
      const help = meant ? `Write \`${excerpt(meant)}\`.` : "Remove it.";
      return [{ at: keySpan, subject: path, outcome, reason: `it has no key \`${excerpt(path)}\``, help }];
    });
  });
  const unknown = Object.entries(known).flatMap(([under, list]) => {
    const names = words(list);
    return fieldsAt(data, under).flatMap((parent) =>
      lastFieldsOf(parent.value).flatMap(({ key, keySpan }): SetupFault[] => {
        if (names.includes(key)) return [];
        const place = { at: keySpan, subject: parent.path ? `${parent.path}.${key}` : key, outcome };
        const meant = meantBy(key, names);
        const reason = `it has no key \`${excerpt(place.subject)}\``;
        if (meant && !valueOf(parent.value, meant)) return [{ ...place, reason, help: `Write \`${meant}\`.` }];
        if (top.includes(key) && !atTop.has(key)) return [{ ...place, ...belowTable(key, parent.path, format) }];
        return isClosed ? [{ ...place, reason, help: `Remove it. The keys are ${listOf(names, 20)}.` }] : [];
      }),
    );
  });
  return [...renamed, ...unknown];
}

/** The wording for a key that belongs at the top of the file. */
export function belowTable(key: string, table: string, { syntax }: SetupFormat): Pick<SetupFault, "reason" | "help"> {
  return syntax === "toml"
    ? {
        reason: `${key} stands below the header [${excerpt(table)}], so it belongs to that table`,
        help: "Move it above the first header.",
      }
    : { reason: `\`${key}\` stands inside \`${excerpt(table)}\``, help: "Move it to the top level." };
}
