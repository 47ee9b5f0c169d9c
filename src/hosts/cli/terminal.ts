import { join } from "node:path";
import type { Terminal } from "../../report/report.ts";
import { safeText } from "../../report/safe-text.ts";
import { styleOf, type Style } from "../../report/style.ts";
import { projectPath } from "../../repo/resolve.ts";
import { isMachinePath } from "../../support/paths.ts";

export function terminalStyle(): Style {
  return styleOf(process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export function terminalFor(root: string): Terminal {
  return {
    style: terminalStyle(),
    showPath(path) {
      if (isMachinePath(path)) return path;
      const fromHere = projectPath(process.cwd(), join(root, path));
      // From elsewhere, as with --root, a long climb is harder to read than the absolute path.
      return fromHere.startsWith("../") && !process.cwd().startsWith(root) ? join(root, path) : fromHere || ".";
    },
  };
}

export function print(text: string): void {
  process.stdout.write(text);
}

/** A line beside the report, on stderr. */
export function notify(line: string): void {
  process.stderr.write(`agents-lint: ${safeText(line)}\n`);
}
