import { halfMadeEdits } from "../../src/change/half-made.ts";
import { uniqueBy } from "../../src/support/collections.ts";
import { digest } from "../../src/support/digest.ts";
import { count, excerpt } from "../../src/support/wording.ts";
import type { Span } from "../../src/syntax/span.ts";
import { defineRule } from "../define-rule.ts";
import { causeOfLost } from "./one-per-cause.ts";
import referenceRemoved from "./reference-removed.ts";

export default defineRule({
  id: "half-made-edit",
  severity: "warning",
  severityVaries: `It is advice where the other place may well be right: the change rewrote the whole line and the repository does not
confirm the new value; the repository has a path in neither spelling; only a folder or a launcher was put in front; the new name has
no part of the old one; or other rows of the same table keep the value. A line that is edited in one of two files is a warning only
if the files are copies and the edit replaces a few words.`,
  summary: "This change alters a fact in one instruction and leaves the old value in another",
  explanation: `Most contradictions start when somebody corrects a fact in one place and not in the other. Under
\`--staged\` and \`--since\`, and in the agent hook, this rule takes each path, name, command and number that the change
replaced, and looks for the old value in the texts of all agents. It needs no grammar, so it works in any language.

A number must have the same word beside it, as in "12 warehouses", "Postgres 15.4" or "port 3000". A small number, or one with a
unit, needs a second word in common. The rule also reports a line that is edited in one copy of a file and not in another.

Not reported: a path or task that still exists, a name that the code still has, the number of another entry in a list,
an old value that the change itself writes somewhere, a value that it replaces with two different ones, a line that
describes the change, and the files of another package. A line that \`reference-removed\` or \`contradiction\` reports
is left to that rule.`,
  fix: { safety: "unsafe", summary: "Makes the same edit in the other places." },
  examples: () => {
    const before = {
      "CLAUDE.md": "Orders enter through `OrderFacade`.\n",
      "api/CLAUDE.md": "Call `OrderFacade` in tests.\n",
    };
    const bad = { ...before, "CLAUDE.md": "Orders enter through `OrderService`.\n" };
    return { before, bad, good: { ...bad, "api/CLAUDE.md": "Call `OrderService` in tests.\n" } };
  },
  alsoSilencedAt: "related",
  *checkChange(change, context) {
    const found = halfMadeEdits(change);
    if (!found.length) return;
    const lineOf = ({ file, start }: Span): string => `${file}:${context.open(file).positionAt(start).line}`;
    const removals = Array.from(referenceRemoved.checkChange?.(change, context) ?? [], ({ at, related = [] }) => [
      at,
      ...related.map((place) => place.at),
    ]);
    const conflicts = context.directions.conflicts();
    const certain = conflicts.filter(({ isCertain }) => isCertain);
    const taken = new Set(
      [...removals, ...certain.map(({ earlier, later }) => [earlier.span, later.span])].flat().map(lineOf),
    );
    for (const { made, values, left: all, isDoubtful } of found) {
      const edits = all.filter((place) => !taken.has(lineOf(place)));
      const [first, ...others] = uniqueBy(edits, lineOf).map(({ file, start, end }) => ({ file, start, end }));
      if (!first) continue;
      // A finding about a change replaces the others at its places, so the conflict that follows is not reported again.
      const own = new Set([made, first, ...others].map(lineOf));
      const caused = conflicts.filter(
        ({ earlier, later }) => own.has(lineOf(earlier.span)) && own.has(lineOf(later.span)),
      );
      const [from, to] = [values?.from, values?.to].map((value) => `\`${excerpt(value ?? "", 120)}\``);
      const lines = `${count(others.length + 1, "other line")} still ${others.length ? "say" : "says"}`;
      yield {
        at: first,
        severity: isDoubtful ? "advice" : "warning",
        subject: values ? `${values.from} | ${values.to}` : digest(context.open(first.file).slice(first)),
        cause: values && causeOfLost(replacedName(values)),
        message: values
          ? `This change turns ${from} into ${to} in ${lineOf(made)}, but ${lines} ${from}`
          : `This change edits ${lineOf(made)}, but not its copy here${others.length ? `, nor ${count(others.length, "other copied line")}` : ""}`,
        help: values
          ? `Write ${to} wherever the same thing is meant, or the agent may follow the old value.`
          : "Make the same edit here, or keep one file and import it from the other.",
        related: [
          { at: made, message: "the edit" },
          ...others.map((at) => ({ at, message: "not edited either" })),
          ...caused.map(({ later }) => ({ at: later.span, message: "now in conflict" })),
        ],
        edits,
      };
    }
  },
});

/** The part of a value that was replaced: `Cart` where `Cart.add` became `Basket.add`. */
function replacedName({ from, to }: { from: string; to: string }): string {
  const kept = to.split(/\W+/);
  return from.split(/\W+/).find((word) => word && !kept.includes(word)) ?? from;
}
