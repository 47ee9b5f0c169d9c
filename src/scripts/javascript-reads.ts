// Follows the JSON on a script's stdin through members, destructuring, variables, and calls of its own functions.
import type { CallExpression, Node } from "@babel/types";
import { isMember, memberName, rangeOf, type Tree } from "./javascript-nodes.ts";
import type { FieldRead } from "./outline.ts";

const STDIN = /stdin|readFileSync\(\s*0\b/i;
/** Expressions that have the value of the one inside them, or an empty object in its place. */
const PASSES_ON = /^(TS(As|NonNull|Satisfies)|Await|Logical|Conditional)Expression$/;

export function readsIn(tree: Tree): FieldRead[] {
  const reads: FieldRead[] = [];
  const pending = tree.nodes.flatMap((node): { node: Node; path: string[] }[] =>
    node.type === "CallExpression" && parsesStdin(tree, node) ? [{ node, path: [] }] : [],
  );
  const followed = new Set<string>();
  /** Notes that `target`, a variable or a pattern, gets the part of the input at `path`. */
  const bind = (target: Node, path: string[]): void => {
    if (target.type === "AssignmentPattern") bind(target.left, path);
    else if (target.type === "ObjectPattern")
      for (const property of path.length < 2 ? target.properties : []) {
        if (property.type !== "ObjectProperty" || property.computed) continue;
        const longer = [...path, tree.textOf(property.key).replace(/["']/g, "")];
        reads.push({ ...rangeOf(property.key), path: longer });
        bind(property.value, longer);
      }
    else if (target.type === "Identifier" && path.length < 2 && !followed.has(`${target.start}`)) {
      followed.add(`${target.start}`);
      for (const node of usesOf(tree, target)) pending.push({ node, path });
    }
  };
  const seen = new Set<Node>();
  for (const { node, path } of pending) {
    const parent = tree.parentOf(node);
    if (!parent || seen.has(node) || path.length > 1) continue;
    seen.add(node);
    const key = isMember(parent) && parent.object === node ? memberName(parent) : undefined;
    if (key !== undefined) {
      const user = tree.parentOf(parent);
      const isCalledOrSet =
        user && ("callee" in user ? user.callee : user.type === "AssignmentExpression" && user.left) === parent;
      if (isCalledOrSet) continue;
      reads.push({ ...rangeOf(parent), path: [...path, key] });
      pending.push({ node: parent, path: [...path, key] });
    } else if (PASSES_ON.test(parent.type)) {
      const other =
        parent.type === "LogicalExpression"
          ? parent.right
          : parent.type === "ConditionalExpression"
            ? parent.alternate
            : undefined;
      if (!other || other.type === "ObjectExpression") pending.push({ node: parent, path });
    } else if (parent.type === "VariableDeclarator" && parent.init === node) bind(parent.id, path);
    else if (parent.type === "AssignmentExpression" && parent.right === node) bind(parent.left, path);
    else if (parent.type === "ReturnStatement") {
      for (const call of onlyCallOf(tree, tree.scopeOf(parent))) pending.push({ node: call, path });
    } else if (parent.type === "CallExpression" && parent.callee.type === "Identifier") {
      const callee = tree
        .named(parent.callee.name)
        .slice(0, 2)
        .map((name) => tree.parentOf(name))
        .find((each) => each?.type === "FunctionDeclaration");
      const parameter =
        callee && onlyCallOf(tree, callee).length
          ? callee.params[(parent.arguments as Node[]).indexOf(node)]
          : undefined;
      if (parameter) bind(parameter, path);
    }
  }
  return reads.sort((a, b) => a.start - b.start);
}

/** The uses of a variable in the function that sets it. There are none if anything else there sets that name. */
function usesOf(tree: Tree, variable: Node & { name: string }): Node[] {
  const { start, end } = rangeOf(tree.scopeOf(variable));
  const all = tree.named(variable.name).slice(0, 200);
  const uses = all.filter((node) => node !== variable && rangeOf(node).start >= start && rangeOf(node).end <= end);
  return uses.some((node) => tree.isSet(node)) ? [] : uses;
}

/** The call of a declared function, if it is used in just one place. */
function onlyCallOf(tree: Tree, declared: Node): Node[] {
  const names = declared.type === "FunctionDeclaration" && declared.id ? tree.named(declared.id.name) : [];
  const users = names.length === 2 ? names.flatMap((name) => tree.parentOf(name) ?? []) : [];
  return users.filter((user) => user.type === "CallExpression" && names.includes(user.callee));
}

function parsesStdin(tree: Tree, call: CallExpression): boolean {
  const [callee, [argument]] = [tree.textOf(call.callee), call.arguments];
  if (callee === "Bun.stdin.json") return true;
  if (callee !== "JSON.parse" || !argument) return false;
  const text = tree.textOf(argument);
  if (STDIN.test(text)) return true;
  // The text may be in a variable, or be collected in one as in `stdin.on("data", (chunk) => (text += chunk))`.
  const name = /^(?:Buffer\.concat\()?(\w+)/.exec(text)?.[1] ?? "";
  return tree
    .named(name)
    .slice(0, 10)
    .some((node) => {
      const parent = tree.parentOf(node);
      if (parent?.type === "VariableDeclarator" && parent.init) return STDIN.test(tree.textOf(parent.init));
      const { start, end } = rangeOf(node);
      const before = tree.source.slice(Math.max(start - 80, 0), start);
      return (
        /^(\s*\+=|\.push\()/.test(tree.source.slice(end, end + 8)) && /stdin(\.on\(["']data|\))[^;]*$/.test(before)
      );
    });
}
