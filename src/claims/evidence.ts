// What git's history says about a claim that is false today. Call it only from a problem's `withPast`.
import type { Past } from "../change/change.ts";
import { projectOf, type Project } from "../context/project.ts";
import { gitignoreOf } from "../repo/gitignore.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { cached, lazy } from "../support/collections.ts";
import { DocumentCache, sourcesOf } from "../syntax/document-cache.ts";
import type { Claim, ClaimKind } from "./claim.ts";

export interface Evidence {
  /**
   * "when-written": the claim was true while the text made it. "once": it was true at some other time. "never": it was
   * true at none of the commits tried. "unknown": there is no git, or the clone is shallow and shows nothing.
   */
  held: "when-written" | "once" | "never" | "unknown";
  /** The latest state in which it was found to be true. */
  state?: Project;
  /** The abbreviated id of the commit that made it false. Only a kind with `dependsOn` gets one. */
  brokenIn?: string;
  /** The state just after that commit. */
  stateAfter?: Project;
}

/** A claim is tried before so many of the commits that touched what it depends on. */
const MOST_COMMITS = 40;

const statesByPast = new WeakMap<Past, Map<Snapshot, Project>>();
const documents = lazy(() => new DocumentCache());

export function evidenceFor<C extends Claim>(kind: ClaimKind<C>, claim: C, project: Project, past: Past): Evidence {
  const { history } = past;
  if (!history) return { held: "unknown" };
  const { file } = claim.span;
  const document = project.open(file);
  const oldFile = past.oldPathOf(file);
  const holdsIn = (snapshot: Snapshot | undefined): Project | undefined => {
    const state = snapshot && stateOf(snapshot, project, past);
    return state && kind.verify(claim, state, file) === "true" ? state : undefined;
  };
  const whenWritten = (): Project | undefined =>
    holdsIn(history.blame(oldFile, document.slice(document.lineAt(claim.span.start)))?.after);

  // Every candidate is tried, so that git is asked for all of their files in one batch.
  const commits = kind.dependsOn ? history.commitsTouching(kind.dependsOn(claim, project)).slice(0, MOST_COMMITS) : [];
  const [breaking] = commits.filter(({ before }) => holdsIn(before));
  if (!breaking) {
    // If every commit that matters was tried, the line's own commit has nothing to add.
    const state = kind.dependsOn && commits.length < MOST_COMMITS ? undefined : whenWritten();
    return state ? { held: "when-written", state } : { held: history.extent().isComplete ? "never" : "unknown" };
  }
  const state = stateOf(breaking.before, project, past);
  const stateAfter = stateOf(breaking.after, project, past);
  // Blame alone would be misled by a line that was reworded after its claim had become false.
  const wasSaid =
    state.snapshot.entry(oldFile)?.kind === "file" && state.open(oldFile).text.includes(document.slice(claim.span));
  const held = wasSaid || whenWritten() ? "when-written" : "once";
  return { held, state, stateAfter, brokenIn: breaking.shortId };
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
