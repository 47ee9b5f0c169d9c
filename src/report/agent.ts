// Findings as a model gets them. Every line stays in its context, so there are few.
import type { Finding } from "../engine/finding.ts";
import { count, excerpt, listOf } from "../support/wording.ts";
import { safeText } from "./safe-text.ts";

export const MOST_FINDINGS = 10;
const MOST_RELATED = 3;

/** `lead` is completed by "2 new problems". */
export function formatForAgent(lead: string, findings: readonly Finding[]): string {
  const left = findings.length - MOST_FINDINGS;
  const lines = [
    `${lead} ${count(findings.length, "new problem")}:`,
    ...findings
      .slice(0, MOST_FINDINGS)
      .flatMap(({ file, line, severity, rule, message, related, help }) => [
        `- ${file}:${line} ${severity}[${rule}]: ${excerpt(message, 400)}`,
        ...related
          .slice(0, MOST_RELATED)
          .map((place) => `  see: ${place.file}:${place.line} ${excerpt(place.message, 200)}`),
        `  help: ${help}`,
      ]),
    ...(left > 0 ? [`- and ${left} more, which \`agents-lint --since HEAD\` lists`] : []),
  ];
  return lines.map(safeText).join("\n");
}

export function formatIndexQuestion(index: string, changes: readonly string[]): string {
  return safeText(`The project's structure changed: ${listOf(changes, 8)}. Does ${index} need updating?`);
}
