// How the Cline CLI reads a rule or a skill. Both have the same front matter, and a fault in it drops the whole file.
import { fieldOf, repeatedField, scalarOf, stringOf, valueOf, type Data, type Parsed } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { startOf, type Span } from "../../syntax/span.ts";
import { parseYaml } from "../../syntax/yaml.ts";
import { excerpt } from "../../support/wording.ts";
import type { Fault } from "../common/fault.ts";

export interface Definition {
  /** The `name` in its front matter. */
  name: string | undefined;
  /** What the model gets. */
  body: Span;
  /** Why the client cannot read it. */
  fault: Fault | undefined;
  /** Why it does not load although nothing is wrong with it, as a clause: it is switched off, or has no text. */
  unwanted: string | undefined;
}

/** The client allows no blank line above it, no space after its first line, and no front matter without a line in it. */
const FRONT_MATTER = /^(---\r?\n)([^]*?)\r?\n---/;
export const NO_TEXT = "it has no text";
const RULE_TYPES = { name: "string", disabled: "boolean", enabled: "boolean" };

export function readRule(document: Document): Definition {
  return read(document, RULE_TYPES);
}

export function readSkill(document: Document): Definition {
  return read(document, { ...RULE_TYPES, description: "string" });
}

function read(document: Document, types: Record<string, string>): Definition {
  const [whole = "", opening = "", yaml = ""] = FRONT_MATTER.exec(document.text.slice(document.start)) ?? [];
  const offset = document.start + opening.length;
  const locate = (start: number, end: number): Span => document.span(offset + start, offset + end);
  const parsed: Parsed = (whole && document.withinLimits(() => parseYaml(yaml, locate))) || {};
  const { data } = parsed;
  const body = document.span(document.start + whole.length, document.text.length);
  const isOff = scalarOf(valueOf(data, "disabled")) ?? scalarOf(valueOf(data, "enabled")) === false;
  const isBlank = document.isUtf8 && !document.slice(body).trim();
  return {
    name: stringOf(valueOf(data, "name"))?.trim() || undefined,
    body,
    fault: parsed.fault
      ? {
          at: parsed.fault.span,
          reason: `its front matter is not valid YAML (${excerpt(parsed.fault.message, 80)})`,
          help: "Put the value between quotes, or correct the indentation.",
        }
      : (repeatedKey(data) ?? wrongType(data, types)),
    unwanted: isOff === true ? "its front matter switches it off" : isBlank ? NO_TEXT : undefined,
  };
}

/** Why the client leaves a file out, whether or not its author meant that. */
export function dropOf(document: Document, { fault, unwanted }: Definition): Fault | undefined {
  return fault ?? (unwanted ? { at: startOf(document.path), reason: unwanted, help: "" } : undefined);
}

function repeatedKey(data: Data | undefined): Fault | undefined {
  const field = repeatedField(data);
  return (
    field && { at: field.keySpan, reason: `it has \`${excerpt(field.key)}\` twice`, help: "Remove one of the two." }
  );
}

function wrongType(data: Data | undefined, types: Record<string, string>): Fault | undefined {
  for (const [key, type] of Object.entries(types)) {
    const field = fieldOf(data, key);
    const value = scalarOf(field?.value);
    if (!field || value === null || typeof value === type) continue;
    return type === "string"
      ? { at: field.keySpan, reason: `its \`${key}\` is not a string`, help: "Put it between quotes." }
      : {
          at: field.keySpan,
          reason: `its \`${key}\` is not true or false`,
          help: "Write true or false, without quotes.",
        };
  }
  return undefined;
}
