// Places that give one fact different values, or of which one prescribes what another bans.
import type { Project } from "../../context/project.ts";
import type { Span } from "../../syntax/span.ts";

export interface Side {
  span: Span;
  /** What this place says, for a message: "12 skills". */
  says: string;
}

/** With "faint" the places may be about different things. With "none" only history can show that they are about one. */
export type Strength = "strong" | "faint" | "none";

export interface Disagreement {
  /** At least two. The first is wrong if the repository shows which is, and the second differs from it. */
  sides: Side[];
  /** Names the fact, and stays the same when a value changes. */
  subject: string;
  /** What the repository itself shows, such as "package.json has ^19.1". */
  proof?: string | undefined;
  evidence: Strength;
  /**
   * Whether the line of one of the first two sides agreed with the other's file in an earlier state. If it did when it
   * was written, the two are one fact, whatever `evidence` says.
   */
  agreedIn?(side: Side, state: Project): boolean;
}

/** Each statement of a fact is compared with at most this many others, which keeps the time linear. */
export const MOST_SIDES = 30;
