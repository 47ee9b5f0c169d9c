// Places that give one fact different values, or of which one prescribes what another bans.
import type { Span } from "../../syntax/span.ts";

export interface Side {
  span: Span;
  /** What this place says, for a message: "12 skills". */
  says: string;
}

export interface Disagreement {
  /** At least two. The first is wrong if the repository shows which is, and the second differs from it. */
  sides: Side[];
  /** Names the fact, and stays the same when a value changes. */
  subject: string;
  /** What the repository itself shows, such as "package.json has ^19.1". */
  proof?: string | undefined;
  /** With "weak" the places may be meant for different cases, and with "faint" they may be about different things. */
  evidence: "strong" | "weak" | "faint";
}

/** Each statement of a fact is held against so many others, which keeps the time linear. */
export const MOST_SIDES = 30;
