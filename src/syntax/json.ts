import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from "jsonc-parser";
import { limitedCounter, LimitError, LIMITS } from "../support/limits.ts";
import type { Data, Parsed, Scalar } from "./data.ts";
import type { Document } from "./document.ts";

/** Strict JSON, as clients read it. */
export function parseJson(document: Document): Parsed {
  return document.withinLimits(() => parse(document, false)) ?? {};
}

/** JSON with comments and trailing commas. */
export function parseJsonc(document: Document): Parsed {
  return document.withinLimits(() => parse(document, true)) ?? {};
}

/** JSON with comments, but without trailing commas. */
export function parseJsonWithComments(document: Document): Parsed {
  const blanked = document.text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (token) =>
    token.startsWith('"') ? token : " ".repeat(token.length),
  );
  const plain = document.withText(blanked);
  const parsed = parseJson(plain);
  for (const limit of plain.exceededLimits) document.exceededLimits.add(limit);
  return parsed;
}

/** The values that can still be read from JSON with syntax errors. */
export function salvageJson(document: Document): Data | undefined {
  const tree = document.withinLimits(() => treeOf(document, true, []));
  return tree && convert(document, tree);
}

function treeOf(document: Document, lenient: boolean, errors: ParseError[]): Node | undefined {
  // A space in place of the byte order mark keeps the offsets.
  const text = " ".repeat(document.start) + document.text.slice(document.start);
  checkLimits(text);
  return parseTree(text, errors, { disallowComments: !lenient, allowTrailingComma: lenient });
}

function parse(document: Document, lenient: boolean): Parsed {
  const errors: ParseError[] = [];
  const tree = treeOf(document, lenient, errors);
  const [error] = errors;
  if (!error) return { data: tree && convert(document, tree) };
  const message = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return { fault: { message, span: document.span(error.offset, error.offset + error.length) } };
}

function checkLimits(text: string): void {
  if (text.length < LIMITS.jsonValues && text.split(/[[{]/, LIMITS.nesting + 1).length <= LIMITS.nesting) return;
  const countValue = limitedCounter("JSON values", LIMITS.jsonValues);
  let depth = 0;
  const enter = (): void => {
    countValue();
    if (++depth > LIMITS.nesting) throw new LimitError(`its JSON is nested more than ${LIMITS.nesting} levels deep`);
  };
  const leave = (): void => void depth--;
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: () => countValue(),
  });
}

function convert(document: Document, node: Node): Data {
  const span = document.span(node.offset, node.offset + node.length);
  const children = node.children ?? [];
  if (node.type === "array") return { kind: "list", span, items: children.map((item) => convert(document, item)) };
  if (node.type !== "object") return { kind: "scalar", span, value: node.value as Scalar["value"] };
  const fields = children.flatMap(({ children: [key, value] = [] }) => {
    if (!key || !value) return [];
    return { key: String(key.value), keySpan: convert(document, key).span, value: convert(document, value) };
  });
  return { kind: "map", span, fields };
}
