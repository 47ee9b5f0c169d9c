// What a change does to a project's shape: its folders, workspaces, scripts and hooks.
import { familiesOf, type Family } from "../claims/shape.ts";
import { groupBy } from "../support/collections.ts";
import { childOf } from "../support/paths.ts";
import type { Change } from "./change.ts";

/** A folder for throwaway work is no part of the shape, even if it gets committed. */
const SCRATCH_FOLDER = /^_*(te?mp|scratch(pad)?|temporal)_*$/i;

/** A family that gained or lost members. `names` has those before the change and those after it. */
export interface Drift extends Family {
  kept: string[];
  added: string[];
  removed: string[];
  /** The new name of each removed member that is one of the added ones. */
  renamed: Map<string, string>;
}

/** See `familiesOf` for `globs` and `isWanted`. */
export function* driftsOf(
  change: Change,
  globs: readonly string[],
  isWanted?: (folder: string) => boolean,
): Iterable<Drift> {
  const before = familiesOf(change.before, globs, isWanted);
  for (const [key, family] of familiesOf(change.after, globs, isWanted)) {
    const old = before.get(key)?.names ?? new Set<string>();
    const added = [...family.names].filter(
      (name) => !old.has(name) && !(family.kind === "folder" && SCRATCH_FOLDER.test(name)),
    );
    const removed = [...old].filter((name) => !family.names.has(name));
    const kept = [...family.names].filter((name) => old.has(name));
    if (!added.length && !removed.length) continue;
    const heirs = groupBy(added, (name) => family.bodies?.get(name) ?? childOf(family.home, name));
    const renamed = new Map<string, string>();
    for (const name of removed) {
      const trace = family.bodies ? before.get(key)?.bodies?.get(name) : change.newPathOf(childOf(family.home, name));
      const heir = trace && heirs.get(trace)?.pop();
      if (heir) renamed.set(name, heir);
    }
    yield { ...family, names: new Set([...family.names, ...removed]), kept, added, removed, renamed };
  }
}

/** The changes of shape that the instructions do not show yet, each such as "added worker/". */
export function unrecordedChanges(change: Change, globs: readonly string[]): string[] {
  // In a first commit everything is new.
  if (!change.before.snapshot.list("").length) return [];
  const { instructions } = change.after.claude;
  const texts = instructions.map(({ memory }) => memory.text);
  const isEdited = instructions.some(({ file }) => change.describe(file));
  const isNamed = ({ kind }: Drift, name: string): boolean =>
    texts.some((text) => text.includes(kind === "folder" ? `${name}/` : name) || text.includes(`\`${name}\``));
  const show = ({ kind, home }: Drift, name: string): string =>
    kind === "task" ? `\`${name}\` in ${home}` : childOf(home, name) + (kind === "folder" ? "/" : "");

  return [...driftsOf(change, globs)].flatMap((drift) => [
    ...drift.added.filter((name) => !isNamed(drift, name)).map((name) => `added ${show(drift, name)}`),
    ...drift.removed.filter((name) => !isEdited || isNamed(drift, name)).map((name) => `removed ${show(drift, name)}`),
  ]);
}
