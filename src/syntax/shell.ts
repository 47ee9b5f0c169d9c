// What a line of shell runs, and which variables it reads. Nothing is run.
import { parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { Range } from "./span.ts";

export interface ShellVariable {
  name: string;
  /** As in `${NAME:-default}`. */
  hasDefault: boolean;
  /** Its place in the line, if it stands without quotes where the shell splits it at spaces. */
  unquoted: Range | undefined;
}

export interface ShellLine {
  /** Each simple command's words without quotes, a variable as `${NAME}`. Undefined for a word that is computed. */
  commands: (string | undefined)[][];
  variables: ShellVariable[];
  /** The names that the line sets itself. */
  assigned: Set<string>;
  /** The words in `[[ … ]]`, `[ … ]` and `test`. */
  tested: string[];
}

const CHILDREN = [
  ...["commands", "command", "clause", "then", "elif", "else", "body", "word", "wordlist", "items", "prefix", "name"],
  ...["suffix", "target", "value", "parts", "script", "expression", "operands", "operand", "left", "right"],
];
const SHELLS = /^(.*\/)?(ba|z|da)?sh$/;
const MOST_NESTED_SHELLS = 3;

/** Undefined if it does not parse. */
export function parseShell(source: string): ShellLine | undefined {
  const line: ShellLine = { commands: [], variables: [], assigned: new Set(), tested: [] };
  return collect(source, line, 0) ? line : undefined;
}

function collect(source: string, line: ShellLine, depth: number): boolean {
  const splitting = new Set<SyntaxNode>();
  const visit = (node: SyntaxNode): void => {
    const name = variableName(node);
    if (name !== undefined) {
      const hasDefault = node.type === "ParameterExpansion" && node.operation?.type === "Default";
      // Offsets inside backticks and nested shells are not those of the line.
      const isPlaced = !depth && "text" in node && source.slice(node.pos, node.end) === node.text;
      const unquoted = splitting.has(node) && isPlaced ? { start: node.pos, end: node.end } : undefined;
      line.variables.push({ name, hasDefault, unquoted });
    } else if (node.type === "Assignment") line.assigned.add(node.name);
    else if (node.type === "For") line.assigned.add(node.name.value);
    else if (node.type === "TestUnary") line.tested.push(textOf(node.operand) ?? "");
    else if (node.type === "Command" && node.name) {
      const all = [node.name, ...node.args.filter((word) => word.type === "Word")];
      for (const part of all.flatMap(({ parts = [] }) => parts)) splitting.add(part);
      addCommand(all.map(textOf), all, line, depth);
    }
    for (const key of CHILDREN) {
      const children = [(node as unknown as Record<string, unknown>)[key]].flat();
      for (const child of children) if (typeof child === "object" && child) visit(child as SyntaxNode);
    }
  };
  const script = parse(source);
  visit(script);
  return !script.errors?.length;
}

function addCommand(texts: (string | undefined)[], all: Word[], line: ShellLine, depth: number): void {
  const [program = "", flag = ""] = texts;
  const operands = texts.slice(1).filter((text) => text !== undefined);
  if (program === "read") for (const name of operands) line.assigned.add(name);
  else if (program === "[" || program === "test") line.tested.push(...operands);
  else if (SHELLS.test(program) && /^-\w*c$/.test(flag)) {
    if (all[2] && depth < MOST_NESTED_SHELLS) collect(all[2].value, line, depth + 1);
  } else line.commands.push(texts);
}

function variableName(node: SyntaxNode): string | undefined {
  return node.type === "SimpleExpansion"
    ? node.text.slice(1)
    : node.type === "ParameterExpansion"
      ? node.parameter
      : undefined;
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
