// Finds the commit that an event's change starts from, and fetches it into a shallow checkout.
import * as v from "valibot";
import type { Git } from "../../repo/git.ts";
import { isShallow, mergeBase } from "../../repo/revisions.ts";
import { messageOf, UsageError } from "../../support/errors.ts";

/** Without a commit, everything is new. */
export interface EventBase {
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

/** Most branches are a few commits from their base. */
const DEPTHS = ["--deepen=50", "--deepen=1000", "--unshallow"];

/** Undefined for an event that is no change, such as `schedule`. Throws `UsageError`. */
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
  // On GitHub's merge commit, the first parent is fresher than the event's base.
  if (first && second && (second === head?.sha || first === base.sha)) return fetched(git, first);
  return forkPoint(git, await fetched(git, base.sha));
}

async function pushBase(
  git: Git,
  { before, ref, forced, repository }: v.InferOutput<typeof PUSH>,
): Promise<string | undefined> {
  const isNew = /^0+$/.test(before);
  const branch = repository?.default_branch && `refs/heads/${repository.default_branch}`;
  // After a rebase, `before` would lay the default branch's changes at this one's door.
  if (branch && ref !== branch && (isNew || forced)) {
    await fetch(git, branch, ["--depth=1"]);
    const [tip] = await git.commitsOf(["FETCH_HEAD"]);
    return forkPoint(git, tip ?? branch);
  }
  return isNew ? undefined : fetched(git, before);
}

async function forkPoint(git: Git, commit: string): Promise<string> {
  const [head = "HEAD"] = await git.commitsOf(["HEAD"]);
  let base = await mergeBase(git, commit);
  for (const depth of DEPTHS) {
    if (base || !(await isShallow(git))) break;
    await fetch(git, commit, [depth], head);
    base = await mergeBase(git, commit);
  }
  if (!base) throw new UsageError(`HEAD shares no commit with its base ${commit}; set "mode: all"`);
  return base;
}

async function fetched(git: Git, commit: string): Promise<string> {
  const [present] = await git.commitsOf([commit]);
  if (!present) await fetch(git, commit, ["--depth=1"]);
  return commit;
}

/** A depth is only given to a clone that is shallow already, since it would cut a full one short. */
async function fetch(git: Git, revision: string, depth: string[], ...more: string[]): Promise<void> {
  try {
    await git.text([
      "fetch",
      "--no-tags",
      "--no-recurse-submodules",
      ...((await isShallow(git)) ? depth : []),
      "origin",
      revision,
      ...more,
    ]);
  } catch (error) {
    const advice = 'Check out with "fetch-depth: 0" and without "persist-credentials: false", or set "mode: all"';
    throw new UsageError(`cannot fetch the base ${revision}. ${advice} (${messageOf(error)})`);
  }
}
