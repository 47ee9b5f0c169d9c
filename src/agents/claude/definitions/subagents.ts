// Why the client drops a subagent.
import { fieldOf, scalarOf, stringOf, type Data } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Span } from "../../../syntax/span.ts";
import { excerpt } from "../../../support/wording.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { entryFaultsOf } from "../hooks/entries.ts";
import { MAX_SUBAGENT_BYTES, MAX_SUBAGENT_NAME } from "../tables.ts";

export interface Drop {
  cause: "size" | "no-front-matter" | "syntax" | "cut" | "no-name" | "name" | "description" | "hooks";
  at: Span;
  /** Completes "The subagent is dropped: …". */
  reason: string;
}

/** Why the client drops a subagent, or undefined if it loads. A plugin's subagents load even without front matter. */
export function dropOf(document: Document): Drop | undefined {
  return document.parsed(findDrop);
}

function findDrop(document: Document): Drop | undefined {
  const firstLine = document.span(document.start, document.text.search(/[\r\n]|$/));
  if (document.size > MAX_SUBAGENT_BYTES) return { cause: "size", at: firstLine, reason: "the file is over 1 MiB" };
  const frontMatter = frontMatterOf(document);
  if (!frontMatter) return { cause: "no-front-matter", at: firstLine, reason: "it does not start with front matter" };

  const { data, fault, cut } = frontMatter;
  const drop: Drop | undefined = fault
    ? { cause: "syntax", at: fault.span, reason: `its front matter is not valid YAML (${excerpt(fault.message)})` }
    : (nameDrop(data, firstLine) ?? descriptionDrop(data, firstLine) ?? hooksDrop(data));
  return drop && cut ? { cause: "cut", at: cut, reason: "its front matter ends early, at this `---`" } : drop;
}

function nameDrop(data: Data | undefined, firstLine: Span): Drop | undefined {
  const field = fieldOf(data, "name");
  if (!field) return { cause: "no-name", at: firstLine, reason: "it has no `name`" };
  const name = stringOf(field.value);
  const drop = (reason: string): Drop => ({ cause: "name", at: field.keySpan, reason: `its \`name\` ${reason}` });
  if (isEmpty(field.value)) return drop("is empty");
  if (name === undefined) return drop("is not text");
  if (name.normalize("NFKC").includes(":")) return drop("holds a colon");
  if (name.startsWith("-")) return drop("starts with a hyphen");
  return name.length > MAX_SUBAGENT_NAME ? drop(`is over ${MAX_SUBAGENT_NAME} characters`) : undefined;
}

function descriptionDrop(data: Data | undefined, firstLine: Span): Drop | undefined {
  const field = fieldOf(data, "description");
  if (!field) return { cause: "description", at: firstLine, reason: "it has no `description`" };
  if (stringOf(field.value)) return undefined;
  return {
    cause: "description",
    at: field.keySpan,
    reason: `its \`description\` is ${isEmpty(field.value) ? "empty" : "not text"}`,
  };
}

function hooksDrop(data: Data | undefined): Drop | undefined {
  const hooks = fieldOf(data, "hooks");
  if (hooks && (hooks.value.kind === "list" || scalarOf(hooks.value)))
    return { cause: "hooks", at: hooks.keySpan, reason: "`hooks` is not a map of events" };
  const guard = entryFaultsOf(data, hooks?.value).find(({ discardsFile }) => discardsFile);
  return guard && { cause: "hooks", at: guard.at, reason: guard.reason };
}

function isEmpty(data: Data): boolean {
  return scalarOf(data) === null || scalarOf(data) === "";
}
