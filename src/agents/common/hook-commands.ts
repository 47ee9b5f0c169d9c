// The scripts that a hook's command runs.
import { stringOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { parseShell, type ShellLine } from "../../syntax/shell.ts";
import { nameOf } from "../../support/paths.ts";

export interface ScriptUse {
  /** What its path starts from: one of the client's variables, or whatever folder the agent is in. */
  base: "project" | "plugin" | "current";
  path: string;
  /** True if it is run as a program, and not handed to an interpreter. */
  isDirect: boolean;
  /** True if the command has a test, which may check that the script exists, or a download, which may bring it. */
  isOptional: boolean;
}

/** The variables that a client sets to a folder, each written as `${NAME}`. */
export type Bases = ReadonlyMap<string, ScriptUse["base"]>;

const WRAPPERS = /^(exec|env|nohup|time|command|npx|bunx|uv|poetry|pipenv|run|timeout|\d+s?|-[\w-]+|\w+=.*)$/;
const INTERPRETERS =
  /^((ba|z|da)?sh|source|\.|node|bun|deno|tsx|ts-node|python[\d.]*|py|ruby|perl|php|pwsh|powershell)$/;
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
/** After one of these flags, an interpreter's next word is not the script. */
const OTHER_INPUT = /^(-[cempr]|--(eval|print|require|import|loader|directory|project|cwd|with))$/;

/** Undefined for a hook that is not a command, or that is not for a POSIX shell. An MCP server has the same fields. */
export function commandLineOf(handler: Data, usesShell = !valueOf(handler, "args")): ShellLine | undefined {
  const command = stringOf(valueOf(handler, "command"));
  if (command === undefined) return undefined;
  if (usesShell) return stringOf(valueOf(handler, "shell")) === "powershell" ? undefined : parseShell(command);
  const args = stringsOf(valueOf(handler, "args")).map(({ value }) => value);
  return { commands: [[command, ...args]], variables: [], assigned: new Set(), tested: [] };
}

export function scriptsOf({ commands, tested }: ShellLine, bases: Bases): ScriptUse[] {
  const uses: ScriptUse[] = [];
  const isMadeExecutable = commands.some(([program]) => program === "chmod");
  const mayDownload = commands.some(([program]) => program === "curl" || program === "wget");
  // The folder that `cd` has led to, or undefined if it is not known.
  let here: string | undefined = "";
  for (const words of commands) {
    if (words[0] === "cd" || words[0] === "pushd") here = words[1]?.startsWith("${") ? `${words[1]}/` : undefined;
    const script = scriptIn(words);
    if (!script) continue;
    const { word, isDirect } = script;
    const whole = /^[$/~%]|^\w:/.test(word) ? word : here === undefined ? "/" : here + word;
    const [first = "", ...rest] = whole.split("/");
    const base = bases.get(first) ?? "current";
    const path = base === "current" ? whole : rest.join("/");
    if (!path || /^[/~]|[$%\\:{<]/.test(path)) continue;
    uses.push({ base, path, isDirect: isDirect && !isMadeExecutable, isOptional: tested.length > 0 || mayDownload });
  }
  return uses;
}

function scriptIn(words: readonly (string | undefined)[]): { word: string; isDirect: boolean } | undefined {
  let isDirect = true;
  // To a shell, `-e` and `-p` are only switches.
  const isShell = /sh$/.test(words[0] ?? "");
  for (const word of words) {
    if (word === undefined || (OTHER_INPUT.test(word) && !isShell)) return undefined;
    if (INTERPRETERS.test(nameOf(word)) || word === "run" || word.endsWith("px")) isDirect = false;
    else if (!WRAPPERS.test(word))
      return (isDirect ? word.includes("/") : SCRIPT.test(word)) ? { word, isDirect } : undefined;
  }
  return undefined;
}
