// One step of a plan that makes instructions shorter.
import type { Edit } from "../../syntax/span.ts";
import type { Move } from "../move.ts";
import { groupBy } from "../../support/collections.ts";

export interface Size {
  lines: number;
  tokens: number;
}

/** In order of preference. "scope" gives a whole rule `paths:`, and "pointer" replaces the imports of a file. */
export const KINDS = ["scope", "rule", "skill", "pointer", "detail"] as const;

/** Steps do not depend on each other, so any subset of a plan can be carried out. */
export interface Step {
  kind: (typeof KINDS)[number];
  /** The section's title. Empty for a step about a whole file. */
  title: string;
  /** Why the text is not needed in every conversation, as a clause. */
  reason: string;
  /** When the text loads afterwards, as the agent is told. Empty if `globs` decide that. */
  occasion: string;
  globs: readonly string[];
  /**
   * How much the agent gives up. "low": few tasks need the text. "some": it parts instructions from their bans, or
   * many tasks need it, so it only moves while a limit is exceeded. "needless": it saves too little for a file of its own.
   * "high": most tasks need it. The last two only move if that does meet the limit.
   */
  cost: "low" | "some" | "needless" | "high";
  /** How many standing passages of the section stay where they are. */
  kept: number;
  /** One for each file that has the section, since copies of a file must stay copies. */
  moves: Move[];
  edits: Edit[];
  /** How much less each file sends, at start or whenever it loads. */
  savings: Map<string, Size>;
  /** The tokens that a skill's description adds at start. */
  addedTokens: number;
}

/** The files that a step takes text from. */
export function sourcesOfStep({ savings }: Step): string[] {
  return [...savings.keys()];
}

/** A key that identifies a step across all plans for one project. */
export function keyOfStep({ kind, moves, savings }: Step): string {
  return [kind, ...savings.keys(), moves[0]?.section.span.start].join("\0");
}

/** The moves of these steps, by the file that they take text from. */
export function movesByFile(steps: readonly Step[]): Map<string, Move[]> {
  return groupBy(
    steps.flatMap(({ moves }) => moves),
    ({ section }) => section.span.file,
  );
}
