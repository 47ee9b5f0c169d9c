// Outlines a JavaScript or TypeScript script from its syntax tree.
import type { Node } from "@babel/types";
import { isFunction, isMember, memberName, parseJavaScript, rangeOf, type Tree } from "./javascript-nodes.ts";
import { readsIn } from "./javascript-reads.ts";
import { readObject } from "./object-literal.ts";
import { kindOfText, type Branch, type Exit, type Outline, type Print, type Printed } from "./outline.ts";

const PRINTERS = /^(console\.(log|info|warn|error)|process\.std(out|err)\.write)$/;
/** A path to a file of the project, as opposed to the name of a package. */
const OWN_MODULE = /^(require|import)\(\s*(?!["'][\w@])|^(import|export)\b[^]*["']\.\.?\//;

/** Undefined for a syntax error. */
export function outlineJavaScript(source: string): Outline | undefined {
  const tree = parseJavaScript(source);
  if (!tree) return undefined;
  const branches = new Map<Node | undefined, Branch>();
  for (const node of tree.nodes) {
    const outer = branches.get(tree.parentOf(node)) ?? { condition: "", handlesError: false, steps: [] };
    const branch = branchAt(tree, node, outer);
    branches.set(node, branch);
    branch.steps.push(...stepsOf(tree, node));
  }
  return {
    branches: [...new Set(branches.values())],
    reads: readsIn(tree),
    variables: variablesIn(tree),
    delegates: tree.nodes.some(
      (node) => /^(Call|Import|ExportAll)/.test(node.type) && OWN_MODULE.test(tree.textOf(node)),
    ),
  };
}

/** The branch that a node opens, or else `outer`. */
function branchAt(tree: Tree, node: Node, outer: Branch): Branch {
  const opened = (condition: string): Branch => ({ condition, handlesError: outer.handlesError, steps: [] });
  const parent = tree.parentOf(node);
  const isCatchArgument =
    parent?.type === "CallExpression" &&
    parent.callee !== node &&
    isMember(parent.callee) &&
    memberName(parent.callee) === "catch";
  if (node.type === "CatchClause" || isCatchArgument) return { ...opened("catch"), handlesError: true };
  if (parent?.type === "IfStatement" && node !== parent.test) return opened(tree.textOf(parent.test));
  if (node.type === "SwitchCase") return opened(node.test ? tree.textOf(node.test) : "default");
  return isFunction(node) ? opened("id" in node && node.id ? tree.textOf(node.id) : "") : outer;
}

function stepsOf(tree: Tree, node: Node): (Print | Exit)[] {
  const exit = (argument: Node | undefined): Exit[] => {
    const code = argument && valueOf(tree, argument);
    return [
      { kind: "exit", ...rangeOf(node), code: !code ? 0 : code.type === "NumericLiteral" ? code.value : undefined },
    ];
  };
  if (node.type === "AssignmentExpression" && tree.textOf(node.left) === "process.exitCode") return exit(node.right);
  if (node.type !== "CallExpression") return [];
  const [callee, [first]] = [tree.textOf(node.callee), node.arguments];
  if (/^((process|Deno)\.)?exit$/.test(callee)) return exit(first);
  if (!first || !PRINTERS.test(callee)) return [];
  const toStderr = /warn|err/.test(callee);
  return [{ kind: "print", ...rangeOf(node), text: tree.textOf(first), toStderr, value: printedBy(tree, first) }];
}

function variablesIn(tree: Tree): Outline["variables"] {
  const isEnvironment = (node?: Node | null): boolean => !!node && /^(process|Bun)\.env$/.test(tree.textOf(node));
  const uses = tree.nodes.flatMap((node) => {
    if (node.type === "VariableDeclarator" && node.id.type === "ObjectPattern" && isEnvironment(node.init))
      return node.id.properties.flatMap((each) =>
        "key" in each ? { name: tree.textOf(each.key), node: each.key } : [],
      );
    const name = isMember(node) && isEnvironment(node.object) && memberName(node);
    return name ? [{ name, node }] : [];
  });
  const set = new Set(uses.flatMap(({ name, node }) => (tree.isSet(node) ? name : [])));
  return uses.filter(({ name }) => !set.has(name)).map(({ name, node }) => ({ name, ...rangeOf(node) }));
}

/** The value of a variable that is set only once. An object counts only if nothing else touches it. Other nodes stay. */
function valueOf(tree: Tree, node: Node): Node {
  const mentions = node.type === "Identifier" ? tree.named(node.name) : [];
  const [only, other] = mentions.length < 100 ? mentions.filter((mention) => tree.isSet(mention)) : [];
  const declaration = only && !other ? tree.parentOf(only) : undefined;
  const value = declaration?.type === "VariableDeclarator" ? declaration.init : undefined;
  return value && (value.type === "NumericLiteral" || mentions.length === 2) ? value : node;
}

function printedBy(tree: Tree, argument: Node): Print["value"] {
  const endsLine = argument.type === "BinaryExpression" && /^["']\\n["']$/.test(tree.textOf(argument.right));
  const node = endsLine ? argument.left : argument;
  if (node.type === "StringLiteral") return readObject(node.value) ?? kindOfText(node.value);
  if (node.type === "TemplateLiteral")
    return readObject(tree.textOf(node).slice(1, -1)) ?? kindOfText(tree.textOf(node).slice(1));
  const [value] = node.type === "CallExpression" && tree.textOf(node.callee) === "JSON.stringify" ? node.arguments : [];
  const object = value && literalOf(valueOf(tree, value));
  return typeof object === "object" ? object : "unknown";
}

/** Undefined for a value that is computed, and for an object with a spread or a computed key. */
function literalOf(node: Node): Printed[string] {
  if (node.type === "StringLiteral" || node.type === "BooleanLiteral") return node.value;
  if (node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression") return literalOf(node.expression);
  if (node.type !== "ObjectExpression") return undefined;
  const entries = node.properties.flatMap((property) => {
    if (property.type !== "ObjectProperty" || property.computed) return [];
    const key = property.key.type === "Identifier" ? property.key.name : literalOf(property.key);
    return typeof key === "string" ? [[key, literalOf(property.value)] as const] : [];
  });
  return entries.length === node.properties.length ? Object.fromEntries(entries) : undefined;
}
