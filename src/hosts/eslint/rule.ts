import { resolve } from "node:path";
import type { Rule as ESLintRule, SourceCode } from "eslint";
import type { Rule } from "../../../rules/define-rule.ts";
import type { Document } from "../../syntax/document.ts";
import type { Finding } from "../../engine/finding.ts";
import { safeText } from "../../report/safe-text.ts";
import { oneLine } from "../buffers.ts";
import type { GuestRun } from "../guest-run.ts";
import { withoutStack } from "./files.ts";

export function eslintRule({ id, summary, severity, fix }: Rule, run: GuestRun): ESLintRule.RuleModule {
  return {
    meta: {
      type: severity === "advice" ? "suggestion" : "problem",
      docs: { description: summary, recommended: severity !== "advice" },
      fixable: fix && "code",
      hasSuggestions: fix !== undefined,
      schema: [],
    },
    create(context) {
      const { filename, physicalFilename, cwd, sourceCode } = context;
      // Skips the code blocks that a processor extracts from a file.
      if (filename !== physicalFilename) return {};
      const unsaved = (saved: string | undefined): string | undefined =>
        saved?.replace(/^\uFEFF/, "") === sourceCode.text ? undefined : sourceCode.text;
      const { document, findings } = withoutStack(() => run.findingsFor(id, resolve(cwd, filename), unsaved));
      // ESLint has no level for advice, so advice is left out, unless the user turned on a rule that gives only advice.
      for (const finding of findings.filter((each) => each.severity !== "advice" || severity === "advice"))
        context.report(reportOf(finding, document, sourceCode));
      return {};
    },
  };
}

function reportOf(finding: Finding, document: Document, sourceCode: SourceCode): ESLintRule.ReportDescriptor {
  const { file, line, column, endLine, endColumn, help, fix } = finding;
  // ESLint's text has no byte order mark, and its languages count columns from 0 or from 1.
  const indexOf = (offset: number): number => Math.min(Math.max(offset - document.start, 0), sourceCode.text.length);
  const locOf = (row: number, place: number): ReturnType<SourceCode["getLocFromIndex"]> =>
    sourceCode.getLocFromIndex(indexOf(document.line(row).start + place - 1));
  const report = { message: oneLine(finding), loc: { start: locOf(line, column), end: locOf(endLine, endColumn) } };
  if (!fix?.edits.every((edit) => edit.file === file) || fix.moves?.length) return report;

  const apply = (): ESLintRule.Fix[] =>
    fix.edits.map(({ start, end, text }) => ({ range: [indexOf(start), indexOf(end)], text }));
  return fix.safety === "safe"
    ? { ...report, fix: apply }
    : { ...report, suggest: [{ desc: safeText(help), fix: apply }] };
}
