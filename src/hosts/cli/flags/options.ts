// What the commands' declarations share.
import { Option, type Command } from "commander";
import { UsageError } from "../../../support/errors.ts";
import { unknownName } from "../../../support/nearest.ts";

/** A command calls this with its exit code when it is done. */
export type Finish = (exitCode: number) => void;

/** Turns commander's complaints into one line with the nearest valid flag. */
export function strict(command: Command): Command {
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

export function withProjectOptions(command: Command): Command {
  return command
    .option("--root <folder>", "the project's root (default: the top of the git work tree)")
    .option("--config <file>", "the configuration (default: agents-lint.config.json at the root)");
}

/** The flags of a refactoring that shows a plan. */
export function withPlanOptions(command: Command): Command {
  return withProjectOptions(command)
    .addOption(new Option("-y, --yes", "carry out the whole plan without asking").conflicts("diff"))
    .option("--diff", "print the plan as a patch, and change nothing");
}

export function oneOf(flags: string, description: string, kind: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (!choices.includes(typed)) throw new UsageError(unknownName(kind, typed, choices));
    return typed;
  });
}

export function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed)) throw new UsageError(`--max-warnings takes a whole number, not "${typed}"`);
  return Number(typed);
}

export function append(value: string, values: string[] = []): string[] {
  return [...values, value];
}
