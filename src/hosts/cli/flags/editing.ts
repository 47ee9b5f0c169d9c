// The commands that change a project, or watch an agent change it.
import { CommanderError, Option, type Command } from "commander";
import type { ProjectFlags } from "../../locate.ts";
import type { ExtractFlags } from "../extract-command.ts";
import type { InitFlags } from "../init/init-command.ts";
import type { RefactorFlags } from "../refactoring.ts";
import { notify } from "../terminal.ts";
import type { UnifyFlags } from "../unify-command.ts";
import { append, strict, withPlanOptions, withProjectOptions, type Finish } from "./options.ts";

export function declareEditing(program: Command, finish: Finish): void {
  strict(program.command("init"))
    .description("install the pre-commit hook, the GitHub workflow, and the hook and review skill for Claude Code")
    .option("-y, --yes", "do every step without asking")
    .option("--dry-run", "show the steps, and change nothing")
    .action(async (flags: InitFlags) => {
      finish(await (await import("../init/init-command.ts")).runInit(flags));
    });

  withPlanOptions(strict(program.command("slim")))
    .description("move text out of instruction files until they are within the line limit and the token budget")
    .action(async (_: unknown, command: Command) => {
      finish(await (await import("../slim-command.ts")).runSlim(command.optsWithGlobals<RefactorFlags>()));
    });

  withProjectOptions(strict(program.command("extract")))
    .description("move a section to a rule, a skill or a separate file, so that it loads only when needed")
    .argument("<file>", "the instruction file that has the section")
    .requiredOption(
      "--section <heading>",
      "the section: HEADING, 'PARENT > HEADING' or HEADING:LINE (repeatable)",
      append,
    )
    .option("--rule <name>", "move it to .claude/rules/NAME.md")
    .option("--paths <glob>", "the files for which the rule loads (repeatable)", append)
    .option("--skill <name>", "move it to .claude/skills/NAME/SKILL.md")
    .option(
      "--doc <path>",
      "move it to this file, and leave a line that says when to read it; with FOLDER/, each section gets its own file there",
    )
    .option("--description <text>", "with --skill or --doc, the words that tell the agent when it needs the text")
    .option("--diff", "print the move as a patch instead of making it")
    .action(async (file: string, _: unknown, command: Command) => {
      await (await import("../extract-command.ts")).runExtract(file, command.optsWithGlobals<ExtractFlags>());
    });

  withPlanOptions(strict(program.command("unify")))
    .description("merge the copies of instructions that different agents read into one file")
    .addOption(new Option("--check", "change nothing, and fail if there are copies").conflicts(["yes", "diff"]))
    .action(async (_: unknown, command: Command) => {
      finish(await (await import("../unify-command.ts")).runUnify(command.optsWithGlobals<UnifyFlags>()));
    });

  withProjectOptions(strict(program.command("hook")))
    .description("check the agent's edits as a Claude Code hook, which gets its event as JSON on stdin")
    // The client takes exit code 2 for an order to keep working, so not even a wrong flag may end with it.
    .exitOverride((error) => {
      if (error.exitCode) notify(error.message.replace(/^error: /, ""));
      throw new CommanderError(0, error.code, error.message);
    })
    .action(async (_: unknown, command: Command) => {
      await (await import("../../agent-hook/main.ts")).runHook(command.optsWithGlobals<ProjectFlags>());
    });
}
