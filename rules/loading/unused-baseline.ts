import { BASELINE_NAME, formatBaseline, type PlacedEntry } from "../../src/syntax/baseline.ts";
import { defineRule, type OutdatedEntry, type Problem } from "../define-rule.ts";

export default defineRule({
  id: "unused-baseline",
  severity: "warning",
  severityVaries: "An entry whose finding has moved or shrunk is advice.",
  summary: "An entry of the baseline no longer applies",
  explanation: `The problem that \`agents-lint baseline\` recorded has been fixed, or its file is gone. Left in place, the entry
would excuse the same mistake if it came back. An entry whose finding has moved to another file, or has shrunk, still
accepts it, and is reported as advice so that \`--fix\` brings it up to date.

Nothing is reported where the run cannot have seen the finding: see [Changes](../changes.md#the-baseline).`,
  fix: { safety: "safe", summary: "Removes the entry, or writes the new file or the lower amount." },
  examples: () => {
    const baseline = formatBaseline([
      { file: "CLAUDE.md", rule: "import-missing", subject: "docs/style.md", amount: 0 },
    ]);
    const files = { "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Ids are strings.\n" };
    return { bad: { ...files, [BASELINE_NAME]: baseline }, good: { ...files, [BASELINE_NAME]: formatBaseline([]) } };
  },
  runsLast: true,
  *check({ outdatedEntries, open }) {
    for (const { entry, finding } of outdatedEntries) {
      const { file, rule, subject, span } = entry;
      const document = open(span.file);
      const place = { at: span, subject: [file, rule, subject].join(" "), involves: [file] };
      if (finding) {
        yield { ...place, amount: entry.amount - finding.amount, ...updating(entry, finding) };
        continue;
      }
      const removal = {
        message: `This entry no longer applies: ${file} has no such ${rule} finding`,
        help: "Remove the line.",
        edits: [{ ...document.wholeLine(document.positionAt(span.start).line), text: "" }],
      };
      yield {
        ...place,
        ...removal,
        withPast({ newPathOf }) {
          const renamed = newPathOf(file);
          return renamed ? updating(entry, { file: renamed, amount: entry.amount }) : {};
        },
      };
    }
  },
});

function updating(
  entry: PlacedEntry,
  { file, amount }: NonNullable<OutdatedEntry["finding"]>,
): Pick<Problem, "severity" | "message" | "help" | "edits"> {
  const [, line = ""] = formatBaseline([{ ...entry, file, amount }]).split("\n");
  return {
    severity: "advice",
    message:
      file === entry.file
        ? `This entry accepts an amount of ${entry.amount}, and the ${entry.rule} finding in ${file} has shrunk to ${amount}`
        : `The ${entry.rule} finding of this entry has moved from ${entry.file} to ${file}`,
    help: `Update the entry's ${file === entry.file ? "amount" : "file"}.`,
    edits: [{ ...entry.span, text: line }],
  };
}
