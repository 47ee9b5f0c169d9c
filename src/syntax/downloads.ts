// Finds shell text that runs whatever a server sends.
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { LIMITS } from "../support/limits.ts";
import { nameOf } from "../support/paths.ts";
import { nodesOf } from "./shell.ts";

const DOWNLOADER = /^(curl|wget|iwr|irm|invoke-(webrequest|restmethod))(\.exe)?$/i;
const INTERPRETER = /^((ba|z|da|k)?sh|python[\d.]*|node|perl|ruby|php|iex|invoke-expression|eval|source|\.)$/i;
const WRAPPER = /^(sudo|env|exec|command|nohup|-\w+|\w+=.*)$/;
const MOST_NESTED_SHELLS = 3;

/** True for `curl … | sh`, `sh -c "$(curl …)"` and `bash <(curl …)`, but not for such words inside a message. */
export function runsDownload(source: string, depth = 0): boolean {
  if (source.length > LIMITS.shellCharacters || !/curl|wget|iwr|irm|invoke-/i.test(source)) return false;
  return nodesOf(parse(source)).some((node) => {
    if (node.type === "Pipeline") {
      const stages: SyntaxNode[] = [];
      forEachChild(node, (stage) => void stages.push(stage));
      const start = stages.findIndex(isDownload);
      return start >= 0 && stages.slice(start + 1).some(runsItsInput);
    }
    const [program = "", ...args] = wordsIn(node);
    if (!INTERPRETER.test(nameOf(program))) return false;
    const code = args.find((word) => !word.startsWith("-")) ?? "";
    if (/^([$<]\(|`)\s*(curl|wget)\s/.test(code)) return true;
    return depth < MOST_NESTED_SHELLS && args.some((word) => /^-\w*c$/.test(word)) && runsDownload(code, depth + 1);
  });
}

/** A command's words from its program on, without what only starts that program. */
function wordsIn(node: SyntaxNode): string[] {
  if (node.type !== "Command" || !node.name) return [];
  const words = [node.name, ...node.args].flatMap((word) => (word.type === "Word" ? word.value : []));
  return words.slice(
    Math.max(
      words.findIndex((word) => !WRAPPER.test(word)),
      0,
    ),
  );
}

function isDownload(node: SyntaxNode): boolean {
  return DOWNLOADER.test(nameOf(wordsIn(node)[0] ?? ""));
}

/** An interpreter that is given a script or code of its own takes its input as data. */
function runsItsInput(node: SyntaxNode): boolean {
  const [program = "", ...args] = wordsIn(node);
  return (
    INTERPRETER.test(nameOf(program)) && (/^-s?$/.test(args[0] ?? "-") || args.every((word) => /^-[eux]+$/.test(word)))
  );
}
