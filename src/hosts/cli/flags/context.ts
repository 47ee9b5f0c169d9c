import type { Command } from "commander";
import { INSTRUCTION_MODES } from "../../../agents/claude/tables.ts";
import agentIds from "../../../agents/ids.precomputed.ts";
import type { ContextFlags } from "../context-command.ts";
import { append, oneOf, strict, withProjectOptions } from "./options.ts";

export function declareContext(program: Command): void {
  withProjectOptions(strict(program.command("context")))
    .description("show what a client launched in this folder loads, and what that costs")
    .addOption(oneOf("--agent <agent>", "the client", "agent", agentIds()))
    .option("--read <file>", "add what loads when the agent reads this file (repeatable)", append)
    .option("--since <ref>", "show how the cost has changed since the merge base with this ref")
    .option("--user", "add the managed and user files, and auto memory")
    .option("--add-dir <folder>", "a folder that the client is given with its own --add-dir (repeatable)", append)
    .addOption(oneOf("--instruction-files <mode>", "the user's choice of instruction files", "mode", INSTRUCTION_MODES))
    .option("--text", "include the text that the model gets")
    .option("--all", "do not shorten long lists")
    .addOption(oneOf("--format <format>", "the listing's format", "format", ["pretty", "json", "html"]))
    .action(async (_: unknown, command: Command) => {
      const { runContext } = await import("../context-command.ts");
      await runContext(command.optsWithGlobals<ContextFlags>());
    });
}
