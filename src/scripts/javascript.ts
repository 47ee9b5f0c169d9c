// Outlines a JavaScript or TypeScript script from its syntax tree.
import type { Node } from "@babel/types";
import type { Range } from "../syntax/span.ts";
import { exitsIn, functionNamed } from "./javascript-exits.ts";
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
  const meaning = { exits: exitsIn(tree), helpers: helperPrintsIn(tree) };
  const branches = new Map<Node | undefined, Branch>();
  for (const node of tree.nodes) {
    const outer = branches.get(tree.parentOf(node)) ?? { condition: "", handlesError: false, steps: [] };
    const branch = branchAt(tree, node, outer, meaning.exits.has(node));
    branches.set(node, branch);
    branch.steps.push(...stepsOf(tree, node, meaning));
  }
  return {
    branches: [...new Set(branches.values())],
    reads: readsIn(tree),
    variables: variablesIn(tree),
    argument: /stdin|Sync\(\s*0\b/i.test(source) ? undefined : argumentIn(tree),
    delegates: tree.nodes.some(
      (node) => /^(Call|Import|ExportAll)/.test(node.type) && OWN_MODULE.test(tree.textOf(node)),
    ),
  };
}

/** The branch that a node opens, or else `outer`. */
function branchAt(tree: Tree, node: Node, outer: Branch, isExitCode: boolean): Branch {
  const opened = (condition: string): Branch => ({ condition, handlesError: outer.handlesError, steps: [] });
  const parent = tree.parentOf(node);
  const isCatchArgument =
    parent?.type === "CallExpression" &&
    parent.callee !== node &&
    isMember(parent.callee) &&
    memberName(parent.callee) === "catch";
  if (node.type === "CatchClause" || isCatchArgument) return { ...opened("catch"), handlesError: true };
  if (parent?.type === "IfStatement" && node !== parent.test) return opened(tree.textOf(parent.test));
  if (parent?.type === "ConditionalExpression" && isExitCode) return opened(tree.textOf(parent.test));
  if (node.type === "SwitchCase") return opened(node.test ? tree.textOf(node.test) : "default");
  return isFunction(node) ? opened("id" in node && node.id ? tree.textOf(node.id) : "") : outer;
}

interface Meaning {
  exits: ReadonlyMap<Node, Exit>;
  helpers: ReadonlyMap<Node, Print[]>;
}

function stepsOf(tree: Tree, node: Node, { exits, helpers }: Meaning): (Print | Exit)[] {
  const print = (shown: Node, toStderr: boolean, value: Print["value"]): Print => ({
    ...{ kind: "print", ...rangeOf(node), text: tree.textOf(shown), toStderr, value },
  });
  const exit = exits.get(node);
  if (exit) return exit.isThrown ? [print(node, true, "text"), exit] : [exit];
  const [first] = node.type === "CallExpression" ? node.arguments : [];
  if (node.type !== "CallExpression" || !first) return [];
  const callee = tree.textOf(node.callee);
  if (!PRINTERS.test(callee) || helpers.has(node)) return helpers.get(node) ?? [];
  const object = first.type === "ObjectExpression" ? objectIn(tree, first) : "unknown";
  const toStderr = /warn|err/.test(callee);
  return [
    object === "unknown"
      ? print(first, toStderr, printedBy(tree, first))
      : { ...print(first, toStderr, "text"), notJson: object },
  ];
}

/**
 * A function that does no more with its first parameter than print it as JSON prints in its callers' place. This gives
 * what each call of one prints, and nothing for the statement in it.
 */
function helperPrintsIn(tree: Tree): Map<Node, Print[]> {
  const prints = new Map<Node, Print[]>();
  for (const node of tree.nodes) {
    const helper = node.type === "Identifier" ? functionNamed(tree, node) : undefined;
    const parameter = helper?.name === node ? helper.body.params[0] : undefined;
    if (!helper || parameter?.type !== "Identifier") continue;
    const source = tree.textOf(helper.body);
    const uses = tree
      .named(parameter.name)
      .slice(0, 200)
      .filter((use) => use !== parameter && tree.scopeOf(use) === helper.body);
    let printer = uses.length === 1 ? uses[0] : undefined;
    while (printer && !(printer.type === "CallExpression" && PRINTERS.test(tree.textOf(printer.callee))))
      printer = tree.parentOf(printer);
    const isPlain = /^(console\.log|process\.stdout\.write)\(\s*JSON\.stringify\(\s*\w+\s*[,)]/.test(
      printer ? tree.textOf(printer) : "",
    );
    if (!printer || !isPlain || !helper.calls || /exit(Code\b|\((?!0?\)))/.test(source) || source.length >= 500)
      continue;
    prints.set(printer, []);
    for (const call of helper.calls) {
      const value = objectIn(tree, call.arguments[0]);
      prints.set(call, [{ kind: "print", ...rangeOf(call), text: tree.textOf(call), toStderr: false, value }]);
    }
  }
  return prints;
}

function argumentIn(tree: Tree): Range | undefined {
  const use = tree.nodes.find((node) => isMember(node) && tree.textOf(node) === "process.argv[2]");
  return use && rangeOf(use);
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

/** The value of a variable that is set once and used once. Other nodes stay. */
function valueOf(tree: Tree, node: Node): Node {
  const mentions = node.type === "Identifier" ? tree.named(node.name) : [];
  const [only, other] = mentions.length < 100 ? mentions.filter((mention) => tree.isSet(mention)) : [];
  const declaration = only && !other ? tree.parentOf(only) : undefined;
  const value = declaration?.type === "VariableDeclarator" ? declaration.init : undefined;
  return value && mentions.length === 2 ? value : node;
}

function printedBy(tree: Tree, argument: Node): Print["value"] {
  const endsLine = argument.type === "BinaryExpression" && /^["']\\n["']$/.test(tree.textOf(argument.right));
  const node = endsLine ? argument.left : argument;
  if (node.type === "StringLiteral") return readObject(node.value) ?? kindOfText(node.value);
  if (node.type === "TemplateLiteral")
    return readObject(tree.textOf(node).slice(1, -1)) ?? kindOfText(tree.textOf(node).slice(1));
  return objectIn(tree, stringifiedIn(tree, node));
}

function objectIn(tree: Tree, node: Node | undefined): Printed | "unknown" {
  const object = node && literalOf(valueOf(tree, node));
  return typeof object === "object" ? object : "unknown";
}

function stringifiedIn(tree: Tree, node: Node): Node | undefined {
  return node.type === "CallExpression" && tree.textOf(node.callee) === "JSON.stringify"
    ? node.arguments[0]
    : undefined;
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
