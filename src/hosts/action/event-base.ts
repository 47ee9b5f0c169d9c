// Finds the commit that an event's change starts from, and fetches it if the checkout lacks it.
import * as v from "valibot";
import type { Git } from "../../repo/git.ts";
import { isShallow, mergeBase } from "../../repo/revisions.ts";
import { UsageError } from "../../support/errors.ts";
import { fetchBase } from "./fetch.ts";

export interface EventBase {
  /** Undefined for the first push to a repository, in which everything is new. */
  commit: string | undefined;
}

const sha = v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/));
const PULL_REQUEST = v.object({
  pull_request: v.object({ base: v.object({ sha }), head: v.optional(v.object({ sha })) }),
});
const MERGE_GROUP = v.object({ merge_group: v.object({ base_sha: sha }) });
const PUSH = v.object({
  before: sha,
  ref: v.optional(v.string()),
  forced: v.optional(v.boolean()),
  repository: v.optional(v.object({ default_branch: v.optional(v.string()) })),
});

/**
 * Undefined for an event that is not a change, such as `schedule`. Throws `UsageError` if the event names no base, or the
 * base cannot be fetched.
 */
export async function eventBase(git: Git, name: string, event: unknown): Promise<EventBase | undefined> {
  const read = <Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> => {
    const { success, output } = v.safeParse(schema, event);
    if (!success) throw new UsageError(`the ${name} event does not name its base commit`);
    return output;
  };
  switch (name) {
    case "pull_request":
      return { commit: await pullRequestBase(git, read(PULL_REQUEST)) };
    case "merge_group":
      return { commit: await fetched(git, read(MERGE_GROUP).merge_group.base_sha) };
    case "push":
      return { commit: await pushBase(git, read(PUSH)) };
    default:
      return undefined;
  }
}

async function pullRequestBase(
  git: Git,
  { pull_request: { base, head } }: v.InferOutput<typeof PULL_REQUEST>,
): Promise<string> {
  // The commit itself names its parents even where a shallow checkout lacks them.
  const header = (await git.text(["cat-file", "commit", "HEAD"])).split("\n\n", 1).join("");
  const [first, second] = Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent]) => parent);
  // On GitHub's merge commit, the first parent is newer than the event's base.
  if (first && second && (second === head?.sha || first === base.sha)) return fetched(git, first);
  return forkPoint(git, await fetched(git, base.sha));
}

async function pushBase(
  git: Git,
  { before, ref, forced, repository }: v.InferOutput<typeof PUSH>,
): Promise<string | undefined> {
  const isNew = /^0+$/.test(before);
  const branch = repository?.default_branch && `refs/heads/${repository.default_branch}`;
  // After a rebase, `before` would blame this branch for the default branch's changes.
  if (branch && ref !== branch && (isNew || forced)) {
    await fetchBase(git, branch);
    const [tip] = await git.commitsOf(["FETCH_HEAD"]);
    return forkPoint(git, tip ?? branch);
  }
  return isNew ? undefined : fetched(git, before);
}

async function forkPoint(git: Git, commit: string): Promise<string> {
  const base = await mergeBase(git, commit);
  if (base) return base;
  const advice = (await isShallow(git)) ? 'check out with "fetch-depth: 0"' : 'set "mode: all"';
  throw new UsageError(`HEAD shares no commit with its base ${commit}; ${advice}`);
}

/** Returns `commit`, after fetching it if the checkout lacks it. */
async function fetched(git: Git, commit: string): Promise<string> {
  const [present] = await git.commitsOf([commit]);
  if (!present) await fetchBase(git, commit);
  return commit;
}
