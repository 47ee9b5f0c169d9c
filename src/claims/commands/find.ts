// The tasks that a Markdown file tells the agent to run.
import type { Document } from "../../syntax/document.ts";
import type { Block } from "../../syntax/markdown.ts";
import { shownCommands } from "../../syntax/shell.ts";
import { joinPath } from "../../support/paths.ts";
import { isPlainFence } from "../paths/find.ts";
import { markdownOf } from "../../syntax/body.ts";
import type { Claim } from "../claim.ts";
import { invocationsOf, type Invocation } from "./runners.ts";

export type CommandClaim = Claim & Invocation;

const MENTIONS_RUNNER = /\b(npm|pnpm|yarn|bun|deno|make|just|task|mise|poe|tox|rake|composer|cargo|compose) /;
/** Matches a comment (to skip it), a code span, or "npm run NAME", which is surely a command even outside code. */
const IN_PROSE = /<!--[^]{0,5000}?-->|(`{1,20})([^`]{1,500})\1(?!`)|\b((?:npm|pnpm|yarn|bun) run [\w:-]*\w)/g;
const PROMPT = /^\s*[$>] /;
/** A word that may stand before the program, as in `uv run poe` and `bundle exec rake`. */
const WRAPPER = /^(\w+=|(sudo|time|env|uv|uvx|poetry|pdm|run|bundle|exec|docker|podman)$)/;
/** Past this length a chain of `cd` is no longer followed, so that a long fence does not build ever longer paths. */
const LONGEST_FOLDER = 200;

export function commandsIn(document: Document): CommandClaim[] {
  return document.parsed(readCommands);
}

function readCommands(document: Document): CommandClaim[] {
  return MENTIONS_RUNNER.test(document.text)
    ? markdownOf(document).blocks.flatMap((block) => findCommands(document, block))
    : [];
}

function findCommands(document: Document, block: Block): CommandClaim[] {
  const source = document.slice(block.span);
  if (!MENTIONS_RUNNER.test(source)) return [];
  // The folder that `cd` has led to. It carries over from line to line of a fence.
  let current: string | undefined;

  const read = (line: string, offset: number): CommandClaim[] => {
    if (!MENTIONS_RUNNER.test(line) && !line.includes("cd")) return [];
    const before = current;
    const commands = shownCommands(line.replace(PROMPT, (prompt) => " ".repeat(prompt.length)));
    const references = commands.flatMap(({ words }) => {
      const programIndex = words.findIndex(({ text }) => !WRAPPER.test(text));
      const [program = "", ...args] = words.slice(programIndex).map(({ text }) => text);
      if (program === "cd" && (current?.length ?? 0) < LONGEST_FOLDER) current = joinPath(current ?? "", args[0] ?? "");
      return invocationsOf(program.replace(/^docker-/, ""), args).map(({ folder, ...invocation }): CommandClaim => {
        const word = words.find(
          ({ text }, index) => index > programIndex && text.split(/[,=]/).includes(invocation.name),
        );
        const start = block.span.start + offset + Math.max(line.indexOf(invocation.name, word?.start), 0);
        return {
          ...invocation,
          folder: folder === undefined ? current : joinPath(current ?? "", folder),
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
