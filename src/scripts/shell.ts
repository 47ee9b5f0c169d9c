// Outlines a shell script from its syntax tree.
import { forEachChild, type Command } from "unbash";
import { nodesOf, parseShell, variableName, wordsOf, type ShellNode } from "../syntax/shell.ts";
import { groupBy } from "../support/collections.ts";
import { readObject } from "./object-literal.ts";
import { kindOfText, type Branch, type Exit, type Outline, type Print } from "./outline.ts";
import { argumentIn, isCommand, nodesWithin, readsIn } from "./shell-reads.ts";

const RUNS_OTHER_CODE = /^(source|\.|exec|eval|(ba|z)?sh|node|bun|deno|npx|tsx|uv|python[\d.]*|ruby|perl)$|[/$]/;
/** The script may act on the exit code of any statement, or runs the end of a pipe in its own shell. */
const HEEDS_CODES = /^#!.*( -\w*e|zsh)|\bset [^\n]{0,40}-\w*e|errexit|lastpipe|\$\?|PIPESTATUS|\bERR\b|\bexit[ \t]*$/m;
const CODE = /^-?\d{1,9}$/;

/** Undefined for a syntax error, and for a script with a trap that may change its exit code. */
export function outlineShell(source: string): Outline | undefined {
  const line = parseShell(source);
  if (!line?.tree) return undefined;
  const nodes = nodesOf(line.tree);
  const branches = branchesOf(line.tree, source, new Steps(line.tree, nodes, source));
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
    argument: argumentIn(nodes, source),
    delegates: delegates(nodes),
  };
}

/** Code that is written in place, never exits and has its output captured, as in `$(python3 -c …)`, only computes a value. */
function delegates(nodes: ShellNode[]): boolean {
  const captured = nodesWithin(nodes.filter(({ type }) => type === "CommandExpansion"));
  return nodes.filter(isCommand).some((command) => {
    const [program = "", flag = "", code = ""] = wordsOf(command).map(({ value }) => value);
    return RUNS_OTHER_CODE.test(program) && !(captured.has(command) && /^-[cep]$/.test(flag) && !code.includes("exit"));
  });
}

