import type { Conflict } from "../../src/prose/conflicts.ts";
import type { Sentence } from "../../src/prose/prose.ts";
import { excerpt, withoutAccents } from "../../src/support/wording.ts";
import type { Problem } from "../define-rule.ts";

export function quote({ text, form, previous }: Sentence): string {
  return `"${excerpt(`${form === "cell" && previous ? `${previous}: ` : ""}${text}`.replaceAll("**", ""))}"`;
}

/** A sentence's words alone, which stay the same when it is wrapped or marked up anew. */
export function wordingOf(text: string): string {
  return withoutAccents(text)
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
}

export function problemOf({ earlier, later, on, isCertain }: Conflict): Problem {
  const [first, second] = [quote(earlier), quote(later)];
  return {
    at: later.span,
    subject: [wordingOf(earlier.text), wordingOf(later.text)].sort().join(" | "),
    message: on
      ? `${second} and ${first} ${isCertain ? "" : "seem to "}disagree on ${on}`
      : `${second} ${isCertain ? "contradicts" : "seems to contradict"} ${first}`,
    help: "The agent gets both and may follow either. Remove one, or say when each applies.",
    related: [{ at: earlier.span, message: "the other instruction" }],
  };
}
