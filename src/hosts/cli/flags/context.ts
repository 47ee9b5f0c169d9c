import type { Command } from "commander";
import { INSTRUCTION_MODES } from "../../../agents/claude/tables.ts";
import agentIds from "../../../agents/ids.precomputed.ts";
import type { ContextFlags } from "../context-command.ts";
import { append, oneOf, strict, withProjectOptions } from "./options.ts";

export function declareContext(program: Command): void {
  withProjectOptions(strict(program.command("context")))
    .description("show which files an agent loads when it starts in this folder, and what they cost in tokens")
    .addOption(oneOf("--agent <agent>", "the agent to show; by default claude", "agent", agentIds()))
    .option("--read <file>", "also show what loads when the agent reads this file (repeatable)", append)
    .option("--since <ref>", "show how the cost has changed since the merge base with this ref")
    .option("--user", "also show Claude Code's files outside the project: yours, your organisation's and auto memory")
    .option(
      "--add-dir <folder>",
      "assume that Claude Code is started with --add-dir for this folder (repeatable)",
      append,
    )
    .addOption(
      oneOf(
        "--instruction-files <mode>",
        "assume this value of Claude Code's setting instructionFiles",
        "mode",
        INSTRUCTION_MODES,
      ),
    )
    .option("--text", "include the text that the model gets")
    .option("--all", "do not shorten long lists")
    .addOption(oneOf("--format <format>", "the listing's format", "format", ["pretty", "json", "html"]))
    .action(async (_: unknown, command: Command) => {
      const { runContext } = await import("../context-command.ts");
      await runContext(command.optsWithGlobals<ContextFlags>());
    });
}
