// Finds the exit codes of a JavaScript script, through constants, conditions and the results of its own functions.
import type { CallExpression, Function as FunctionNode, Node } from "@babel/types";
import { groupBy } from "../support/collections.ts";
import { isFunction, isMember, memberName, rangeOf, type Tree } from "./javascript-nodes.ts";
import type { Exit } from "./outline.ts";

const MOST_MENTIONS = 200;

interface NamedFunction {
  /** Its name where it is declared. */
  name: Node;
  body: FunctionNode;
  /** Undefined if it is also used in another way, as a callback is. */
  calls: CallExpression[] | undefined;
}

/** Each node that gives the script an exit code. */
export function exitsIn(tree: Tree): Map<Node, Exit> {
  const exits = new Map<Node, Exit>();
  const returns = groupBy(
    tree.nodes.filter((node) => node.type === "ReturnStatement"),
    (node) => tree.scopeOf(node),
  );
  const pending = tree.nodes.flatMap((node): { at: Node; value: Node | null | undefined }[] => {
    if (node.type === "AssignmentExpression" && tree.textOf(node.left) === "process.exitCode")
      return [{ at: node, value: node.right }];
    const isExit = node.type === "CallExpression" && /^((process|Deno)\.)?exit$/.test(tree.textOf(node.callee));
    return isExit ? [{ at: node, value: node.arguments[0] }] : [];
  });
  for (const { at, value } of pending) {
    const called = value?.type === "CallExpression" ? functionNamed(tree, value.callee) : undefined;
    if (value?.type === "ConditionalExpression")
      pending.push(...[value.consequent, value.alternate].map((arm) => ({ at: arm, value: arm })));
    // A function with one call cannot lead back to itself.
    else if (called?.calls?.length === 1 && !called.body.async && returns.has(called.body)) {
      for (const each of returns.get(called.body) ?? []) pending.push({ at: each, value: each.argument });
      returns.delete(called.body);
    } else exits.set(at, { kind: "exit", ...rangeOf(at), code: value ? numberOf(tree, value) : 0 });
  }
  if (!/\bcatch\b|\.then\(|uncaughtException|unhandledRejection/.test(tree.source))
    for (const node of tree.nodes)
      if (node.type === "ThrowStatement") exits.set(node, { kind: "exit", ...rangeOf(node), code: 1, isThrown: true });
  // A listener for the exit may change its code.
  if (/\.on(ce)?\(\s*["'`]exit/.test(tree.source))
    for (const exit of exits.values()) if (exit.code !== 2) exit.code = undefined;
  return exits;
}

/** The function that an identifier stands for, if the script declares just one of that name. */
export function functionNamed(tree: Tree, identifier: Node): NamedFunction | undefined {
  const mentions = identifier.type === "Identifier" ? tree.named(identifier.name) : [];
  if (mentions.length > MOST_MENTIONS) return undefined;
  const [name, other] = mentions.filter(
    (mention) => tree.isSet(mention) || tree.parentOf(mention)?.type === "FunctionDeclaration",
  );
  const parent = name && !other ? tree.parentOf(name) : undefined;
  const body =
    parent?.type === "VariableDeclarator"
      ? parent.init
      : parent && "id" in parent && parent.id === name
        ? parent
        : undefined;
  if (!name || !body || !isFunction(body)) return undefined;
  const calls = mentions.flatMap((mention) => {
    const user = tree.parentOf(mention);
    return user?.type === "CallExpression" && user.callee === mention ? [user] : [];
  });
  return { name, body: body as FunctionNode, calls: calls.length === mentions.length - 1 ? calls : undefined };
}

/** The value of a number, of a constant, or of a key of a constant object such as `EXIT.BLOCK`. */
function numberOf(tree: Tree, node: Node): number | undefined {
  const owner = isMember(node) ? node.object : node;
  const mentions = owner.type === "Identifier" ? tree.named(owner.name) : [];
  const isChanged = (mention: Node): boolean =>
    tree.isSet(mention) || tree.parentOf(mention)?.type === "UpdateExpression";
  const [only, other] = mentions.length < MOST_MENTIONS ? mentions.filter(isChanged) : [];
  const declaration = only && !other ? tree.parentOf(only) : undefined;
  let value = declaration?.type === "VariableDeclarator" ? declaration.init : node;
  if (isMember(node)) {
    const isWritten = mentions.some((mention) => tree.isSet(tree.parentOf(mention) ?? mention));
    const property =
      value?.type === "ObjectExpression" && !isWritten
        ? value.properties.find((each) => "key" in each && tree.textOf(each.key) === memberName(node))
        : undefined;
    value = property?.type === "ObjectProperty" ? property.value : undefined;
  }
  return value?.type === "NumericLiteral" ? value.value : undefined;
}
