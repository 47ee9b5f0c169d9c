import { UsageError } from "../../support/errors.ts";
import type { GuestRun } from "../guest-run.ts";

/** An agent file may import these, or a hook run them. Our parser would hide their code from the user's other rules. */
const ESLINTS_OWN = /\.([cm]?[jt]sx?|vue|svelte|astro|html|css|graphql|gql)$|[\\/]package\.json$/;

export function isOurs(run: GuestRun, path: string): boolean {
  return !ESLINTS_OWN.test(path) && withoutStack(() => run.checks(path));
}

/** ESLint prints the stack of what is thrown, where a mistake in our configuration needs only its message. */
export function withoutStack<Result>(compute: () => Result): Result {
  try {
    return compute();
  } catch (error) {
    if (error instanceof UsageError) error.stack = `agents-lint: ${error.message}`;
    throw error;
  }
}
