// Reads the simple YAML that nine in ten front matters are, ten times faster than the library does. A project can have
// a thousand of them. Anything else is left to the library, and a property test holds the two to the same result.
import type { Data, Field, Scalar } from "./data.ts";
import type { Locate } from "./span.ts";

interface Line {
  indent: number;
  /** Without the spaces around it. */
  text: string;
  /** Where `text` starts. */
  start: number;
  /** Where the next line starts. */
  end: number;
}

/** These keep a text far below the limits that `parseYaml` enforces. */
const MOST_CHARACTERS = 10_000;
const MOST_INDENT = 8;

/** A tab or another kind of space, a control character, or a carriage return that ends a line by itself. */
const UNUSUAL = /[^\S \r\n]|[^\s -~\xa0-\uffff]|\r(?!\n)/;
const KEY = /^([A-Za-z_][\w.-]{0,100}):(?: +|$)/;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
/** Text that YAML takes as it is: it starts with no mark and no number, and holds no key and no comment. */
const PLAIN = /^(?:[^-?:,[\]{}#&*!|>'"%@`\d.+~]|\d+\.\d+\.\d)(?!.*(?:: |:$| #))/;
const KEYWORD = /^(?:null|true|false)$/i;
const INTEGER = /^(?:0|[1-9]\d{0,8})$/;
const BLOCK_HEADER = /^[>|]-?$/;
/** An item of `[a, "b"]`, with what follows it. */
const FLOW_ITEM = /("[^"]*"|'[^']*'|[^\s,[\]{}:#"'](?:[^,[\]{}:#]*[^\s,[\]{}:#])?)(?:, *(?!\])|\]$)/y;

/** The mapping that the text holds. Undefined if the text is anything but simple, or is not valid. */
export function parseSimpleYaml(text: string, locate: Locate): Data | undefined {
  if (text.length > MOST_CHARACTERS || !text.endsWith("\n") || UNUSUAL.test(text)) return undefined;
  const reader = new Reader(text, locate);
  const data = reader.map(0);
  return reader.isDone ? data : undefined;
}

/** Each method returns undefined where the text is not simple. */
class Reader {
  /** The lines that are still to be read, last first. Blank ones are left out. */
  readonly #lines: Line[] = [];
  /** The end of the line that was read last. */
  #end = 0;

  constructor(
    readonly source: string,
    readonly locate: Locate,
  ) {
    for (let start = 0, end; (end = source.indexOf("\n", start) + 1); start = end) {
      const line = source.slice(start, end);
      const text = line.trim();
      const indent = line.indexOf(text);
      if (text) this.#lines.push({ indent, text, start: start + indent, end });
    }
    this.#lines.reverse();
  }

  get isDone(): boolean {
    return !this.#lines.length;
  }

  map(indent: number): Data | undefined {
    const fields: Field[] = [];
    const from = this.#lines.at(-1)?.start ?? 0;
    for (let line; (line = this.#take(indent));) {
      const [lead, key = ""] = KEY.exec(line.text) ?? [];
      if (!lead || KEYWORD.test(key)) return undefined;
      const [written, start] = [line.text.slice(lead.length), line.start + lead.length];
      const value = !written
        ? this.#nested(indent)
        : BLOCK_HEADER.test(written)
          ? this.#blockText(written, start, indent)
          : written.startsWith("[")
            ? this.#flowList(written, start)
            : this.#scalar(written, start);
      if (!value) return undefined;
      fields.push({ key, keySpan: this.locate(line.start, line.start + key.length), value });
    }
    return fields.length ? { kind: "map", span: this.locate(from, this.#end), fields } : undefined;
  }

  /** The next line, if it has this indentation and starts with `mark`. */
  #take(indent: number, mark = ""): Line | undefined {
    const line = this.#lines.at(-1);
    if (line?.indent !== indent || !line.text.startsWith(mark)) return undefined;
    this.#end = line.end;
    return this.#lines.pop();
  }

  /** The list or the mapping below a key that has the indentation `outer`. */
  #nested(outer: number): Data | undefined {
    const first = this.#lines.at(-1);
    if (!first || first.indent < outer || first.indent > MOST_INDENT) return undefined;
    if (!first.text.startsWith("- ")) return first.indent > outer ? this.map(first.indent) : undefined;
    const items: Data[] = [];
    for (let line; (line = this.#take(first.indent, "- "));) {
      const item = line.text[2] === " " ? undefined : this.#scalar(line.text.slice(2), line.start + 2);
      if (!item) return undefined;
      items.push(item);
    }
    return { kind: "list", span: this.locate(first.start, this.#end), items };
  }

  /** The text below `>` or `|`, if its lines have one indentation and no blank line or trailing space among them. */
  #blockText(header: string, start: number, outer: number): Scalar | undefined {
    const [from, indent] = [this.#end, this.#lines.at(-1)?.indent ?? 0];
    if (indent <= outer) return undefined;
    const texts: string[] = [];
    for (let line; (line = this.#take(indent));) texts.push(line.text);
    if (/^$| $/m.test(this.source.slice(from, this.#end - 1).replaceAll("\r", ""))) return undefined;
    // A line of spaces below it may be a part of it too.
    if (/^[\r\n]* +\r?\n/.test(this.source.slice(this.#end))) return undefined;
    const value = texts.join(header.startsWith(">") ? " " : "\n") + (header.endsWith("-") ? "" : "\n");
    return { kind: "scalar", span: this.locate(start, this.#end), value };
  }

  #flowList(written: string, start: number): Data | undefined {
    const items: Data[] = [];
    for (let offset = written === "[]" ? 2 : 1; offset < written.length;) {
      FLOW_ITEM.lastIndex = offset;
      const [whole = "", text] = FLOW_ITEM.exec(written) ?? [];
      const item = text === undefined ? undefined : this.#scalar(text, start + offset);
      if (!item) return undefined;
      items.push(item);
      offset += whole.length;
    }
    return written.endsWith("]")
      ? { kind: "list", span: this.locate(start, start + written.length), items }
      : undefined;
  }

  #scalar(written: string, start: number): Scalar | undefined {
    const value = valueOf(written);
    return value === undefined
      ? undefined
      : { kind: "scalar", span: this.locate(start, start + written.length), value };
  }
}

function valueOf(written: string): Scalar["value"] | undefined {
  if (KEYWORD.test(written)) return written === "true" ? true : written === "false" ? false : undefined;
  if (PLAIN.test(written)) return written;
  if (QUOTED.test(written)) return written.slice(1, -1);
  return INTEGER.test(written) ? Number(written) : undefined;
}
