// Tells how a recording differs from the one before it.
import { diffLines } from "diff";

/** Prints whether `name` is new, the same or changed, and the lines that differ. After a change the script exits with 1. */
export function reportChange(name, before, after) {
  if (before === undefined) return console.log("new", name);
  const [old, now] = [before, after].map((record) => `${JSON.stringify(record, null, 2)}\n`);
  if (old === now) return console.log("same", name);
  console.log("CHANGED", name);
  process.exitCode = 1;
  for (const { added, removed, value } of diffLines(old, now))
    for (const line of value.trimEnd().split("\n")) {
      // Of what stays, only the names of the fields are shown.
      if (added || removed || /^ {2}"\w+": \[$/.test(line)) console.log(added ? "  +" : removed ? "  -" : "   ", line);
    }
}

/** Records each item in turn. One that fails is reported and keeps its old recording, and the script exits with 1. */
export async function recordEach(items, nameOf, record) {
  for (const item of items) {
    try {
      await record(item);
    } catch (error) {
      console.log("FAILED", nameOf(item), `\n    ${error.message.trim().replaceAll("\n", "\n    ")}`);
      process.exitCode = 1;
    }
  }
}
