// V8 compiles a regular expression twice: to bytecode when it first runs, and to machine code when it runs again. A run
// uses about 700 patterns, nearly all more than once, so skipping the first step saves an eighth of a small run.
import { setFlagsFromString } from "node:v8";

/** The V8 of Node 26. A later one may lack the flag, and would then print an error. Bun only poses as V8. */
const NEWEST_TRIED = 14;

/**
 * Runs `load` under V8's default flags, without which it rejects all saved bytecode, Node's own included. From then on
 * each new pattern goes straight to machine code.
 */
export function withDefaultFlags<Result>(load: () => Result): Result {
  if (process.versions.bun || parseInt(process.versions.v8) > NEWEST_TRIED) return load();
  setFlagsFromString("--regexp-tier-up-ticks=1");
  try {
    return load();
  } finally {
    setFlagsFromString("--regexp-tier-up-ticks=0");
  }
}
