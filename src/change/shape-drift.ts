// What a change does to a project's shape.
import type { ChangeView } from "./change-view.ts";
import type { Project } from "../context/project.ts";
import { familiesOf, type Family } from "../claims/shape.ts";

/** `names` are those before the change and after it. */
export interface Drift extends Family {
  kept: string[];
  added: string[];
  removed: string[];
}

export function* driftsOf({ references }: Project, change: ChangeView, globs: readonly string[]): Iterable<Drift> {
  const narrowing = { tasksOnly: !change.addsOrRemovesFiles() };
  const before = change.bases.map((base) => familiesOf(references.locatorOf(base), globs, narrowing));
  for (const [key, family] of familiesOf(references.locator, globs, narrowing)) {
    const old = before.map((families) => families.get(key)?.names ?? new Set<string>());
    const added = [...family.names].filter((name) => old.every((names) => !names.has(name)));
    const removed = [...(old[0] ?? [])].filter(
      (name) => !family.names.has(name) && old.every((names) => names.has(name)),
    );
    const kept = [...family.names].filter((name) => !added.includes(name));
    if (added.length || removed.length)
      yield { ...family, names: new Set([...family.names, ...removed]), kept, added, removed };
  }
}
