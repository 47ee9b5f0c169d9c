import type { Command } from "commander";
import { FORMATS } from "../../../report/formats.ts";
import { UsageError } from "../../../support/errors.ts";
import type { ReviewFlags } from "../review-command.ts";
import { append, oneOf, strict, withProjectOptions, type Finish } from "./options.ts";

export function declareReview(program: Command, finish: Finish): void {
  withProjectOptions(strict(program.command("review")))
    .description("ask your own agent to find the contradictions and stale facts that the rules cannot")
    .addOption(oneOf("--with <client>", "send the agent files to this client", "client", ["claude", "codex", "gemini"]))
    .option("--print-prompt", "print the prompt, so that you can give it to any model")
    .option("--answer <file>", "check and report a model's answer; - is stdin (repeatable)", append)
    .option("--since <ref>", "review only what the work tree changes since its merge base with this ref")
    .option("--part <n>", "review only this part, if the project is too large for one prompt", positive("--part"))
    .option("--timeout <seconds>", "how long the client may take for each part", positive("--timeout"), 600)
    .addOption(oneOf("--format <format>", "the report's format", "format", FORMATS))
    .option("--accept", "add the findings to the baseline")
    .option("--no-baseline", "also report what the baseline accepts")
    .action(async (own: ReviewFlags, command: Command) => {
      const { runReview } = await import("../review-command.ts");
      const flags = command.optsWithGlobals<ReviewFlags>();
      // The program's own default for --no-baseline would hide this command's.
      finish(await runReview({ ...flags, baseline: flags.baseline && own.baseline }));
    });
}

function positive(flag: string): (typed: string) => number {
  return (typed) => {
    if (!/^[1-9]\d{0,5}$/.test(typed)) throw new UsageError(`${flag} takes a number from 1 to 999999, not "${typed}"`);
    return Number(typed);
  };
}
