// Schemas for YAML and JSON values. Each schema's message completes the sentence "… must be …".
import * as v from "valibot";
import { excerpt, words } from "../support/wording.ts";
import { fieldOf, itemsOf, toPlain, type Data } from "./data.ts";
import type { Span } from "./span.ts";

export type Schema = v.GenericSchema;

export interface SchemaFault {
  /** The path to the value, such as `permissions.allow`. */
  path: string;
  /** The keys in that path. */
  keys: string[];
  at: Span;
  /** A clause that names the value and what is wrong with it. */
  reason: string;
}

export const ANYTHING: Schema = v.unknown();
export const TEXT: Schema = v.string("text");
export const FLAG: Schema = v.boolean("true or false");
export const NUMBER: Schema = v.number("a number");

export function fits<Value>(type: v.GenericSchema<Value>, test: (value: Value) => boolean, wanted: string): Schema {
  return v.custom((value) => v.is(type, value) && test(value), wanted);
}

export const textThat = (test: (text: string) => boolean, wanted: string): Schema => fits(v.string(), test, wanted);
export const numberThat = (test: (value: number) => boolean, wanted: string): Schema => fits(v.number(), test, wanted);

export function oneOf(names: string): Schema {
  return v.picklist(words(names), choiceOf(words(names)));
}

export function choiceOf(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join("");
}

export function arrayOf(item = ANYTHING): Schema {
  return v.array(item, "a list");
}

/** Whether the value is an object and not a list. valibot's own test accepts lists too. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * An object with these keys. Other keys are allowed. One key of `optional` may list several names, separated by white
 * space.
 */
export function objectOf(required: Record<string, Schema> = {}, optional: Record<string, Schema> = {}): Schema {
  const others = Object.entries(optional).flatMap(([names, schema]) =>
    words(names).map((name) => [name, v.optional(schema)] as const),
  );
  return v.pipe(
    v.custom<object>(isObject, "an object"),
    v.object({ ...required, ...Object.fromEntries(others) }) as never,
  );
}

export function recordOf(value: Schema): Schema {
  return v.pipe(v.custom<Record<string, unknown>>(isObject, "an object"), v.record(v.string(), value));
}

/** A schema that depends on the value, so that a fault is explained in terms of the form that was meant. */
export function depending(choose: (value: unknown) => Schema): Schema {
  return v.lazy(choose);
}

/** An object whose schema is chosen by the text under `key`. `absent` is the schema for an object without that key. */
export function kindsBy(key: string, kinds: Record<string, Schema>, absent?: Schema): Schema {
  return depending((value) => {
    const kind = isObject(value) ? value[key] : undefined;
    if (typeof kind === "string" && Object.hasOwn(kinds, kind)) return kinds[kind] as Schema;
    return (kind === undefined && absent) || objectOf({ [key]: oneOf(Object.keys(kinds).join(" ")) });
  });
}

/** Each way in which `data` breaks the schema. `name` is what a message calls `data` itself. */
export function faultsOf(schema: Schema, data: Data, name = "it"): SchemaFault[] {
  return (v.safeParse(schema, toPlain(data)).issues ?? []).map(({ path: steps = [], input, message }) => {
    const way = steps.map(({ key }) => key as string | number);
    const keys = way.filter((key) => typeof key === "string");
    const path = keys.join(".");
    const { value, keySpan } = follow(data, way);
    if (input === undefined)
      return { path, keys, at: keySpan ?? opening(value), reason: `\`${excerpt(path)}\` is missing` };
    const subject = (typeof way.at(-1) === "number" ? "an item of " : "") + (path ? `\`${excerpt(path)}\`` : name);
    const at = value.kind === "scalar" ? value.span : (keySpan ?? opening(value));
    const found = message.startsWith("left out") ? "" : `, not ${describe(value)}`;
    return { path, keys, at, reason: `${subject} must be ${message}${found}` };
  });
}

/** The value that these keys and indexes lead to, or the last value along them that exists. */
export function follow(data: Data, way: readonly unknown[]): { value: Data; keySpan?: Span | undefined } {
  let found: ReturnType<typeof follow> = { value: data };
  for (const key of way) {
    const item = typeof key === "number" ? itemsOf(found.value)[key] : undefined;
    const next = item ? { value: item } : fieldOf(found.value, String(key));
    if (!next) break;
    found = next;
  }
  return found;
}

export function describe(data: Data): string {
  if (data.kind !== "scalar") return data.kind === "list" ? "a list" : "an object";
  return typeof data.value === "string" ? `"${excerpt(data.value, 40)}"` : String(data.value);
}

function opening({ kind, span }: Data): Span {
  return kind === "scalar" ? span : { ...span, end: span.start + 1 };
}

/** For a key that must not be there. `where` follows "must be left out". */
export function absent(where: string): Schema {
  return v.never(`left out ${where}`);
}

export function orNull(schema: Schema): Schema {
  return v.nullable(schema);
}

export const textOrList = (): Schema => depending((value) => (Array.isArray(value) ? arrayOf(TEXT) : TEXT));
