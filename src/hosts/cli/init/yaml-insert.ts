// Adds to a YAML file by splicing lines in, so that its comments and layout stay as they are.
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, parse, parseDocument, stringify, type YAMLMap } from "yaml";
import { indent, insertLines } from "./step.ts";

/**
 * Adds `addition`, a map of new keys or a list of new items, at the end of the collection under `keys`, which is created
 * as needed. Undefined if the file's style does not allow that.
 */
export function insertYaml(text: string, keys: string[], addition: object): string | undefined {
  const document = parseDocument(text);
  if (document.errors.length) return undefined;
  const depth = keys.findIndex((_, index) => !isFilled(document.getIn(keys.slice(0, index + 1), true)));
  const [present, absent] = depth < 0 ? [keys, []] : [keys.slice(0, depth), keys.slice(depth)];
  const parent: unknown = document.getIn(present, true);
  const columnOf = (offset: number): number =>
    offset - (text.lastIndexOf("\n", offset - 1) + 1 || Number(text.startsWith("\uFEFF")));
  const lineAfter = (offset: number): number => text.indexOf("\n", Math.max(offset - 1, 0)) + 1 || text.length;

  let result: string;
  const emptyKey = isMap(parent) ? emptyKeyIn(parent, absent[0]) : undefined;
  if (emptyKey) {
    // `repos: []` and `repos:` both become the head of a block.
    const [start, end] = emptyKey;
    const rest = text.slice(end).replace(/^(\s*:)[ \t]*(\[\]|\{\})/, "$1");
    const cleared = text.slice(0, end) + rest;
    result = insertLines(
      cleared,
      cleared.indexOf("\n", end) + 1 || cleared.length,
      yamlLines(absent.slice(1), addition, columnOf(start) + 2),
    );
  } else if ((isMap(parent) || isSeq(parent)) && parent.range) {
    result = insertLines(text, lineAfter(parent.range[1]), yamlLines(absent, addition, columnOf(parent.range[0])));
  } else result = insertLines(text, text.length, yamlLines(absent, addition, 0));

  const old: unknown = depth < 0 ? (parent as YAMLMap).toJSON() : undefined;
  document.setIn(
    keys,
    Array.isArray(addition)
      ? [...((old ?? []) as unknown[]), ...(addition as unknown[])]
      : { ...(old as object), ...addition },
  );
  const check = parseDocument(result);
  return !check.errors.length && isDeepStrictEqual(check.toJS(), document.toJS()) ? result : undefined;
}

/** Throws if the text is not valid YAML. */
export function parseYaml(text: string): unknown {
  return parse(text, { logLevel: "error" });
}

/** `value` nested under `keys`, as lines of YAML that are indented by `columns`. */
export function yamlLines(keys: readonly string[], value: object, columns: number): string {
  const nested = keys.reduceRight((inner, key) => ({ [key]: inner }), value);
  return indent(stringify(nested, { lineWidth: 0 }), columns);
}

function isFilled(node: unknown): boolean {
  return (isMap(node) || isSeq(node)) && node.items.length > 0;
}

function emptyKeyIn(map: YAMLMap, name: string | undefined): [number, number, number] | undefined {
  const key = map.items.find((pair) => isScalar(pair.key) && pair.key.value === name)?.key;
  return (isScalar(key) && key.range) || undefined;
}
