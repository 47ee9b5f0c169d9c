// The commands that change a project, or watch an agent change it.
import type { Command } from "commander";
import type { InitFlags } from "../init/init-command.ts";
import { strict, type Finish } from "./options.ts";

export function declareEditing(program: Command, finish: Finish): void {
  strict(program.command("init"))
    .description("install the pre-commit hook, and offer the GitHub workflow")
    .option("-y, --yes", "do every step without asking")
    .option("--dry-run", "show the steps, and change nothing")
    .action(async (flags: InitFlags) => {
      finish(await (await import("../init/init-command.ts")).runInit(flags));
    });
}
