// The project's one shell parser, for hook commands, scripts and the commands shown in Markdown. Nothing is run.
// The node types are described at https://www.npmjs.com/package/unbash.
import { forEachChild, parse, type Command, type SyntaxNode, type Word, type WordPart } from "unbash";
import { LimitError, LIMITS } from "../support/limits.ts";
import { formatNumber } from "../support/wording.ts";
import type { Range } from "./span.ts";

/** A node of the syntax tree. Its `pos` and `end` are offsets into the source, except inside escaped backticks. */
export type ShellNode = SyntaxNode;

export interface ShellVariable {
  name: string;
  /** True for `${NAME:-default}` and the like. */
  hasDefault: boolean;
  /** Its place in the source, if it stands without quotes where the shell splits it at spaces. */
  unquoted: Range | undefined;
}

/** What a command line or a whole script does. It includes what it hands to `sh -c`. */
export interface ShellLine {
  /** The syntax tree, with every branch, loop and function. Undefined for a command that is run without a shell. */
  tree?: ShellNode;
  /** Each simple command's words without quotes, a variable as `${NAME}`. Undefined for a word that is computed. */
  commands: (string | undefined)[][];
  variables: ShellVariable[];
  /** The names of the variables that it sets itself. */
  assigned: Set<string>;
  /** The words in `[[ … ]]`, `[ … ]` and `test`. */
  tested: string[];
}

/** A simple command in documentation. Its range includes leading assignments and redirections. */
export interface ShownCommand extends Range {
  /** The program and its arguments, without quotes. A variable or a `<placeholder>` leaves a `%` in its word. */
  words: (Range & { text: string })[];
}

const SHELLS = /^(.*\/)?(ba|z|da)?sh$/;
/** Each level of `sh -c` or of `$(…)` is parsed again, so deeper levels are not read. */
const MOST_NESTED_SHELLS = 3;
const MOST_NESTED_SUBSTITUTIONS = 8;

/** Returns undefined if the source has a syntax error. Throws `LimitError` if it is too long. */
export function parseShell(source: string): ShellLine | undefined {
  if (source.length > LIMITS.shellCharacters)
    throw new LimitError(`a shell command in it is longer than ${formatNumber(LIMITS.shellCharacters)} characters`);
  const tree = parse(source);
  if (tree.errors?.length) return undefined;
  const line: ShellLine = { tree, commands: [], variables: [], assigned: new Set(), tested: [] };
  collect(tree, source, line, 0);
  return line;
}

/** The simple commands in a line of documentation. Such a line need not be valid shell, so errors are passed over. */
export function shownCommands(line: string): ShownCommand[] {
  // To a shell, a placeholder such as <name> would be a redirection. The replacement keeps the offsets.
  const tree = parse(line.replace(/<([\w -]+)>/g, "%$1%"));
  return nodesOf(tree)
    .filter((node) => node.type === "Command")
    .map((command) => ({
      start: command.pos,
      end: command.end,
      words: wordsOf(command).map(({ pos, end, value }) => ({ start: pos, end, text: value.replaceAll("$", "%") })),
    }));
}

/** True if the last thing that the line does is `|| true`, `|| :` or `|| exit 0`, which hides any other exit code. */
export function hidesFailure({ tree }: ShellLine): boolean {
  const last = tree?.type === "Script" ? tree.commands.at(-1)?.command : undefined;
  const fallback = last?.type === "AndOr" && last.operators.at(-1) === "||" ? last.commands.at(-1) : undefined;
  return fallback?.type === "Command" && /^(true|:|exit 0)$/.test(wordsOf(fallback).map(textOf).join(" "));
}

/** `root` and the nodes below it, in source order. The default in `${NAME:-default}` is left out, as it may not apply. */
export function nodesOf(root: ShellNode): ShellNode[] {
  const nodes: ShellNode[] = [];
  // A loop and not recursion, because `$((1+1+…))` is as deep as it is long.
  const pending = [{ node: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    const depth = next.depth + Number(node.type === "Script");
    nodes.push(node);
    if (node.type === "ParameterExpansion" || depth > MOST_NESTED_SUBSTITUTIONS) continue;
    const children: ShellNode[] = [];
    forEachChild(node, (child) => children.push(child));
    for (const child of children.reverse()) pending.push({ node: child, depth });
  }
  return nodes;
}

/** Adds what `tree` does to `line`. `depth` counts the `sh -c` around it. */
function collect(tree: ShellNode, source: string, line: ShellLine, depth: number): void {
  const splitAtSpaces = new Set<ShellNode>();
  for (const node of nodesOf(tree)) {
    const name = variableName(node);
    if (name !== undefined) {
      const hasDefault = node.type === "ParameterExpansion" && node.operation?.type === "Default";
      // Offsets inside escaped backticks and nested shells are not those of the line.
      const isPlaced = !depth && "text" in node && source.slice(node.pos, node.end) === node.text;
      const unquoted = splitAtSpaces.has(node) && isPlaced ? { start: node.pos, end: node.end } : undefined;
      line.variables.push({ name, hasDefault, unquoted });
    } else if (node.type === "Assignment") line.assigned.add(node.name);
    else if (node.type === "For") line.assigned.add(node.name.value);
    else if (node.type === "TestUnary") line.tested.push(textOf(node.operand) ?? "");
    else if (node.type === "Command" && node.name) {
      const words = wordsOf(node);
      for (const part of words.flatMap(({ parts = [] }) => parts)) splitAtSpaces.add(part);
      addCommand(words, line, depth);
    }
  }
}

function addCommand(words: Word[], line: ShellLine, depth: number): void {
  const texts = words.map(textOf);
  const [program = "", flag = ""] = texts;
  const operands = texts.slice(1).filter((text) => text !== undefined);
  if (program === "read") for (const name of operands) line.assigned.add(name);
  else if (program === "[" || program === "test") for (const operand of operands) line.tested.push(operand);
  else if (SHELLS.test(program) && /^-\w*c$/.test(flag)) {
    const source = words[2]?.value;
    if (source && depth < MOST_NESTED_SHELLS) collect(parse(source), source, line, depth + 1);
  } else line.commands.push(texts);
}

export function wordsOf({ name, args }: Command): Word[] {
  return name ? [name, ...args.filter((word) => word.type === "Word")] : [];
}

export function variableName(node: ShellNode): string | undefined {
  if (node.type === "SimpleExpansion") return node.text.slice(1);
  return node.type === "ParameterExpansion" ? node.parameter : undefined;
}

function textOf({ parts, value }: Word): string | undefined {
  return parts ? join(parts) : value;
}

function join(parts: readonly WordPart[]): string | undefined {
  const texts = parts.map((part) => {
    if (part.type === "DoubleQuoted") return join(part.parts);
    if (part.type === "Literal" || part.type === "SingleQuoted") return part.value;
    const isPlain = part.type !== "ParameterExpansion" || !part.operation || part.operation.type === "Default";
    const name = variableName(part);
    return name !== undefined && isPlain ? `\${${name}}` : undefined;
  });
  return texts.includes(undefined) ? undefined : texts.join("");
}
