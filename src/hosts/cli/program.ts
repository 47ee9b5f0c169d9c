// The commands and flags. Each command's code is loaded only when it runs.
import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import type { ProjectFlags } from "../locate.ts";
import { declareContext } from "./flags/context.ts";
import { declareEditing } from "./flags/editing.ts";
import { declareLint, withPlugins } from "./flags/lint.ts";
import { oneOf, strict, withProjectOptions } from "./flags/options.ts";
import { declareReview } from "./flags/review.ts";

/** Resolves to the exit code of a command that has a verdict, and so has finished. Throws `UsageError`. */
export async function runProgram(args: string[]): Promise<number | undefined> {
  let exitCode: number | undefined;
  const program = strict(new Command("agents-lint"))
    .description("Lints the files that steer coding agents, against a model of what the client really loads.")
    .version(manifest.version, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .enablePositionalOptions()
    .addHelpText("after", "\nExit codes: 0 no errors; 1 errors, or too many warnings; 2 wrong usage or configuration.");

  const finish = (code: number): void => void (exitCode = code);
  declareLint(program, finish);
  declareContext(program);
  declareEditing(program, finish);
  declareReview(program, finish);

  withPlugins(withProjectOptions(strict(program.command("baseline"))))
    .description("accept today's errors and warnings, so that later runs report only new ones")
    .action(async (_: unknown, command: Command) => {
      await (await import("./baseline-command.ts")).runBaseline(command.optsWithGlobals<ProjectFlags>());
    });

  strict(program.command("rules"))
    .description("list the rules")
    .addOption(oneOf("--format <format>", "the list's format", "format", ["pretty", "json"]))
    .action(async (_: unknown, command: Command) => {
      (await import("./rule-commands.ts")).listRules(command.optsWithGlobals<{ format?: string }>().format);
    });

  withPlugins(withProjectOptions(strict(program.command("explain"))))
    .description("explain a rule, with examples")
    .argument("<rule>")
    .action(async (id: string, _: unknown, command: Command) => {
      await (await import("./rule-commands.ts")).explainRule(id, command.optsWithGlobals());
    });

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander leaves by throwing after --help and --version too.
    if (!(error instanceof CommanderError && error.exitCode === 0)) throw error;
  }
  return exitCode;
}
