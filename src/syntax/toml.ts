// TOML with offsets. smol-toml judges the syntax and gives the values, but no places, so a second pass finds those.
import { parse, TomlError } from "smol-toml";
import { cached } from "../support/collections.ts";
import { limitedCounter, LimitError, LIMITS } from "../support/limits.ts";
import type { Data, Field, Mapping, Parsed, Scalar } from "./data.ts";
import type { Document } from "./document.ts";
import type { Span } from "./span.ts";

interface Key {
  name: string;
  span: Span;
}

const GAP = /\s+|#[^\n]*/y;
const BARE_KEY = /[\w-]+/y;
const BARE_VALUE = /[^\s,\]}#]+( \d\d:[^\s,\]}#]+)?/y;

export function parseToml(document: Document): Parsed {
  try {
    const values = parse(document.text.slice(document.start), { integersAsBigInt: "asNeeded" });
    return document.withinLimits(() => ({ data: new Locator(document).root(values) })) ?? {};
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = /^(?:Invalid TOML document: )?(.*)/.exec(error.message)?.[1] ?? "";
    return { fault: { message, span: document.line(Math.min(error.line, document.lineCount)) } };
  }
}

/** A value with its place, and what smol-toml made of it. */
interface Place {
  data: Data;
  plain: unknown;
}

/** Walks a text that is known to be valid. A table that a header opens has the place of that header's last key. */
class Locator {
  #at: number;
  readonly #count = limitedCounter("TOML values", LIMITS.jsonValues);
  readonly #fields = new Map<Data, Map<string, Field>>();

  constructor(readonly document: Document) {
    this.#at = document.start;
  }

  root(plain: unknown): Data {
    const root = { data: emptyTable(this.document.span(this.#at, this.#at)), plain };
    let table: Place = root;
    while (this.#peek()) {
      if (!this.#take("[")) this.#pair(table, 0);
      else {
        const isList = this.#take("[");
        table = this.#enter(root, this.#keys(), isList);
        while (this.#take("]"));
      }
    }
    return root.data;
  }

  /** Follows or makes the tables that the keys name. In a list of tables, the last one is meant. */
  #enter(place: Place, keys: readonly Key[], addsItem = false): Place {
    for (const key of keys) {
      const plain = childOf(place.plain, key.name);
      const { value } = this.#field(place.data, key, () =>
        Array.isArray(plain) ? { kind: "list", items: [], span: key.span } : emptyTable(key.span),
      );
      if (value.kind !== "list") place = { data: value, plain };
      else {
        if (addsItem && key === keys.at(-1)) value.items.push(emptyTable(key.span));
        place = { data: value.items.at(-1) ?? value, plain: childOf(plain, value.items.length - 1) };
      }
    }
    return place;
  }

  #field(table: Data, { name, span }: Key, make: () => Data): Field {
    const fields = cached(this.#fields, table, () => new Map<string, Field>());
    return cached(fields, name, () => {
      const field = { key: name, keySpan: span, value: make() };
      if (table.kind === "map") table.fields.push(field);
      return field;
    });
  }

  #pair(table: Place, depth: number): void {
    const keys = this.#keys();
    const { data, plain } = this.#enter(table, keys.slice(0, -1));
    this.#take("=");
    for (const key of keys.slice(-1))
      this.#field(data, key, () => this.#value(childOf(plain, key.name), depth + keys.length));
  }

  #keys(): Key[] {
    const keys: Key[] = [];
    do {
      const span = this.#word(BARE_KEY);
      const written = this.document.slice(span);
      checkDepth(
        keys.push({ span, name: /^["']/.test(written) ? (parse(`key = ${written}`).key as string) : written }),
      );
    } while (this.#take("."));
    return keys;
  }

  #value(plain: unknown, depth: number): Data {
    checkDepth(depth);
    const opening = this.#peek();
    if (opening !== "[" && opening !== "{") {
      const value = typeof plain === "bigint" ? Number(plain) : plain instanceof Date ? plain.toISOString() : plain;
      return { kind: "scalar", span: this.#word(BARE_VALUE), value: value as Scalar["value"] };
    }
    this.#count();
    const span = this.document.span(this.#at, ++this.#at);
    const data: Data = opening === "[" ? { kind: "list", items: [], span } : emptyTable(span);
    while (!this.#take(opening === "[" ? "]" : "}")) {
      if (data.kind === "list") data.items.push(this.#value(childOf(plain, data.items.length), depth + 1));
      else this.#pair({ data, plain }, depth);
      this.#take(",");
    }
    return { ...data, span: { ...span, end: this.#at } };
  }

  /** Takes a string with its quotes, or else what `bare` matches. */
  #word(bare: RegExp): Span {
    this.#count();
    const { text } = this.document;
    const [quote, start] = [this.#peek(), this.#at];
    if (quote !== '"' && quote !== "'") this.#skip(bare);
    else {
      const fence = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
      this.#at += fence.length;
      while (this.#at < text.length && !text.startsWith(fence, this.#at))
        this.#at += quote === '"' && text[this.#at] === "\\" ? 2 : 1;
      this.#at += fence.length;
      // A long string may end in quotes of its own.
      while (fence !== quote && text[this.#at] === quote) this.#at++;
    }
    return this.document.span(start, this.#at);
  }

  /** The next character that is neither white space nor in a comment. */
  #peek(): string | undefined {
    while (this.#skip(GAP));
    return this.document.text[this.#at];
  }

  #take(character: string): boolean {
    return this.#peek() === character && ++this.#at > 0;
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const found = pattern.test(this.document.text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }
}

function emptyTable(span: Span): Mapping {
  return { kind: "map", fields: [], span };
}

function childOf(plain: unknown, key: string | number): unknown {
  return (plain as Record<string, unknown> | undefined)?.[key];
}

function checkDepth(depth: number): void {
  if (depth > LIMITS.nesting) throw new LimitError(`its TOML is nested more than ${LIMITS.nesting} levels deep`);
}
