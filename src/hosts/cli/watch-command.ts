import { setTimeout as pause } from "node:timers/promises";
import { messageOf, systemReason, UsageError } from "../../support/errors.ts";
import { ConfigError } from "../../engine/config-file.ts";
import { openRun } from "../lint-run.ts";
import { rootOf } from "../locate.ts";
import { Watcher } from "../watcher.ts";
import { reportOf, type LintFlags } from "./lint-command.ts";
import { notify, print } from "./terminal.ts";

/** An editor's save, or a checkout, is several events. */
const QUIET_MS = 100;
const CLEAR_SCREEN = "\x1b[2J\x1b[H";

/** Runs until it is interrupted, or its reader is gone. */
export async function runWatch(paths: string[], flags: LintFlags, commands: string[]): Promise<never> {
  if (flags.fix || flags.unsafeFixes || flags.diff)
    throw new UsageError("--watch only reports, so it cannot go with --fix, --unsafe-fixes or --diff");
  let wake = (): void => undefined;
  const watcher = new Watcher(rootOf(flags), () => wake(), typeof flags.config === "string" ? [flags.config] : []);
  process.stdout.on("error", () => process.exit());
  const folder = process.cwd();
  const judge = async (): Promise<{ text: string; show: typeof print }> => {
    watcher.renew();
    enter(folder);
    const run = await openRun(paths, flags, commands);
    return {
      text: await reportOf(await run.linter(run.snapshot), { root: run.snapshot.root, prefix: run.prefix }, flags),
      show: print,
    };
  };

  for (let last: string | undefined; ; await pause(QUIET_MS)) {
    const changed = new Promise<void>((resolve) => (wake = resolve));
    const { text, show } = await judge().catch((error: unknown) => {
      // A failure of the first run is wrong usage, and ends the watch. Any other can be mended while it goes on.
      if (last !== undefined || error instanceof ConfigError) return { text: messageOf(error), show: notify };
      watcher.close();
      throw error;
    });
    // An unchanged report is not printed again. If it were, output that goes to a file in the project would loop.
    if (text !== last) {
      if (process.stdout.isTTY && process.env.TERM !== "dumb") print(CLEAR_SCREEN);
      show(text);
      notify("watching for changes; Ctrl+C stops");
    }
    last = text;
    await changed;
  }
}

/** Enters the folder again, because the process would otherwise stay in a deleted folder of the same name. */
function enter(folder: string): void {
  try {
    process.chdir(folder);
  } catch (error) {
    throw new UsageError(`cannot enter ${folder}: ${systemReason(error)}`);
  }
}
