// Outlines a shell script from its syntax tree.
import { forEachChild, type Command } from "unbash";
import { nodesOf, parseShell, variableName, wordsOf, type ShellNode } from "../syntax/shell.ts";
import { cached, groupBy } from "../support/collections.ts";
import { readObject } from "./object-literal.ts";
import { kindOfText, type Branch, type Exit, type FieldRead, type Outline, type Print } from "./outline.ts";

const RUNS_OTHER_CODE = /^(source|\.|exec|eval|(ba|z)?sh|node|bun|deno|npx|tsx|uv|python[\d.]*|ruby|perl)$|[/$]/;
/** `$(cat)`, `$(timeout 3 cat -)` and `$(</dev/stdin)`. */
const ALL_OF_STDIN =
  /^"?\$\(((timeout \w+ )?cat( -| \/dev\/stdin)?|< ?\/dev\/stdin)( 2>\/dev\/null)?( \|\| [^()]*)?\)"?$/;
const JQ_PATH = /^(\.[A-Za-z_]\w*\??)+$/;

/** Undefined for a syntax error, and for a script with a trap that may change its exit code. */
export function outlineShell(source: string): Outline | undefined {
  const line = parseShell(source);
  if (!line?.tree) return undefined;
  const nodes = nodesOf(line.tree);
  const branches = branchesOf(line.tree, source);
  const mayExit = (action = ""): boolean =>
    /\bexit\b/.test(action) ||
    branches.some(({ condition, steps }) => condition === action && steps.some(({ kind }) => kind === "exit"));
  if (
    line.commands.some(
      ([program, action, ...on]) => program === "trap" && /EXIT|\b0/.test(on.join()) && mayExit(action),
    )
  )
    return undefined;
  return {
    branches,
    reads: readsIn(nodes),
    variables: nodes.flatMap((node) => {
      const name = variableName(node);
      return name === undefined || line.assigned.has(name) ? [] : { name, start: node.pos, end: node.end };
    }),
    delegates: nodes.some((node) => node.type === "Command" && RUNS_OTHER_CODE.test(node.name?.value ?? "")),
  };
}

/** Subshells and substitutions are left out, because an `exit` or an `echo` there does not reach the caller. */
function branchesOf(tree: ShellNode, source: string): Branch[] {
  const branches: Branch[] = [];
  const textOf = ({ pos, end }: ShellNode): string => source.slice(pos, Math.min(end, pos + 500));
  const open = (condition: string): Branch => {
    const branch = { condition, handlesError: false, steps: [] };
    branches.push(branch);
    return branch;
  };
  const visit = (node: ShellNode, branch: Branch): void => {
    if (node.type === "Command") branch.steps.push(...stepsOf(node));
    else if (node.type === "AndOr") {
      const [first = node] = node.commands;
      const rest = open(textOf(first));
      for (const command of node.commands) visit(command, rest);
    } else if (node.type === "If" || node.type === "Elif") {
      visit(node.then, open(textOf(node.clause)));
      if (node.type === "If")
        for (const other of [...node.elif, node.else]) if (other) visit(other, open(textOf(node.clause)));
    } else if (node.type === "CaseItem") visit(node.body, open(node.pattern.map(textOf).join("|")));
    else if (node.type === "Function") visit(node.body, open(node.name.value));
    else if (node.type === "Pipeline" || node.type === "Redirected") {
      const isToStderr = node.type === "Redirected" && node.redirects.some((each) => textOf(each).endsWith(">&2"));
      const inner = node.type === "Pipeline" ? node.commands : [node.command];
      const from = branch.steps.length;
      for (const command of inner.length > 1 ? inner.slice(-1).filter(isCommand) : inner) visit(command, branch);
      // Where the output of a whole block goes is not followed, unless that is stderr.
      for (const step of node.type === "Redirected" ? branch.steps.slice(from) : [])
        if (step.kind === "print") Object.assign(step, isToStderr ? { toStderr: true } : { value: "unknown" });
    } else if (!["Subshell", "Word", "TestCommand", "ArithmeticCommand", "ArithmeticFor"].includes(node.type))
      forEachChild(node, (child) => visit(child, branch));
  };
  visit(tree, open(""));
  return branches;
}

function isCommand(node: ShellNode): node is Command {
  return node.type === "Command";
}

