// Finds shell text that runs whatever a server sends.
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { LIMITS } from "../support/limits.ts";
import { nameOf } from "../support/paths.ts";
import { nodesOf } from "./shell.ts";

const DOWNLOADER = /^(curl|wget|iwr|irm|invoke-(webrequest|restmethod))(\.exe)?$/i;
const INTERPRETER =
  /^((ba|z|da|k)?sh|python[\d.]*|node|perl|ruby|php|pwsh|powershell|iex|invoke-expression|eval|source|\.)$/i;
const WRAPPER = /^(sudo|env|exec|command|nohup|timeout|\d+s?|-\w+|\w+=.*)$/;
const CHECKS_FILE = /^(sha\d*sum|gpgv?|cosign|minisign)$/;
/** `iex (irm …)`, which a POSIX shell does not parse. */
const POWERSHELL = /^\s*(iex|invoke-expression)\s*\({1,3}\s*(iwr|irm|invoke-(webrequest|restmethod))\s/i;
const MOST_NESTED_SHELLS = 3;

/** True for `curl … | sh`, `sh -c "$(curl …)"`, `bash <(curl …)` and `curl -o a … && sh a`, but not for such words inside a message. */
export function runsDownload(source: string, depth = 0): boolean {
  if (source.length > LIMITS.shellCharacters || !/curl|wget|iwr|irm|invoke-/i.test(source)) return false;
  if (POWERSHELL.test(source)) return true;
  /** The names of the files that were downloaded, and not checked since. */
  const saved = new Set<string>();
  return nodesOf(parse(source)).some((node) => {
    if (node.type === "Pipeline") {
      const stages: SyntaxNode[] = [];
      forEachChild(node, (stage) => void stages.push(stage));
      const start = stages.findIndex(isDownload);
      return start >= 0 && stages.slice(start + 1).some(runsItsInput);
    }
    const [program = "", ...args] = wordsIn(node);
    if (isDownload(node)) for (const name of savedBy(program, args)) saved.add(name);
    else if (CHECKS_FILE.test(program)) saved.clear();
    if (!INTERPRETER.test(nameOf(program))) return program.includes("/") && saved.has(nameOf(program));
    const code = args.find((word) => !word.startsWith("-")) ?? "";
    if (saved.has(nameOf(code))) return true;
    if (/^([$<]\(|`)\s*(curl|wget)\s/.test(code)) return true;
    return (
      depth < MOST_NESTED_SHELLS &&
      args.some((word) => /^-(\w*c|command)$/i.test(word)) &&
      runsDownload(code, depth + 1)
    );
  });
}

/** A command's program and arguments, without wrappers such as `sudo` or `env`. */
function wordsIn(node: SyntaxNode): string[] {
  if (node.type !== "Command" || !node.name) return [];
  const words = [node.name, ...node.args].flatMap((word) => (word.type === "Word" ? word.value : []));
  return words.slice(
    Math.max(
      words.findIndex((word, index) => !WRAPPER.test(word) && words[index - 1] !== "-u"),
      0,
    ),
  );
}

/** The names of the files that a download is saved in: after the flag for that, or else as in its address. */
function savedBy(program: string, args: readonly string[]): string[] {
  const flag = nameOf(program) === "wget" ? /^(-\w*O|--output-document)$/ : /^(-\w*o|--output)$/;
  const chosen = args.filter((_, index) => flag.test(args[index - 1] ?? ""));
  const keepsName = nameOf(program) === "wget" || args.some((word) => /^(-\w*O|--remote-name)$/.test(word));
  const names = chosen.length || !keepsName ? chosen : args.filter((word) => word.includes("://"));
  return names.map(nameOf).filter((name) => name && name !== "-");
}

function isDownload(node: SyntaxNode): boolean {
  return DOWNLOADER.test(nameOf(wordsIn(node)[0] ?? ""));
}

/** Whether a command runs its stdin as code. An interpreter that is given a script or code treats stdin as data. */
function runsItsInput(node: SyntaxNode): boolean {
  const [program = "", ...args] = wordsIn(node);
  return (
    INTERPRETER.test(nameOf(program)) && (/^-s?$/.test(args[0] ?? "-") || args.every((word) => /^-[eux]+$/.test(word)))
  );
}
