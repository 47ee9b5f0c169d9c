import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type ErrorCode, type Node } from "yaml";
import { LimitError, LIMITS } from "../support/limits.ts";
import { formatNumber } from "../support/wording.ts";
import { fieldsOf, type Data, type Field, type Parsed, type Scalar, type SyntaxFault } from "./data.ts";
import { parseSimpleYaml } from "./simple-yaml.ts";
import type { Locate, Span } from "./span.ts";

/** Rules of the YAML specification that the clients' parsers do not enforce. */
const FORGIVEN: readonly ErrorCode[] = ["DUPLICATE_KEY", "KEY_OVER_1024_CHARS"];

const tooDeep = (): LimitError => new LimitError(`its YAML is nested more than ${LIMITS.nesting} levels deep`);

/**
 * Returns the YAML's values with their places, or its first syntax error. Throws `LimitError` if the text is too long,
 * too deeply nested, or expands to too many values.
 */
export function parseYaml(text: string, locate: Locate): Parsed {
  const data = parseSimpleYaml(text, locate);
  return data ? { data } : parseAnyYaml(text, locate);
}

/** The same as `parseYaml`, by the library alone. */
export function parseAnyYaml(text: string, locate: Locate): Parsed {
  checkLength(text);
  const parsed = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  if (parsed.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) throw tooDeep();
  const error = parsed.errors.find(({ code, pos }) => !FORGIVEN.includes(code) && !startsWithComma(text, code, pos[0]));
  const hardSpace = error || isScalar(parsed.contents) ? /(?<=^(?:[\w-]+:| *-?))\u00a0/m.exec(text) : null;
  if (hardSpace)
    return { fault: { message: "This is a non-breaking space", span: locate(hardSpace.index, hardSpace.index + 1) } };
  if (error) return { fault: { message: error.message, span: locate(...error.pos) } };

  const anchors = new Map<string, Node>();
  let fault: SyntaxFault | undefined;
  let values = 0;

  const convert = (node: unknown, depth: number, fallback: Span): Data => {
    if (depth > LIMITS.nesting) throw tooDeep();
    if (++values > LIMITS.expandedValues) {
      throw new LimitError(`its YAML expands to more than ${formatNumber(LIMITS.expandedValues)} values`);
    }
    if (!isNode(node) || !node.range) return { kind: "scalar", value: null, span: fallback };
    const span = locate(node.range[0], node.range[1]);
    if (isAlias(node)) {
      if (!anchors.has(node.source)) fault ??= { message: "An unquoted * starts an alias", span };
      return convert(anchors.get(node.source), depth + 1, span);
    }
    if (node.anchor) anchors.set(node.anchor, node);
    if (isSeq(node)) return { kind: "list", span, items: node.items.map((item) => convert(item, depth + 1, span)) };
    if (!isMap(node)) return { kind: "scalar", span, value: plainValue(node) };

    const fields = node.items.flatMap((pair): Field[] => {
      const key = convert(pair.key, depth + 1, span);
      const value = convert(pair.value, depth + 1, key.span);
      const name = key.kind === "scalar" ? String(key.value) : "";
      return name === "<<" ? fieldsOf(value) : [{ key: name, keySpan: key.span, value }];
    });
    return { kind: "map", span, fields };
  };

  const data = convert(parsed.contents, 0, locate(0, 0));
  return fault ? { fault } : { data };
}

/** Returns the text of front matter as it is. Throws `LimitError` if it is too long. */
export function checkLength(text: string): string {
  if (text.length <= LIMITS.frontMatterCharacters) return text;
  throw new LimitError(`its front matter is longer than ${formatNumber(LIMITS.frontMatterCharacters)} characters`);
}

function startsWithComma(text: string, code: ErrorCode, offset: number): boolean {
  return code === "BAD_SCALAR_START" && text[offset] === ",";
}

function plainValue(node: Node): Scalar["value"] {
  if (!isScalar(node)) return null;
  // Tags such as !!binary and !!timestamp give objects, for which the source text is used instead.
  return typeof node.value === "object" && node.value ? (node.source ?? null) : (node.value as Scalar["value"]);
}
