// Explains why a client's strict JSON parser rejects a file, and reads what the author meant by it.
import { fieldsOf, itemsOf, type Data, type Field } from "./data.ts";
import type { Document } from "./document.ts";
import { parseJson, parseJsonc } from "./json.ts";
import { applyEdits, type Edit, type Span } from "./span.ts";

export interface JsonFault {
  at: Span;
  reason: string;
  help: string;
  /** The edits that mend it. Given only if they make the whole file valid. */
  edits?: Edit[] | undefined;
}

/** The file's values, with comments and trailing commas allowed, so that one slip does not hide its other faults. */
export function meantData(document: Document): Data | undefined {
  const { data, fault } = document.parsed(parseJson);
  return fault ? document.parsed(parseJsonc).data : data;
}

/** The file's first syntax error. Undefined if it is valid, empty, or not UTF-8, which another rule reports. */
export function jsonFaultOf(document: Document): JsonFault | undefined {
  const { fault } = document.parsed(parseJson);
  if (!fault || !document.text.trim() || document.text.includes("\0")) return undefined;
  const commas = containersIn(meantData(document)).flatMap((container) => trailingComma(document, container) ?? []);
  const [comma] = commas.sort((a, b) => a.start - b.start);
  if (comma && comma.start < fault.span.start) {
    const edits = commas.map((span) => ({ ...span, text: "" }));
    const isMended = !parseJson(document.withText(applyEdits(document.text, edits))).fault;
    return {
      at: comma,
      reason: "JSON allows no trailing comma",
      help: "Remove it.",
      edits: isMended ? edits : undefined,
    };
  }
  const found = document.slice(fault.span);
  if (/^\/[/*]/.test(found)) return { at: fault.span, reason: "JSON allows no comments", help: "Remove the comment." };
  const help = /[“”‘’']/.test(found)
    ? "Use straight double quotes."
    : /[\u00a0\u200b]/.test(found)
      ? "Replace the non-breaking or zero-width space here with an ordinary one."
      : "Correct the syntax. A missing comma, quote or bracket is often just before this place.";
  return { at: fault.span, reason: `it is not valid JSON (${fault.message})`, help };
}

/** Each field that a later one of its name replaces. */
export function replacedFields(data: Data | undefined): { lost: Field; kept: Field }[] {
  const last = new Map(fieldsOf(data).map((field) => [field.key, field]));
  return fieldsOf(data).flatMap((lost) => {
    const kept = last.get(lost.key) ?? lost;
    return kept === lost ? [] : [{ lost, kept }];
  });
}

function childrenOf(data: Data | undefined): Data[] {
  return [...itemsOf(data), ...fieldsOf(data).map(({ value }) => value)];
}

/** `data` and all the lists and objects in it. */
export function containersIn(data: Data | undefined): Data[] {
  return !data || data.kind === "scalar" ? [] : [data, ...childrenOf(data).flatMap(containersIn)];
}

function trailingComma(document: Document, container: Data): Span | undefined {
  const end = childrenOf(container).at(-1)?.span.end;
  const gap = end === undefined ? undefined : /^\s*,/.exec(document.text.slice(end, container.span.end))?.[0];
  return gap && end ? document.span(end + gap.length - 1, end + gap.length) : undefined;
}
