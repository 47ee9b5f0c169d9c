// The syntax tree of JavaScript and TypeScript. The node types are described at https://babeljs.io/docs/babel-types.
import type { Node } from "@babel/types";
import { groupBy } from "../support/collections.ts";
import type { Range } from "../syntax/span.ts";

type Member = Extract<Node, { type: "MemberExpression" | "OptionalMemberExpression" }>;

/** Undefined for a syntax error. */
export function parseJavaScript(source: string): Tree | undefined {
  // Rules are synchronous, and the parser is large. The build puts it in a file of its own, which this loads.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require("@babel/parser") as typeof import("@babel/parser");
  const lenient = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true, attachComment: false };
  let program: Node;
  try {
    ({ program } = parse(source, { ...lenient, sourceType: "unambiguous", plugins: ["typescript"] }));
  } catch {
    return undefined;
  }
  return new Tree(program, source);
}

export class Tree {
  /** In source order, each before its children. */
  readonly nodes: Node[] = [];
  readonly #places = new Map<Node, { parent: Node; scope: Node }>();
  readonly #variables: Map<string | undefined, Node[]>;

  constructor(
    program: Node,
    readonly source: string,
  ) {
    const pending = [program];
    for (let parent = pending.pop(); parent; parent = pending.pop()) {
      this.nodes.push(parent);
      const place = { parent, scope: isFunction(parent) ? parent : this.scopeOf(parent) };
      const children = (Object.values(parent) as unknown[]).flat().filter(isNode);
      for (const child of children.sort((a, b) => rangeOf(b).start - rangeOf(a).start)) {
        this.#places.set(child, place);
        pending.push(child);
      }
    }
    this.#variables = groupBy(this.nodes, (node) =>
      node.type === "Identifier" && !this.#isKey(node) ? node.name : undefined,
    );
  }

  parentOf(node: Node): Node | undefined {
    return this.#places.get(node)?.parent;
  }

  /** The function around a node, or else the program. */
  scopeOf(node: Node): Node {
    return this.#places.get(node)?.scope ?? node;
  }

  /** Each mention of a variable or a function of this name, in any scope. */
  named(name: string): Node[] {
    return this.#variables.get(name) ?? [];
  }

  /** Whether a variable gets a value at this mention. */
  isSet(mention: Node): boolean {
    const parent = this.parentOf(mention);
    if (parent?.type === "VariableDeclarator") return parent.id === mention && !!parent.init;
    if (parent?.type === "AssignmentExpression") return parent.left === mention;
    return !!parent && "params" in parent && (parent.params as Node[]).includes(mention);
  }

  /** The first 500 characters of a node's source. */
  textOf(node: Node): string {
    const { start, end } = rangeOf(node);
    return this.source.slice(start, Math.min(end, start + 500));
  }

  /** Whether an identifier names a property, and not a variable. */
  #isKey(node: Node): boolean {
    const parent = this.parentOf(node);
    if (!parent) return false;
    return isMember(parent) ? parent.property === node && !parent.computed : "key" in parent && parent.key === node;
  }
}

export function isFunction({ type }: Node): boolean {
  return /Function(Declaration|Expression)$|Method$/.test(type);
}

export function isMember(node: Node): node is Member {
  return node.type === "MemberExpression" || node.type === "OptionalMemberExpression";
}

export function memberName({ property, computed }: Member): string | undefined {
  if (property.type === "StringLiteral") return property.value;
  return property.type === "Identifier" && !computed ? property.name : undefined;
}

export function rangeOf({ start, end }: Node): Range {
  return { start: start ?? 0, end: end ?? 0 };
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}
