// Tells a command that runs agents-lint from one that only mentions it, as a path to its configuration does.
import { parseShell, type ShellLine } from "../../../syntax/shell.ts";
import { LIMITS } from "../../../support/limits.ts";

/** The git setting that says where this program is, so that no committed file names a machine's paths. */
export const BIN_SETTING = "agents-lint.bin";

const PROGRAM = /(^|\/)agents-lint(\.cmd|\/dist\/cli\.cjs)?$/;
/** A word that may stand before the program: a launcher, its subcommand, a flag or a variable. */
const LAUNCHER = /^((.*\/)?(npx|npm|pnpm|yarn|bunx?|node|corepack|env|time)|exec|run|x|-.*|\w+=.*)$/;
/** First arguments with which the program does not lint. */
const NOT_A_CHECK = /^(init|baseline|context|rules|explain|extract|slim|unify|review|hook|lsp|-[vh]|--version|--help)$/;

/** Undefined if the script does not parse, or is too long to parse. Carriage returns become spaces, which keeps offsets. */
export function parseScript(script: string): ShellLine | undefined {
  return script.length > LIMITS.shellCharacters ? undefined : parseShell(script.replace(/(\\?)\r\n/g, " $1\n"));
}

/** Whether a shell script runs the check, or else the given subcommand. */
export function runsUs(script: string, subcommand?: string): boolean {
  const commands = parseScript(script)?.commands;
  // In a script that cannot be parsed, only what `init` wrote is recognised.
  if (!commands) return script.includes(BIN_SETTING) || script.includes("exec yarn agents-lint");
  const words = commands.flat();
  // The commands that `init` writes look the program up first, and then call it through a variable.
  const looksUsUp = words.includes(BIN_SETTING) || /\bbin=\S*\/agents-lint;/.test(script);
  if (looksUsUp && words.includes(subcommand ?? "--staged")) return true;

  return commands.some((command) => {
    const start = command.findIndex((word, index) => !LAUNCHER.test(word ?? "") && command[index - 1] !== "--cwd");
    const [program = "", first = ""] = command.slice(start);
    return PROGRAM.test(program) && (subcommand ? first === subcommand : !NOT_A_CHECK.test(first));
  });
}

/** Every string that stands under `key`, at any depth of parsed JSON, YAML or TOML. */
export function stringsUnder(data: unknown, key: string, seen = new Set<object>()): string[] {
  // A YAML alias can lead back to its own parent.
  if (typeof data !== "object" || !data || seen.has(data)) return [];
  seen.add(data);
  return Object.entries(data).flatMap(([name, value]) =>
    name === key && typeof value === "string" ? value : stringsUnder(value, key, seen),
  );
}

/** Undefined if the text does not parse into an object. */
export function parsedWith(parse: (text: string) => unknown, text = ""): Record<string, unknown> | undefined {
  try {
    const data = parse(text.replace(/^\uFEFF/, ""));
    return typeof data === "object" && data ? (data as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
