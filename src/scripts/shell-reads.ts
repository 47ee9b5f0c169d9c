// What a shell script reads of its input.
import type { Command } from "unbash";
import { cached, groupBy } from "../support/collections.ts";
import { nodesOf, variableName, wordsOf, type ShellNode } from "../syntax/shell.ts";
import type { Range } from "../syntax/span.ts";
import type { FieldRead } from "./outline.ts";
import { outlinePython } from "./python.ts";

/** `$(cat)`, `$(timeout 3 cat -)` and `$(</dev/stdin)`. */
const ALL_OF_STDIN =
  /^"?\$\(((timeout \w+ )?cat( -| \/dev\/stdin)?|< ?\/dev\/stdin)( 2>\/dev\/null)?( \|\| [^()]*)?\)"?$/;
const JQ_PATH = /^(\.[A-Za-z_]\w*\??)+$/;
const MAY_READ_STDIN = /^(cat|jq|yq|read|mapfile|readarray|timeout|tee|head|dd|tr|grep|sed|awk|perl|node|python.*)$/;

/** The plain paths in each `jq` and `python -c` that surely gets the script's stdin. */
export function readsIn(nodes: ShellNode[]): FieldRead[] {
  const assignments = groupBy(
    nodes.filter((node) => node.type === "Assignment"),
    ({ name }) => name,
  );
  // Inside a function or a block, stdin may be that of a pipe around it.
  const mayBeRedirected = nodesWithin(
    nodes.flatMap((node): ShellNode[] => {
      if (node.type === "Pipeline") return node.commands.slice(1).filter((stage) => !isCommand(stage));
      return ["Function", "While", "Redirected"].includes(node.type) ? [node] : [];
    }),
  );
  const readNames = new Set(
    nodes.flatMap((node) =>
      isCommand(node) && node.name?.value === "read" && !mayBeRedirected.has(node) && !node.redirects.length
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
    if (input?.type === "HereString") return holdsStdin(input.target?.value);
    if (input && (input.type !== "Redirect" || input.target?.value !== "/dev/stdin")) return false;
    const feeder = feeders.get(command);
    if (!feeder) return !mayBeRedirected.has(command);
    const [program = "", ...args] = isCommand(feeder) ? wordsOf(feeder).map(({ value }) => value) : [];
    if (program === "cat") return !args.length && isCommand(feeder) && getsStdin(feeder);
    return /^(echo|printf)$/.test(program) && holdsStdin(args.at(-1));
  };
  return nodes.filter(isCommand).flatMap((command) => {
    const [program, flag, code] = wordsOf(command);
    if (/^python[\d.]*$/.test(program?.value ?? "") && flag?.value === "-c" && code && getsStdin(command))
      return outlinePython(code.value).reads.map(({ path }) => ({ start: code.pos, end: code.end, path }));
    if (program?.value !== "jq") return [];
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

/** The first `$1` outside functions that has no default, in a script where no command can read stdin. */
export function argumentIn(nodes: ShellNode[], source: string): Range | undefined {
  const fed = new Set<ShellNode>(nodes.flatMap((node) => (node.type === "Pipeline" ? node.commands.slice(1) : [])));
  const hasOtherInput = (command: Command): boolean =>
    command.name?.value === "set"
      ? wordsOf(command).some(({ value }) => value === "--")
      : MAY_READ_STDIN.test(command.name?.value ?? "") &&
        !fed.has(command) &&
        !command.redirects.some(({ operator }) => operator.startsWith("<"));
  if (/\/dev\/(stdin|fd)|<&0/.test(source) || nodes.filter(isCommand).some(hasOtherInput)) return undefined;
  const inFunctions = nodesWithin(nodes.filter(({ type }) => type === "Function"));
  const use = nodes.find(
    (node) =>
      variableName(node) === "1" &&
      !inFunctions.has(node) &&
      /^\$(1|\{1(:?-("")?)?\})$/.test(source.slice(node.pos, node.end)),
  );
  return use && { start: use.pos, end: use.end };
}

/** These nodes, which are in source order, and all that lie in them. */
export function nodesWithin(outer: readonly ShellNode[]): Set<ShellNode> {
  const within = new Set<ShellNode>();
  for (const node of outer) if (!within.has(node)) for (const inner of nodesOf(node)) within.add(inner);
  return within;
}

export function isCommand(node: ShellNode): node is Command {
  return node.type === "Command";
}
