import { Option, type Command } from "commander";
import { FORMATS } from "../../../report/formats.ts";
import type { ServerFlags } from "../../lsp/workspace.ts";
import type { LintFlags } from "../lint-command.ts";
import { append, oneOf, strict, wholeNumber, withProjectOptions, type Finish } from "./options.ts";
import { withFrameworkMode } from "./pre-commit-framework.ts";

export function declareLint(program: Command, finish: Finish): void {
  withPlugins(withProjectOptions(program))
    .argument("[paths...]", "report only on these files and folders; the whole project is still analysed")
    .option("--staged", "check the staged files, and report only what the commit introduces or makes worse")
    .option("--since <ref>", "report only what the work tree introduces since its merge base with this ref")
    .option("--fix", "apply the safe fixes")
    .option("--unsafe-fixes", "apply all fixes, including those that guess what you meant")
    .option("--diff", "print the fixes as a patch instead of applying them")
    .addOption(oneOf("--format <format>", "the report's format", "format", FORMATS))
    .option("--advice", "also list advice, the findings that are less severe than warnings")
    .option("--show-all", "list every finding, even if one rule has many")
    .option("--quiet", "list only errors")
    .option("--max-warnings <n>", "exit with 1 if there are more warnings than this", wholeNumber)
    .option("--user", "also lint Claude Code's files outside the project: yours, your organisation's and auto memory")
    .option("--no-baseline", "also report what the baseline accepts")
    .option("--no-cache", "with --staged, neither read nor write the cache that speeds up the next run")
    .option("--exit-zero", "exit with 0 whatever is found")
    .option("--watch", "report again whenever a file changes")
    .action(async (paths: string[], given: LintFlags) => {
      const flags = withFrameworkMode(given);
      const commands = program.commands.map((command) => command.name());
      if (flags.watch) await (await import("../watch-command.ts")).runWatch(paths, flags, commands);
      else finish(await (await import("../lint-command.ts")).runLint(paths, flags, commands));
    });

  withPlugins(withProjectOptions(strict(program.command("lsp"))))
    .description("run a language server on stdin and stdout")
    .option("--advice", "show advice too, as hints")
    // Editors' client libraries add these by themselves.
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async (_: unknown, command: Command) => {
      (await import("../../lsp/server.ts")).serve(command.optsWithGlobals<ServerFlags>());
    });
}

export function withPlugins(command: Command): Command {
  return command.option(
    "--plugin <module>",
    "also run the rules of this file or package; this runs its code (repeatable)",
    append,
  );
}
