// Fetches what a checkout lacks, with the credentials that actions/checkout left in it.
import type { Git } from "../../repo/git.ts";
import { isShallow } from "../../repo/revisions.ts";
import { messageOf, UsageError } from "../../support/errors.ts";

const FETCH = ["fetch", "--no-tags", "--no-recurse-submodules"];

/** Gives a shallow checkout its whole history. Resolves to false if the history is still incomplete afterwards. */
export async function fetchHistory(git: Git): Promise<boolean> {
  if (!(await isShallow(git))) return true;
  const [head = "HEAD"] = await git.commitsOf(["HEAD"]);
  const unshallow = (...revisions: string[]): Promise<string> =>
    git.text([...FETCH, "--unshallow", "origin", ...revisions]);
  // The remote does not know a commit that an earlier step made, so all branches are the second choice.
  await unshallow(head)
    .catch(() => unshallow())
    .catch(() => undefined);
  return !(await isShallow(git));
}

/** Fetches one commit or ref, which is FETCH_HEAD afterwards. Throws a `UsageError` that says how to check out. */
export async function fetchBase(git: Git, revision: string): Promise<void> {
  try {
    await git.text([...FETCH, "origin", revision]);
  } catch (error) {
    const advice = 'Check out with "fetch-depth: 0" and without "persist-credentials: false", or set "mode: all"';
    throw new UsageError(`cannot fetch the base ${revision}. ${advice} (${messageOf(error)})`);
  }
}
