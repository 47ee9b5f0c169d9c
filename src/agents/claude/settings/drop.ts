// Why the client discards a settings file as a whole.
import { valueOf } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { jsonFaultOf, meantData, type JsonFault } from "../../../syntax/json-faults.ts";
import { faultsOf, objectOf } from "../../../syntax/schema.ts";
import { lazy } from "../../../support/collections.ts";
import { entryFaultsOf } from "../hooks/entries.ts";
import { strictSettings } from "./schema.ts";

export interface SettingsDrop extends JsonFault {
  /** "syntax", or the keys that lead to the wrong value. */
  cause: string;
  keys: string[];
}

const schema = lazy(() => objectOf({}, strictSettings()));

/** The faults for which the client discards a settings file. One is enough. */
export function dropsOf(document: Document): SettingsDrop[] {
  return document.parsed(findDrops);
}

function findDrops(document: Document): SettingsDrop[] {
  const syntax = jsonFaultOf(document);
  const data = meantData(document);
  const values = (data ? faultsOf(schema(), data, "the file") : []).map(({ path, keys, at, reason }) => ({
    ...{ cause: path, keys, at, reason },
    help: "Correct the value. If a newer client takes it, add its key to `claude.keys` in agents-lint.config.json.",
  }));
  const guards = entryFaultsOf(data, valueOf(data, "hooks")).filter(({ discardsFile }) => discardsFile);
  return [...(syntax ? [{ ...syntax, cause: "syntax", keys: [] }] : []), ...values, ...guards];
}
