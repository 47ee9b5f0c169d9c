import type { Command } from "commander";
import { FORMATS } from "../../../report/formats.ts";
import type { LintFlags } from "../lint-command.ts";
import { oneOf, wholeNumber, withProjectOptions, type Finish } from "./options.ts";

export function declareLint(program: Command, finish: Finish): void {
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
    .option("--user", "also lint the managed and user files, and auto memory")
    .option("--no-baseline", "also report what the baseline accepts")
    .option("--exit-zero", "exit with 0 whatever is found")
    .action(async (paths: string[], flags: LintFlags) => {
      const { runLint } = await import("../lint-command.ts");
      finish(
        await runLint(
          paths,
          flags,
          program.commands.map((command) => command.name()),
        ),
      );
    });
}