function stepsOf(command: Command): (Print | Exit)[] {
  const [program, ...args] = wordsOf(command).map(({ value }) => value);
  const range = { start: command.pos, end: command.end };
  if (program === "exit")
    return [{ kind: "exit", ...range, code: /^\d+$/.test(args[0] ?? "") ? Number(args[0]) : undefined }];

  const outputs = command.redirects.flatMap((redirect) =>
    redirect.type === "Redirect" &&
    redirect.operator.includes(">") &&
    (redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1)
      ? (redirect.target?.value ?? "")
      : [],
  );
  const toStderr = outputs.some((target) => target === "2" || target === "/dev/stderr");
  const text = printedBy(command, program, args);
  if (text === undefined || (outputs.length && !toStderr)) return [];
  const value = readObject(text.replace(/\\n$/, "")) ?? (program === "jq" ? "unknown" : kindOfText(text));
  return [{ kind: "print", ...range, text, toStderr, value }];
}

/** The text that a command prints, or for `jq` its filter. Undefined for a command that is not there to print. */
function printedBy(command: Command, program: string | undefined, args: string[]): string | undefined {
  if (program === "echo") return args.filter((word) => !/^-[neE]+$/.test(word)).join(" ");
  if (program === "printf") return /^%[sb](\\n)?$/.test(args[0] ?? "") ? args.slice(1).join(" ") : args[0];
  if (program === "jq") return args.findLast((word) => /^\s*\{/.test(word));
  return program === "cat" ? command.redirects.find((redirect) => redirect.type === "HereDoc")?.body.text : undefined;
}

/** The plain paths in each `jq` that surely gets the script's stdin. */
function readsIn(nodes: ShellNode[]): FieldRead[] {
  const assignments = groupBy(
    nodes.filter((node) => node.type === "Assignment"),
    ({ name }) => name,
  );
  // Inside a function or a block, stdin may be that of a pipe around it.
  const mayBeRedirected = nodes.some((node) => ["Function", "While", "Redirected"].includes(node.type));
  const readNames = new Set(
    nodes.flatMap((node) =>
      isCommand(node) && node.name?.value === "read" && !mayBeRedirected && !node.redirects.length
        ? (wordsOf(node).at(-1)?.value ?? [])
        : [],
    ),
  );
  const holders = new Map<string, boolean>();
  const holdsStdin = (word: string | undefined): boolean => {
    const name = /^\$\{?(\w+)\}?$/.exec(word ?? "")?.[1] ?? "";
    return cached(holders, name, () => {
      const values = (assignments.get(name) ?? [])
        .map(({ text }) => text.slice(name.length + 1))
        .filter((text) => !/^["'{}]*$/.test(text));
      return values.length ? values.every((text) => ALL_OF_STDIN.test(text)) : readNames.has(name);
    });
  };
  const feeders = new Map(
    nodes.flatMap((node) =>
      node.type === "Pipeline" ? node.commands.map((each, index) => [each, node.commands[index - 1]] as const) : [],
    ),
  );
  const getsStdin = (command: Command): boolean => {
    const input = command.redirects.find(({ operator }) => operator.startsWith("<"));
    if (input) return input.type === "HereString" && holdsStdin(input.target?.value);
    const feeder = feeders.get(command);
    if (!feeder) return !mayBeRedirected;
    const [program = "", ...args] = isCommand(feeder) ? wordsOf(feeder).map(({ value }) => value) : [];
    if (program === "cat") return !args.length && isCommand(feeder) && getsStdin(feeder);
    return /^(echo|printf)$/.test(program) && holdsStdin(args.at(-1));
  };
  return nodes.filter(isCommand).flatMap((command) => {
    if (command.name?.value !== "jq") return [];
    const [filter, file] = wordsOf(command)
      .slice(1)
      .filter(({ value }) => !/^(-[rcejM]+|--raw-output)$/.test(value));
    if (!filter || file || !getsStdin(command)) return [];
    const choices = (filter.value.split("|")[0] ?? "").split("//").map((choice) => choice.trim());
    return choices
      .filter((choice) => JQ_PATH.test(choice))
      .map((choice) => ({ start: filter.pos, end: filter.end, path: choice.match(/\w+/g) ?? [] }));
  });
}
