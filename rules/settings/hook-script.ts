import type { ScriptUse } from "../../src/agents/claude/hooks/commands.ts";
import type { PlacedHook } from "../../src/agents/claude/setup.ts";
import { valueOf } from "../../src/syntax/data.ts";
import type { Project } from "../../src/context/project.ts";
import { findInAnotherCase, resolve } from "../../src/repo/resolve.ts";
import { languageOf } from "../../src/scripts/read.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { guardWith } from "../examples.ts";

/** Made by an install or a build, whether or not the project ignores them. */
const GENERATED = /(^|\/)(node_modules|\.?venv|vendor\/bin|dist|build|target)\//;

export default defineRule({
  id: "hook-script",
  severity: "error",
  severityVaries: `CRLF is a warning if the file that declares the hook has it too, since git may only have converted this
checkout.`,
  summary: "A hook's script is missing, lacks its execute bit, or has Windows line ends",
  explanation: `Such a hook fails with exit code 127 or 126. Only 2 blocks, so the tool call goes ahead, unguarded. The
command is parsed as shell, and the script is found through \`$CLAUDE_PROJECT_DIR\`, \`$CLAUDE_PLUGIN_ROOT\`, \`cd\` and
interpreters. Under \`--staged\`, and on Windows, the execute bit is the one in git.

With CRLF line ends, a script's first line names a program that does not exist, and on Linux and macOS a shell misreads
every other line too.

Not reported: a script that git ignores, that a build or an install makes, or that lies outside the project, and a
command that tests before it runs.`,
  examples: () => {
    const settings = guardWith("Bash", { command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh' });
    return { bad: settings, good: { ...settings, ".claude/hooks/guard.sh": "#!/bin/sh\nexit 0\n" } };
  },
  *check(project) {
    const problems = project.setup
      .hooks()
      .flatMap((hook) =>
        hook.scripts.flatMap((use) => problemOf(project, hook, use) ?? lineEndProblemOf(project, hook, use) ?? []),
      );
    yield* uniqueBy(problems, ({ at, subject }) => `${at.file} ${subject}`);
  },
});

function lineEndProblemOf({ setup, open }: Project, { set }: PlacedHook, use: ScriptUse): Problem | undefined {
  const path = setup.findScript(use, set);
  const script = path === undefined ? undefined : open(path);
  if (script?.lineEnd !== "\r\n") return undefined;
  const cannotStart = use.isDirect && script.text.startsWith("#!");
  if (!cannotStart && languageOf(script)?.id !== "shell") return undefined;
  return {
    severity: set.document.lineEnd === "\r\n" ? "warning" : undefined,
    at: script.line(1),
    subject: "line ends",
    message: `This hook's script has CRLF line ends, so on Linux and macOS ${cannotStart ? "it does not start" : "the shell misreads it"}`,
    help: "Save it with LF, and keep that with `text eol=lf` for it in .gitattributes.",
  };
}

function problemOf(
  { setup, snapshot, isOutOfSight }: Project,
  { set, handler }: PlacedHook,
  use: ScriptUse,
): Problem | undefined {
  const at = (valueOf(handler, "command") ?? handler).span;
  const script = setup.findScript(use, set);
  if (script !== undefined) {
    if (!use.isDirect || snapshot.isExecutable(script)) return undefined;
    const message = `This hook cannot run ${script}: it is not executable`;
    const help =
      "Set the bit with `chmod +x` and stage it (on Windows, `git add --chmod=+x`), or name its interpreter in the command.";
    return { at, subject: `mode ${use.path}`, message, help, involves: [script] };
  }
  const places = setup.placesOf(use, set).map((path) => resolve(snapshot, path));
  const [first] = places;
  if (
    !first ||
    use.isOptional ||
    GENERATED.test(use.path) ||
    places.some(({ kind, path }) => kind !== "missing" || isOutOfSight(path))
  )
    return undefined;
  const other = findInAnotherCase(snapshot, first.path);
  const help = other
    ? `Write ${other}: letter case counts on Linux.`
    : "Correct the path, add the script, or remove the hook.";
  return {
    at,
    subject: `missing ${use.path}`,
    message: `This hook runs ${first.path}, which does not exist`,
    help,
    involves: [first.path],
  };
}
