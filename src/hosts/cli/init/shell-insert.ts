// Adds the check to a hook that is a shell script, and leaves the effect of every other line as it is.
import { parseScript } from "./runs-us.ts";
import { indent, insertLines } from "./step.ts";

/** `&& :` hands the earlier exit status on, and keeps `set -e` from acting on it. */
const CALL = "agents_lint && :";
/** A script that is linked as a hook may serve other hooks too, or be run by hand. */
const ONLY_FOR_COMMITS = "case ${0##*/} in pre-commit | pre-merge-commit) ;; *) agents_lint() { return; } ;; esac\n";

/** The check as one command, which ends the script if it fails. */
export function checkBlock(lines: string[]): string {
  return `(\n${indent(lines.join("\n"), 2)}\n) || exit\n`;
}

/**
 * Defines a function at the top, where the folder is still the repository's root, and calls it as late as the script is
 * sure to get. Late is best, because earlier lines may put Node on PATH, or format and stage files.
 */
export function withCheck(script: string, lines: string[], isLinked: boolean): string {
  const body = `set -- $?\n${checkBlock(['cd "$agents_lint_root" || exit', ...lines])}return "$1"\n`;
  const definition = `# Checks the files that steer coding agents, and keeps the exit status of the command before it.
agents_lint_root=$PWD
agents_lint() {
${indent(body, 2)}}
${isLinked ? ONLY_FOR_COMMITS : ""}
`;
  const top = /^\uFEFF?(#!.*\r?\n?)?/.exec(script)?.[0].length ?? 0;
  const offset = Math.max(top, lastSafeOffset(script) ?? top);
  const sharesLine = offset > top && offset < script.length && script[offset - 1] !== "\n";
  const called = sharesLine
    ? `${script.slice(0, offset)}${CALL}; ${script.slice(offset)}`
    : insertLines(script, offset, `${CALL}\n`);
  return insertLines(called, top + Number(top > 1 && script[top - 1] !== "\n"), definition);
}

/**
 * The start of the first top-level statement that may end the script with success or hide the commit's index, or else
 * the script's end. Undefined if the script does not parse.
 */
function lastSafeOffset(script: string): number | undefined {
  const tree = parseScript(script)?.tree;
  if (tree?.type !== "Script") return undefined;
  const statements = tree.commands;

  const leavingFunctions = new Set<string>();
  const mayLeave = ([name = "", ...args]: (string | undefined)[]): boolean => {
    if (name === "exit" || name === "return") return !/^[1-9]/.test(args[0] ?? "");
    return name === "exec" ? args.length > 0 : leavingFunctions.has(name);
  };
  const texts = statements.map(({ pos }, index) => script.slice(pos, statements[index + 1]?.pos));
  let runsUnseenCode = false;

  let stop = statements.findIndex(({ command }, index) => {
    const text = texts[index] ?? "";
    const commands = parseScript(text)?.commands;
    if (!commands) return true;
    const leaves = commands.some(mayLeave) || /GIT_(INDEX_FILE|DIR)|local-env-vars/.test(text);
    if (command.type === "Function") {
      if (leaves) leavingFunctions.add(command.name.value);
      return false;
    }
    runsUnseenCode ||= !text.includes("husky.sh") && commands.some(([name]) => /^(\.|source|eval)$/.test(name ?? ""));
    // What another file defines or does may end the script too, most likely in the last statement.
    return leaves || (runsUnseenCode && index === statements.length - 1);
  });
  // The function can keep `$?`, but not the statuses of a whole pipeline.
  while (stop > 0 && /pipestatus/i.test(texts[stop] ?? "")) stop--;
  return statements[stop]?.pos ?? script.length;
}
