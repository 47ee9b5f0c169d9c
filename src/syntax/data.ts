// YAML and JSON values, each with its place in the source.
import { cached } from "../support/collections.ts";
import type { Span } from "./span.ts";

export interface Scalar {
  kind: "scalar";
  value: string | number | boolean | null;
  /** Its place in the source, quotes included. */
  span: Span;
}

export interface List {
  kind: "list";
  items: Data[];
  span: Span;
}

export interface Mapping {
  kind: "map";
  /** In source order, duplicates included. */
  fields: Field[];
  span: Span;
}

export interface Field {
  key: string;
  keySpan: Span;
  value: Data;
}

export type Data = Scalar | List | Mapping;

export interface SyntaxFault {
  message: string;
  span: Span;
}

/** `data` is undefined after a fault. */
export interface Parsed {
  data?: Data;
  fault?: SyntaxFault;
}

export function fieldsOf(data: Data | undefined): Field[] {
  return data?.kind === "map" ? data.fields : [];
}

export function itemsOf(data: Data | undefined): Data[] {
  return data?.kind === "list" ? data.items : [];
}

/** A large object is indexed, so that looking up each of its keys takes linear time. */
const indexes = new WeakMap<Field[], Map<string, Field>>();

/** The field with this key. If the key is repeated, the last one counts. */
export function fieldOf(data: Data | undefined, key: string): Field | undefined {
  const fields = fieldsOf(data);
  if (fields.length < 100) return fields.findLast((field) => field.key === key);
  return cached(indexes, fields, () => new Map(fields.map((field) => [field.key, field]))).get(key);
}

/** The first field, at any depth, whose key stands earlier in the same object. Strict YAML parsers refuse it. */
export function repeatedField(data: Data | undefined): Field | undefined {
  const keys = new Set<string>();
  for (const field of fieldsOf(data)) {
    const repeated = keys.has(field.key) ? field : repeatedField(field.value);
    if (repeated) return repeated;
    keys.add(field.key);
  }
  return undefined;
}

export function valueOf(data: Data | undefined, key: string): Data | undefined {
  return fieldOf(data, key)?.value;
}

export function scalarOf(data: Data | undefined): Scalar["value"] | undefined {
  return data?.kind === "scalar" ? data.value : undefined;
}

/** Whether the value is `true`, with or without quotes. */
export function isTrue(data: Data | undefined): boolean {
  return String(scalarOf(data)) === "true";
}

export function stringOf(data: Data | undefined): string | undefined {
  const value = scalarOf(data);
  return typeof value === "string" ? value : undefined;
}

/** The value itself if it is a string, or the strings in a list. */
export function stringsOf(data: Data | undefined): (Scalar & { value: string })[] {
  const scalars = data?.kind === "list" ? data.items : [data];
  return scalars.filter((item): item is Scalar & { value: string } => stringOf(item) !== undefined);
}

export function toPlain(data: Data): unknown {
  if (data.kind === "scalar") return data.value;
  if (data.kind === "list") return data.items.map(toPlain);
  return Object.fromEntries(data.fields.map(({ key, value }) => [key, toPlain(value)]));
}

/** The fields that count: of a repeated key, the last. */
export function lastFieldsOf(data: Data | undefined): Field[] {
  return [...new Map(fieldsOf(data).map((field) => [field.key, field])).values()];
}

/** A value as text that is the same for every order of its keys. */
export function canonical(data: Data): string {
  if (data.kind !== "map") return String(scalarOf(data) ?? JSON.stringify(toPlain(data)));
  return lastFieldsOf(data)
    .map(({ key, value }) => `${key}: ${canonical(value)}`)
    .sort()
    .join(", ");
}
