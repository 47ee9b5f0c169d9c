// What the client tells the model about a skill or a command.
import { scalarOf, valueOf, type Data } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";

/** Undefined for a value that the client does not take for true or false. */
export function flagOf(data: Data | undefined): boolean | undefined {
  const text = String(scalarOf(data));
  return /^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined;
}

/** A field's text. A list or a map gives none. */
export function textUnder(document: Document, key: string): string {
  return String(scalarOf(valueOf(frontMatterOf(document)?.data, key)) ?? "").trim();
}

export function isListed(document: Document): boolean {
  return !flagOf(valueOf(frontMatterOf(document)?.data, "disable-model-invocation"));
}

/** The description and `when_to_use` as the client joins them, before it cuts them to length. */
export function listedText(document: Document): string {
  return ["description", "when_to_use"].flatMap((key) => textUnder(document, key) || []).join(" - ");
}
