import { UsageError } from "../../support/errors.ts";
import type { GuestRun } from "../guest-run.ts";

/**
 * Source files, which are left to the user's own parser even if an agent file imports them or a hook runs them. Our
 * parser would hide their code from the user's other rules.
 */
const SOURCE_FILE = /\.([cm]?[jt]sx?|vue|svelte|astro|html|css|graphql|gql)$|[\\/]package\.json$/;

/** Whether the recommended configuration applies to this file. */
export function isOurs(run: GuestRun, path: string): boolean {
  return !SOURCE_FILE.test(path) && withoutStack(() => run.checks(path));
}

/** Returns what `compute` does. A `UsageError` is thrown on without its stack, because ESLint would print that. */
export function withoutStack<Result>(compute: () => Result): Result {
  try {
    return compute();
  } catch (error) {
    if (error instanceof UsageError) error.stack = `agents-lint: ${error.message}`;
    throw error;
  }
}
