// The uncommitted work in a project, and what it broke.
import { identityOf, type Finding, type LintResult } from "../../engine/finding.ts";
import { workTreeChange, type Change } from "../../repo/change.ts";
import type { Git } from "../../repo/git.ts";
import { commitParents } from "../../repo/revisions.ts";
import { groupBy } from "../../support/collections.ts";
import { keyOf, type Told } from "./conversations.ts";

export interface KeyedFinding extends Finding {
  key: string;
}

/** The work tree against HEAD, and against what is being merged. */
export async function uncommittedChange(git: Git): Promise<Change> {
  const [head, ...merging] = await commitParents(git);
  const [change, ...others] = await Promise.all([
    workTreeChange(git, head),
    ...merging.map((commit) => workTreeChange(git, commit)),
  ]);
  return { ...change, bases: [change, ...others].flatMap(({ bases }) => bases) };
}

/** The errors and then the warnings, each with a key. Advice is not worth an agent's turn. */
export function problemsIn({ findings }: LintResult): KeyedFinding[] {
  const ranked = ["error", "warning"].flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
  return [...groupBy(ranked, identityOf)].flatMap(([identity, alike]) =>
    alike.map((finding, index) => ({ ...finding, key: keyOf(`${identity}\0${index}`) })),
  );
}

/** Whether the agent has not been told of this finding, or it has got worse since. */
export function isNews({ key, amount }: KeyedFinding, told: Told): boolean {
  return amount > (told[key] ?? -Infinity);
}

/** `told` with `news` added, and without what has been mended, so that it is news again if it comes back. */
export function withNews(told: Told, present: readonly KeyedFinding[], news: readonly KeyedFinding[] = []): Told {
  const known = [...present.filter(({ key }) => key in told && !news.some((each) => each.key === key)), ...news];
  return Object.fromEntries(known.map(({ key, amount }) => [key, Math.max(amount, told[key] ?? amount)]));
}
