// A claim is something that a text says about the repository, and that the repository can prove false.
import type { Change } from "../change/change.ts";
import type { AgentText } from "../context/graph.ts";
import type { Project } from "../context/project.ts";
import type { PathSearch } from "../repo/snapshot.ts";
import type { Edit, Span } from "../syntax/span.ts";

export interface Claim {
  /** The words that make the claim, such as a path or the name of a script. */
  span: Span;
  /** What those words name. It is the subject of a finding. */
  name: string;
}

/**
 * "nearly" means that the thing is not where the text says, but somewhere else where a reader may find it. "unknown"
 * means that the repository cannot tell, as with a Makefile that computes its targets.
 */
export type Verdict = "true" | "nearly" | "false" | "unknown";

/** Whether a claim was more true in an earlier state than it is now. */
export function heldBetter(earlier: Verdict, now: Verdict): boolean {
  return earlier === "true" ? now !== "true" : earlier === "nearly" && now === "false";
}

/** How a change made a claim false. */
export interface Removal {
  /** Completes "This change …", as in "deletes src/tax.ts". Claims with the same cause share one finding. */
  cause: string;
  help: string;
  /** Whether the text surely relies on what is gone. Only then does the finding block the commit. */
  isCertain: boolean;
  /** True if the text more likely speaks in general, as an example does. The finding is then advice. */
  isVague?: boolean;
  /** The edits that mend this one place. */
  edits?: Edit[] | undefined;
  /** True if the edits make a choice for the author. */
  isUnsafe?: boolean;
}

export interface ClaimKind<C extends Claim = Claim> {
  /** The claims of one text. This runs on every text in every run, so it should give up early where there are none. */
  extract(text: AgentText, project: Project): readonly C[];
  /** Judges a claim in any state: today's, the base of a change, or a past commit. `file` is the text's path in it. */
  verify(claim: C, project: Project, file: string): Verdict;
  /** The files and folders whose commits can change the verdict. With them, history can say since when it is false. `everHad` searches the paths of all commits. */
  dependsOn?(claim: C, project: Project, everHad: PathSearch): readonly string[];
  /** Describes what a change did to a claim that was true before it and is false now. Undefined to report nothing. */
  removal?(claim: C, change: Change, text: AgentText): Removal | undefined;
}

export interface FalseClaim<C extends Claim> {
  claim: C;
  text: AgentText;
  verdict: Verdict;
}

/** The claims of one kind that are false or only nearly true in a project, in the order of its texts. They are worked out once. */
export function falseClaimsOf<C extends Claim>(kind: ClaimKind<C>, project: Project): FalseClaim<C>[] {
  const { own, byKind } = project.derived(newCache);
  const known = byKind.get(kind) as FalseClaim<C>[] | undefined;
  if (known) return known;
  const found = own.graph.texts().flatMap((text) =>
    kind
      .extract(text, own)
      .map((claim) => ({ claim, text, verdict: kind.verify(claim, own, text.document.path) }))
      .filter(({ verdict }) => verdict === "false" || verdict === "nearly"),
  );
  byKind.set(kind, found);
  return found;
}

function newCache(own: Project): { own: Project; byKind: Map<unknown, unknown> } {
  return { own, byKind: new Map() };
}
