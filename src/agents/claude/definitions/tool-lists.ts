// The tool names in front matter, split as the client splits them.
import { fieldsOf, itemsOf, stringsOf, valueOf, type Data, type Scalar } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import type { Span } from "../../../syntax/span.ts";
import type { Definition } from "./definitions.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { TOOL_EVENTS } from "../tables.ts";

export interface ToolName {
  /** The tool's name, without a specifier such as `(git diff:*)`. */
  name: string;
  /** The place of the name, or of the whole string if escapes hide where the name stands. */
  span: Span;
  /** True after a `#`. The author meant a comment, which the client reads as names in front matter that it repairs. */
  isInComment?: boolean;
}

export interface ToolList {
  key: string;
  /** "none" is a key that the client does not read in this kind of file. */
  effect: "grant" | "deny" | "approve" | "match" | "none";
  value: Data;
  names: ToolName[];
}

const TOOL_KEY = /^(tools|(dis)?allowed[-_]?tools)$/i;

const EFFECTS: Record<Definition["kind"], Record<string, ToolList["effect"]>> = {
  subagent: { tools: "grant", disallowedTools: "deny" },
  skill: { "allowed-tools": "approve", "disallowed-tools": "deny" },
  command: { "allowed-tools": "approve", "disallowed-tools": "deny" },
};

/** Commas and spaces separate entries, except up to the first `)` after a `(`. Line ends do not. */
export const ENTRY = /(?:\([^)]*\)?|[^, (])+/g;
/** With any other character, a matcher is a regular expression. */
const NAMES_ONLY = /^[\w|, -]+$/;

/** Every list of tools in a definition's front matter, the matchers and conditions of its hooks included. */
export function toolListsOf({ kind, document }: Definition): ToolList[] {
  // Most definitions name no tool, and this spares parsing their YAML.
  if (!document || !/tools|hooks/i.test(document.text)) return [];
  const data = frontMatterOf(document)?.data;
  const lists = fieldsOf(data)
    .filter(({ key }) => TOOL_KEY.test(key))
    .map(({ key, value }): ToolList => ({
      key,
      effect: EFFECTS[kind][key] ?? "none",
      value,
      names: namesIn(document, value, ENTRY),
    }));

  const groups = TOOL_EVENTS.flatMap((event) => itemsOf(valueOf(valueOf(data, "hooks"), event)));
  const matchers = groups
    .flatMap((group) => stringsOf(valueOf(group, "matcher")))
    .filter(({ value }) => NAMES_ONLY.test(value))
    .map((value): ToolList => ({ key: "matcher", effect: "match", value, names: namesIn(document, value, /[^|,]+/g) }));
  const conditions = groups
    .flatMap((group) => itemsOf(valueOf(group, "hooks")))
    .flatMap((handler) => stringsOf(valueOf(handler, "if")))
    .map((value): ToolList => ({
      key: "if",
      effect: "match",
      value,
      names: namesIn(document, value, /^\w+(?=\(|$)/g),
    }));
  return [...lists, ...matchers, ...conditions];
}

function namesIn(document: Document, data: Data, entries: RegExp): ToolName[] {
  return stringsOf(data).flatMap((scalar: Scalar & { value: string }) => {
    const source = document.slice(scalar.span);
    let [cursor, isInComment] = [0, false];
    return (scalar.value.match(entries) ?? []).flatMap((untrimmed) => {
      const entry = untrimmed.trim();
      const name = entry.replace(/(?<=.)\([^]*/, "");
      if (!name) return [];
      isInComment ||= name.startsWith("#");
      const found = source.slice(0, cursor + name.length + 1000).indexOf(name, cursor);
      if (found < 0) return [{ name, span: scalar.span, isInComment }];
      // The search goes on after the specifier, so that the next name is not found inside it.
      cursor = entry === name ? found + name.length : Math.max(source.indexOf(")", found), found + name.length);
      return [
        { name, isInComment, span: document.span(scalar.span.start + found, scalar.span.start + found + name.length) },
      ];
    });
  });
}
