// The package scripts and the make and just targets that a Markdown file tells the agent to run.
import { parse } from "shell-quote";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { joinPath } from "../support/paths.ts";
import { isPlainFence } from "./find-paths.ts";
import type { CommandReference } from "./reference.ts";
import { invocationsOf } from "./runners.ts";

const MENTIONS_RUNNER = /\b(npm|pnpm|yarn|bun|make|just) /;
/** Outside code, only this is surely a command. */
const IN_PROSE = /<!--[^]{0,5000}?-->|(`+)([^`]{1,500})\1(?!`)|\b((?:npm|pnpm|yarn|bun) run [\w:-]*\w)/g;

export function findCommands(document: Document, block: Block): CommandReference[] {
  const source = document.slice(block.span);
  if (!MENTIONS_RUNNER.test(source)) return [];
  const shell = { folder: undefined as string | undefined };
  const read = (text: string, offset: number): CommandReference[] => {
    let cursor = 0;
    return commandsIn(text, shell).map((command) => {
      const found = new RegExp(`(?<=[\\s"'])${command.name.replace(/\W/g, "\\$&")}(?![\\w:-])`, "g");
      found.lastIndex = Math.max(cursor, text.indexOf(command.runner));
      const index = found.exec(text)?.index ?? 0;
      cursor = index + command.name.length;
      const start = block.span.start + offset + index;
      return { ...command, kind: "command", block, span: document.span(start, start + command.name.length) };
    });
  };

  if (block.kind === "code") {
    const lines = isPlainFence(source) || !/^(```|~~~)/.test(source) ? [...source.matchAll(/^.{1,500}$/gm)] : [];
    return lines.flatMap(({ 0: line, index }) => read(line, index));
  }
  return [...source.matchAll(IN_PROSE)].flatMap(({ 0: piece, 2: code, 3: text = code, index }) => {
    shell.folder = undefined;
    return text ? read(text, index + piece.indexOf(text)) : [];
  });
}

/** `shell.folder` follows `cd`, from line to line of a fence. */
function commandsIn(
  line: string,
  shell: { folder: string | undefined },
): Omit<CommandReference, "kind" | "block" | "span">[] {
  const folderBefore = shell.folder;
  const commands = simpleCommands(line.replace(/^\s*[$>] /, "")).flatMap((words) => {
    const [program, ...args] = words.slice(
      Math.max(
        words.findIndex((word) => !/^(\w+=|sudo$|time$|env$)/.test(word)),
        0,
      ),
    );
    if (program === "cd") shell.folder = joinPath(shell.folder ?? "", args[0] ?? "");
    return invocationsOf(program ?? "", args).map(({ folder, ...invocation }) => ({
      ...invocation,
      folder: folder === undefined ? shell.folder : joinPath(shell.folder ?? "", folder),
    }));
  });
  // Lines of the form `cd a && …` are alternatives, each run from the same place.
  if (/&&|;/.test(line)) shell.folder = folderBefore;
  return commands;
}

function simpleCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  // To a shell, a placeholder such as <name> would be a redirection.
  for (const token of parseShell(line.replace(/<([\w -]+)>/g, "%$1%"))) {
    if (typeof token === "string") commands.at(-1)?.push(token);
    else if ("pattern" in token) commands.at(-1)?.push(token.pattern);
    else commands.push([]);
  }
  return commands;
}

function parseShell(line: string): ReturnType<typeof parse> {
  try {
    return parse(line, (variable) => `%${variable}%`);
  } catch {
    // An unfinished `${`: not a command that anyone can run.
    return [];
  }
}
