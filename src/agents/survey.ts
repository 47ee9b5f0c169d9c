import type { Snapshot } from "../repo/snapshot.ts";
import { uniqueBy } from "../support/collections.ts";
import { childOf, folderOf } from "../support/paths.ts";
import type { Context } from "./context.ts";

const INSTRUCTION_FILE = /\/(AGENTS(\.override)?|CLAUDE|GEMINI)\.md$/;

/** Finds what loads on demand for a client whose model does not say, by having it read in each folder that may matter. */
export function surveyed(context: Context, snapshot: Snapshot, afterReading: (files: string[]) => Context): Context {
  if (context.onDemand) return context;
  const folders = new Set(snapshot.files().flatMap((file) => (INSTRUCTION_FILE.test(file) ? folderOf(file) : [])));
  const { onRead, skipped } = afterReading([...folders].sort().map((folder) => childOf(folder, "any.txt")));
  const known = new Set([...context.startup, ...context.onRead].map(({ file }) => file));
  return {
    ...context,
    onDemand: onRead
      .filter(({ file }) => !known.has(file))
      .map((entry) => (entry.hops ? entry : { ...entry, trigger: `a file in ${folderOf(entry.link ?? entry.file)}/` })),
    skipped: uniqueBy([...context.skipped, ...skipped.filter(({ file }) => !known.has(file))], ({ file }) => file),
  };
}
