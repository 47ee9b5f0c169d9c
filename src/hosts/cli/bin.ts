import { safeText } from "../../report/safe-text.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { runProgram } from "./program.ts";

// A reader such as `head` may close the pipe early. The exit code still tells the result.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(new UsageError(`cannot write the report: ${error.message}`));
});

runProgram(process.argv.slice(2)).then((code) => {
  process.exitCode ??= code;
  // Exiting explicitly saves time: Node would otherwise wait for the optimising compiler and free the heap.
  if (code !== undefined) process.stdout.write("", () => setImmediate(() => process.exit()));
}, fail);

function fail(error: unknown): void {
  const prefix = error instanceof UsageError ? "" : "internal error: ";
  process.stderr.write(`agents-lint: ${prefix}${safeText(messageOf(error))}\n`);
  process.exitCode = 2;
}
