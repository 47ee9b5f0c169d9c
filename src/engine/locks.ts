// A locked rule runs twice: as the project configures it, and as the locking file does. The stricter result counts.
import { Change } from "../change/change.ts";
import { projectOf, type Project } from "../context/project.ts";
import { cached, groupBy } from "../support/collections.ts";
import type { Config } from "./config.ts";
import { pairingKeyFor, WEIGHTS, type Finding } from "./finding.ts";

/** The same state as another configuration sees it, which may ignore other files or name other agents. */
export function projectUnder(project: Project, own: Config, other: Config): Project {
  if (own.modelKey === other.modelKey) return project;
  return cached(project.derived(otherModels), other.modelKey, () => projectOf(project, other));
}

function otherModels(): Map<string, Project> {
  return new Map();
}

export function changeUnder({ before, after, renames }: Change, own: Config, other: Config): Change {
  return new Change(projectUnder(before, own, other), projectUnder(after, own, other), renames);
}

/** Both lists, with each finding once: the locked one, unless the project's own is more severe and is shown. */
export function stricterOf(own: readonly Finding[], locked: readonly Finding[]): Finding[] {
  if (!locked.length) return [...own];
  return [...groupBy([...locked, ...own], pairingKeyFor(locked, own)).values()].map((alike) => {
    const strictest = alike.reduce((best, other) =>
      !other.baseline && WEIGHTS[other.severityIfNew] > WEIGHTS[best.severityIfNew] ? other : best,
    );
    strictest.isLocked = alike[0]?.isLocked;
    return strictest;
  });
}