/** Subshells and substitutions are left out, because an `exit` or an `echo` there does not reach the caller. */
function branchesOf(tree: ShellNode, source: string, steps: Steps): Branch[] {
  const branches: Branch[] = [];
  const textOf = ({ pos, end }: ShellNode): string => source.slice(pos, Math.min(end, pos + 500));
  const open = (condition: string): Branch => {
    const branch = { condition, handlesError: false, steps: [] };
    branches.push(branch);
    return branch;
  };
  // The statements whose exit code nothing looks at, because another one follows.
  const unchecked = new Set<ShellNode>(
    tree.type === "Script" && !HEEDS_CODES.test(source) ? tree.commands.slice(0, -1).map(({ command }) => command) : [],
  );
  const visit = (node: ShellNode, branch: Branch): void => {
    if (node.type === "Command") branch.steps.push(...steps.of(node));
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
    else if (node.type === "Pipeline" && unchecked.has(node) && node.commands.at(-1)?.type === "While") {
      const from = branches.length;
      visit(node.commands.at(-1) ?? node, open(""));
      for (const step of branches.slice(from).flatMap((inner) => inner.steps))
        if (step.kind === "exit") Object.assign(step, { code: 0, swallowed: step.code === 2 ? "pipe" : undefined });
    } else if (node.type === "Pipeline" || node.type === "Redirected") {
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

/** What the commands of one script mean, as far as its variables and functions show that. */
class Steps {
  /** The values of each variable that is only ever given plain text. */
  readonly #values = new Map<string, string[]>();
  /** The variables with several such values that the script exits with. To set one is to choose the exit code. */
  readonly #exitVariables: Set<string | undefined>;
  /** The body of the function whose call ends the script, so that its `return` is an exit. */
  readonly #inMain: Set<ShellNode>;
  /** The bodies of the functions that are called in a subshell, where an exit ends only that. */
  readonly #maySurvive: Set<ShellNode>;

  constructor(tree: ShellNode, nodes: ShellNode[], source: string) {
    const bareWords = groupBy(
      source.match(/(?<![\w$-]|\$\{)\w+(?=\s*(\+\+|--|[-+|]?=)|.{0,80}\)\))|(?<=\b(read|for) (-\w+ )?)\w+/g) ?? [],
      (word) => word,
    );
    for (const [name, assignments] of groupBy(
      nodes.filter((node) => node.type === "Assignment"),
      (node) => node.name,
    )) {
      const texts = assignments.flatMap(({ value, append }) =>
        value.type === "Word" && !append && !/\$\(|`/.test(value.text) ? value.value : [],
      );
      if (texts.length === assignments.length && bareWords.get(name)?.length === texts.length)
        this.#values.set(name, texts);
    }
    const commands = nodes.filter(isCommand);
    this.#exitVariables = new Set(
      commands
        .flatMap((command) => (command.name?.value === "exit" ? (variableIn(wordsOf(command)[1]?.value) ?? []) : []))
        .filter(
          (name) =>
            this.#values.get(name)?.every((value) => CODE.test(value)) && this.#valueOf(`$${name}`) === undefined,
        ),
    );
    const functions = nodes.filter((node) => node.type === "Function");
    const calls = groupBy(commands, ({ name }) => name?.value);
    // A trap on ERR may turn a failing `return` into any exit.
    const last = tree.type === "Script" && !/\bERR\b/.test(source) ? tree.commands.at(-1)?.command : undefined;
    this.#inMain = nodesWithin(functions.filter(({ name }) => calls.get(name.value)?.every((call) => call === last)));
    const inSubshells = nodesWithin(
      nodes.filter(({ type }) => ["Subshell", "CommandExpansion", "Pipeline"].includes(type)),
    );
    this.#maySurvive = nodesWithin(
      functions.filter(({ name }) => calls.get(name.value)?.some((call) => inSubshells.has(call))),
    );
  }

  of(command: Command): (Print | Exit)[] {
    const [program, ...args] = wordsOf(command).map(({ value }) => this.#valueOf(value) ?? value);
    const exit = (written = ""): Exit[] => {
      const code = CODE.test(written) ? Number(written) & 255 : undefined;
      return code && code !== 2 && this.#maySurvive.has(command)
        ? []
        : [{ kind: "exit", start: command.pos, end: command.end, code }];
    };
    if (program === undefined)
      return nodesOf(command).flatMap((node) => {
        if (node.type !== "Assignment" || node.value.type !== "Word" || !this.#exitVariables.has(node.name)) return [];
        // Another code may be turned into a 2 later on.
        const counts = this.#values.get(node.name)?.includes("2") ? node.value.value === "2" : node.value.value !== "0";
        return counts ? exit(node.value.value) : [];
      });
    if (program === "exit") return this.#exitVariables.has(variableIn(args[0])) ? [] : exit(args[0]);
    return program === "return" && this.#inMain.has(command) ? exit(args[0]) : printsOf(command, program, args);
  }

  /** The text of a word that is one variable with one value. */
  #valueOf(word: string): string | undefined {
    const [only, other] = this.#values.get(variableIn(word) ?? "") ?? [];
    return other === undefined && only ? only : undefined;
  }
}

function variableIn(word = ""): string | undefined {
  return /^\$\{?(\w+)\}?$/.exec(word)?.[1];
}

function printsOf(command: Command, program: string, args: string[]): Print[] {
  const range = { start: command.pos, end: command.end };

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
function printedBy(command: Command, program: string, args: string[]): string | undefined {
  if (program === "echo") return args.filter((word) => !/^-[neE]+$/.test(word)).join(" ");
  if (program === "printf") return /^%[sb](\\n)?$/.test(args[0] ?? "") ? args.slice(1).join(" ") : args[0];
  if (program === "jq") return args.findLast((word) => /^\s*\{/.test(word));
  return program === "cat" ? command.redirects.find((redirect) => redirect.type === "HereDoc")?.body.text : undefined;
}
