// The package scripts and the make and just targets that a Markdown file tells the agent to run.
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import { shownCommands } from "../syntax/shell.ts";
import { joinPath } from "../support/paths.ts";
import { isPlainFence } from "./find-paths.ts";
import type { CommandReference } from "./reference.ts";
import { invocationsOf } from "./runners.ts";

const MENTIONS_RUNNER = /\b(npm|pnpm|yarn|bun|make|just) /;
/** Matches a comment (to skip it), a code span, or "npm run NAME", which is surely a command even outside code. */
const IN_PROSE = /<!--[^]{0,5000}?-->|(`{1,20})([^`]{1,500})\1(?!`)|\b((?:npm|pnpm|yarn|bun) run [\w:-]*\w)/g;
const PROMPT = /^\s*[$>] /;
/** A word that may stand before the program. */
const WRAPPER = /^(\w+=|sudo$|time$|env$)/;
/** Past this length a chain of `cd` is no longer followed, so that a long fence does not build ever longer paths. */
const LONGEST_FOLDER = 200;

export function findCommands(document: Document, block: Block): CommandReference[] {
  const source = document.slice(block.span);
  if (!MENTIONS_RUNNER.test(source)) return [];
  // The folder that `cd` has led to. It carries over from line to line of a fence.
  let current: string | undefined;

  const read = (line: string, offset: number): CommandReference[] => {
    if (!MENTIONS_RUNNER.test(line) && !line.includes("cd")) return [];
    const before = current;
    const commands = shownCommands(line.replace(PROMPT, (prompt) => " ".repeat(prompt.length)));
    const references = commands.flatMap(({ words }) => {
      const programIndex = words.findIndex(({ text }) => !WRAPPER.test(text));
      const [program = "", ...args] = words.slice(programIndex).map(({ text }) => text);
      if (program === "cd" && (current?.length ?? 0) < LONGEST_FOLDER) current = joinPath(current ?? "", args[0] ?? "");
      return invocationsOf(program, args).map(({ folder, ...invocation }): CommandReference => {
        const word = words.find(({ text }, index) => index > programIndex && text === invocation.name);
        const start = block.span.start + offset + Math.max(line.indexOf(invocation.name, word?.start), 0);
        return {
          ...invocation,
          kind: "command",
          folder: folder === undefined ? current : joinPath(current ?? "", folder),
          block,
          span: document.span(start, start + invocation.name.length),
        };
      });
    });
    // Lines of the form `cd a && …` are alternatives, each run from the same place.
    if (commands.length > 1 && /&&|;/.test(line)) current = before;
    return references;
  };

  if (block.kind === "code") {
    const lines =
      isPlainFence(source) || !/^(```|~~~)/.test(source)
        ? document.limitedMatches(/^.{1,500}$/gm, "lines in one code block", source)
        : [];
    return lines.flatMap(({ 0: line, index }) => (/^\s*```/.test(line) ? [] : read(line, index)));
  }
  return document
    .limitedMatches(IN_PROSE, "code spans in one paragraph", source)
    .flatMap(({ 0: piece, 2: code, 3: text = code, index }) => {
      current = undefined;
      return text ? read(text, index + piece.indexOf(text)) : [];
    });
}
