// What the steps of a plan do to the files.
import type { FileChange } from "../../repo/write.ts";
import { groupBy, uniqueBy } from "../../support/collections.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import { withBacklinks } from "../backlinks.ts";
import { planMoves } from "../move.ts";
import { movesByFile, type Step } from "./step.ts";

export function changesOf(sources: Sources, steps: readonly Step[]): FileChange[] {
  const moves = movesByFile(steps);
  const edits = groupBy(
    steps.flatMap((step) => step.edits),
    ({ file }) => file,
  );
  const plans = [...new Set([...moves.keys(), ...edits.keys()])].map((file) =>
    planMoves(sources.snapshot, sources.open(file), moves.get(file) ?? [], edits.get(file)),
  );
  // Copies of a file share their detail files.
  return uniqueBy(withBacklinks(sources, plans).changes, ({ file }) => file);
}
