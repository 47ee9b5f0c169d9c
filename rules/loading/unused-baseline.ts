import { BASELINE_NAME, formatBaseline } from "../../src/syntax/baseline.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "unused-baseline",
  severity: "warning",
  summary: "An entry of the baseline no longer applies",
  explanation: `The problem that \`agents-lint baseline\` recorded has been mended, or its file is gone. Left in place, the entry
would excuse the same mistake if it came back. After renaming a file, run \`agents-lint baseline\` again.`,
  fix: { safety: "safe", summary: "Removes the entry." },
  examples: () => {
    const baseline = formatBaseline([
      { file: "CLAUDE.md", rule: "import-missing", subject: "docs/style.md", amount: 0 },
    ]);
    const files = { "CLAUDE.md": "@docs/style.md\n", "docs/style.md": "Ids are strings.\n" };
    return { bad: { ...files, [BASELINE_NAME]: baseline }, good: { ...files, [BASELINE_NAME]: formatBaseline([]) } };
  },
  runsLast: true,
  *check({ unusedBaseline, open }) {
    for (const { file, rule, subject, span } of unusedBaseline) {
      const document = open(span.file);
      yield {
        at: span,
        subject: [file, rule, subject].join(" "),
        message: `This entry no longer applies: ${file} has no such ${rule} finding`,
        help: "Remove the line.",
        edits: [{ ...document.wholeLine(document.positionAt(span.start).line), text: "" }],
        involves: [file],
      };
    }
  },
});
