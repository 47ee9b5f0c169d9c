// The pre-commit framework (https://pre-commit.com) runs one fixed command, `agents-lint --staged`, whatever its user
// asked for. Under `--all-files` and `--from-ref` the index is not what the user wants checked.
import { spawnSync } from "node:child_process";

interface Mode {
  staged?: boolean;
  since?: string;
}

/** Returns `flags`, with `--staged` replaced by the mode that the framework was asked for, if that is another. */
export function withFrameworkMode<Flags extends Mode>(flags: Flags): Flags {
  const { PRE_COMMIT, PRE_COMMIT_FROM_REF, GIT_INDEX_FILE } = process.env;
  // Git sets GIT_INDEX_FILE for the hooks of a commit, even one that stages nothing.
  if (!flags.staged || flags.since !== undefined || GIT_INDEX_FILE) return flags;
  if (PRE_COMMIT_FROM_REF) return { ...flags, staged: false, since: PRE_COMMIT_FROM_REF };
  return PRE_COMMIT && (isNothingStaged() || wasGivenAllFiles()) ? { ...flags, staged: false } : flags;
}

function isNothingStaged(): boolean {
  return spawnSync("git", ["-c", "core.fsmonitor=false", "diff-index", "--cached", "--quiet", "HEAD"]).status === 0;
}

/** The framework sets no variable for `--all-files`, so this reads its command line. False where there is no `ps`. */
function wasGivenAllFiles(): boolean {
  const { output } = spawnSync("ps", ["-ww", "-o", "args=", "-p", String(process.ppid)], { encoding: "utf8" });
  return /\s(--all(-files)?|-v?av?)\s/.test(String(output));
}
