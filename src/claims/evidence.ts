// What git's history says about a claim that is false today. Call it only from a problem's `withPast`.
import type { Past } from "../change/change.ts";
import { projectOf, type Project } from "../context/project.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { Commit } from "../repo/timeline.ts";
import { cached, lazy } from "../support/collections.ts";
import { DocumentCache, sourcesOf } from "../syntax/document-cache.ts";
import { heldBetter, type Claim, type ClaimKind, type Verdict } from "./claim.ts";

export interface Evidence {
  /**
   * "when-written": the claim was true while the text made it. "once": it was true at some other time. "never": it was
   * true at none of the commits tried. "unknown": there is no git, or the clone is shallow and shows nothing.
   */
  held: "when-written" | "once" | "never" | "unknown";
  /** The latest state in which it was found to be true. */
  state?: Project;
  /** The abbreviated id of the commit that made it false. Only a kind with `dependsOn` gets one. */
  brokenIn?: string | undefined;
  /** The state just after that commit. */
  stateAfter?: Project;
}

/**
 * A claim is first verified just before this many of the latest commits that touched what it depends on, and then at the
 * commit that wrote its line.
 */
const FIRST_TRIES = 5;
/** If it was true when its line was written, this many commits are searched for the one that made it false. */
const MOST_TRIES = 200;

/** A claim's verdict today and the commits to try. They are cached, because the rule runs again after each fetch from git. */
interface Leads {
  now: Verdict;
  commits: Commit[];
}

const statesByPast = new WeakMap<Past, Map<Snapshot, Project>>();
const documents = lazy(() => new DocumentCache());

export function evidenceFor<C extends Claim>(
  kind: Pick<ClaimKind<C>, "verify" | "dependsOn">,
  claim: C,
  project: Project,
  past: Past,
): Evidence {
  const { history } = past;
  const everHad = history?.everHad();
  const head = history?.head();
  const unknown = (): Evidence => ((past.wasLacking = true), { held: "unknown" });
  if (!history || !everHad || !head) return history?.extent().isComplete ? { held: "never" } : unknown();
  const { file } = claim.span;
  const document = project.open(file);
  const line = document.slice(document.lineAt(claim.span.start)).trim();
  const oldFile = past.oldPathOf(file);
  const known = cached(project.derived(newLeads), kind, () => new Map<Claim, Leads>());
  const { now, commits } = cached(known, claim, () => ({
    now: kind.verify(claim, project, file),
    commits: history.commitsTouching(kind.dependsOn?.(claim, project, everHad) ?? []),
  }));
  const holdsIn = (snapshot: Snapshot | undefined): Project | undefined => {
    const state = snapshot && stateOf(snapshot, project, past);
    return state && heldBetter(kind.verify(claim, state, file), now) ? state : undefined;
  };
  const written = (): Commit | undefined => {
    const commit = history.blame(oldFile, line);
    return holdsIn(commit?.after) && commit;
  };
  const breakingAmong = (most: number, oldest = Infinity): Commit | undefined =>
    commits.slice(0, most).find(({ age, before }) => age < oldest && holdsIn(before));

  // What holds at HEAD was made false by work that is not committed yet.
  const atHead = kind.dependsOn && holdsIn(head);
  let breaking = atHead ? undefined : breakingAmong(FIRST_TRIES);
  // If every commit that matters was tried, the line's own commit has nothing to add.
  const origin = atHead || breaking || (kind.dependsOn && commits.length <= FIRST_TRIES) ? undefined : written();
  if (origin) breaking = breakingAmong(MOST_TRIES, origin.age);
  const state = atHead ?? holdsIn(breaking?.before ?? origin?.after);
  if (!state) return history.extent().isComplete ? { held: "never" } : unknown();
  if (origin && !breaking) return { held: "when-written", state };
  const stateAfter = breaking ? stateOf(breaking.after, project, past) : project;
  const says = ({ snapshot, open }: Project, text: string): boolean =>
    snapshot.entry(oldFile)?.kind === "file" && open(oldFile).text.includes(text);
  // Blame alone would be misled by a line that was reworded later. But whoever reworded it in the very commit that made
  // it false may have been saying so.
  const wasSaid = says(state, line) || (!says(stateAfter, line) && says(state, document.slice(claim.span)));
  // Blame follows a file that was renamed. It is not needed if the file had its name already.
  const held = origin || wasSaid || (!state.snapshot.entry(oldFile) && written()) ? "when-written" : "once";
  return { held, state, stateAfter, brokenIn: breaking?.shortId };
}

function newLeads(): Map<unknown, Map<Claim, Leads>> {
  return new Map();
}

/** A past commit as a project. Its agents are only modelled if a kind asks about them, since that reads many files. */
function stateOf(snapshot: Snapshot, { settings, tokensOf }: Project, past: Past): Project {
  // A `Past` lasts for one attempt of `settle`, so nothing is kept that was worked out from files not yet fetched.
  const states = cached(statesByPast, past, () => new Map<Snapshot, Project>());
  return cached(states, snapshot, () => {
    const sources = sourcesOf(snapshot, documents());
    const whole = lazy(() => projectOf(sources, settings));
    const isIgnored = gitignoreOf(snapshot);
    const results = new Map<unknown, unknown>();
    const state: Project = {
      ...sources,
      settings,
      tokensOf,
      isOutOfSight: (path) => snapshot.isHidden(path) || isIgnored(path) || isIgnored(`${path}/`),
      derived: <Result>(compute: (project: Project) => Result) =>
        cached(results, compute, () => compute(state)) as Result,
      get graph() {
        return whole().graph;
      },
      get claude() {
        return whole().claude;
      },
      get setup() {
        return whole().setup;
      },
      get documents() {
        return whole().documents;
      },
      get directions() {
        return whole().directions;
      },
    };
    return state;
  });
}
