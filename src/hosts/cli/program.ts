// The commands and flags. Each command's code is loaded only when it runs.
import { Command, CommanderError, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { INSTRUCTION_MODES } from "../../agents/claude/tables.ts";
import { FORMATS } from "../../report/formats.ts";
import { UsageError } from "../../support/errors.ts";
import { unknownName } from "../../support/nearest.ts";
import type { BaselineFlags } from "./baseline-command.ts";
import type { ContextFlags } from "./context-command.ts";
import type { InitFlags } from "./init/init-command.ts";
import type { LintFlags } from "./lint-command.ts";

/** Resolves to the exit code. Throws `UsageError`. */
export async function runProgram(args: string[]): Promise<number> {
  let exitCode = 0;
  const program = strict(new Command("agents-lint"))
    .description("Lints the files that steer coding agents, against a model of what the client really loads.")
    .version(manifest.version, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .enablePositionalOptions()
    .addHelpText("after", "\nExit codes: 0 no errors; 1 errors, or too many warnings; 2 wrong usage or configuration.");

  withProjectOptions(program)
    .argument("[paths...]", "report only on these files and folders; the whole project is still analysed")
    .option("--staged", "judge the index, and report only what the commit introduces or makes worse")
    .option("--since <ref>", "report only what the work tree introduces since its merge base with this ref")
    .option("--fix", "apply the safe fixes")
    .option("--unsafe-fixes", "apply all fixes, also those that make a choice for you")
    .option("--diff", "print the fixes as a patch instead of applying them")
    .addOption(oneOf("--format <format>", "the report's format", "format", FORMATS))
    .option("--advice", "list advice too")
    .option("--quiet", "list only errors")
    .option("--max-warnings <n>", "fail with more warnings than this", wholeNumber)
    .option("--no-baseline", "also report what the baseline accepts")
    .option("--exit-zero", "exit with 0 whatever is found")
    .action(async (paths: string[], flags: LintFlags) => {
      const { runLint } = await import("./lint-command.ts");
      exitCode = await runLint(
        paths,
        flags,
        program.commands.map((command) => command.name()),
      );
    });

  withProjectOptions(strict(program.command("context")))
    .description("show what a client launched in this folder loads, and what that costs")
    .addOption(oneOf("--agent <agent>", "the client", "agent", ["claude"]))
    .option("--read <file>", "add what loads when the agent reads this file (repeatable)", append)
    .addOption(oneOf("--instruction-files <mode>", "the user's choice of instruction files", "mode", INSTRUCTION_MODES))
    .option("--text", "include the text that the model gets")
    .addOption(oneOf("--format <format>", "the listing's format", "format", ["pretty", "json"]))
    .action(async (_: unknown, command: Command) => {
      const { runContext } = await import("./context-command.ts");
      await runContext(command.optsWithGlobals<ContextFlags>());
    });

  strict(program.command("init"))
    .description("install the pre-commit hook, and offer the GitHub workflow")
    .option("-y, --yes", "do every step without asking")
    .option("--dry-run", "show the steps, and change nothing")
    .action(async (flags: InitFlags) => {
      exitCode = await (await import("./init/init-command.ts")).runInit(flags);
    });

  withProjectOptions(strict(program.command("baseline")))
    .description("accept today's errors and warnings, so that full runs report only new ones")
    .action(async (_: unknown, command: Command) => {
      await (await import("./baseline-command.ts")).runBaseline(command.optsWithGlobals<BaselineFlags>());
    });

  strict(program.command("rules"))
    .description("list the rules")
    .addOption(oneOf("--format <format>", "the list's format", "format", ["pretty", "json"]))
    .action(async (_: unknown, command: Command) => {
      (await import("./rule-commands.ts")).listRules(command.optsWithGlobals<{ format?: string }>().format);
    });

  strict(program.command("explain"))
    .description("explain a rule, with examples")
    .argument("<rule>")
    .action(async (id: string) => (await import("./rule-commands.ts")).explainRule(id));

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander leaves by throwing after --help and --version too.
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
  }
  return exitCode;
}

/** Turns commander's complaints into one line with the nearest valid flag. */
function strict(command: Command): Command {
  return command
    .showSuggestionAfterError(false)
    .configureOutput({ outputError: () => undefined })
    .exitOverride((error) => {
      if (error.exitCode === 0) throw error;
      const typed = error.code === "commander.unknownOption" ? /'([^=]*).*'/s.exec(error.message)?.[1] : undefined;
      const flags = [...command.options.flatMap(({ long }) => long ?? []), "--help"];
      throw new UsageError(typed ? unknownName("flag", typed, flags) : error.message.replace(/^error: /, ""));
    });
}

function withProjectOptions(command: Command): Command {
  return command
    .option("--root <folder>", "the project's root (default: the top of the git work tree)")
    .option("--config <file>", "the configuration (default: agents-lint.config.json at the root)");
}

function oneOf(flags: string, description: string, kind: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (!choices.includes(typed)) throw new UsageError(unknownName(kind, typed, choices));
    return typed;
  });
}

function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed)) throw new UsageError(`--max-warnings takes a whole number, not "${typed}"`);
  return Number(typed);
}

function append(value: string, values: string[] = []): string[] {
  return [...values, value];
}
