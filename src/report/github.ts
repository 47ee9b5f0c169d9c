// GitHub's workflow commands.
import type { Finding } from "../engine/finding.ts";
import { byImportance } from "./importance.ts";
import { powerLines } from "./powers.ts";
import { summarise } from "./pretty.ts";
import type { Report } from "./report.ts";
import { safeText } from "./safe-text.ts";
import { styleOf } from "./style.ts";

/** GitHub shows this many annotations of each severity from one step, and this much of each. */
const MOST_ANNOTATIONS = 10;
const LONGEST_MESSAGE = 4096;

const COMMANDS = { error: "error", warning: "warning", advice: "notice" } as const;

/** The most important findings as annotations, and the rest as lines of the log. */
export function formatGithub(report: Report): string {
  const counts = { error: 0, warning: 0, advice: 0 };
  const lines = byImportance(report.shown).map((finding) => {
    const { severity, rule, file, line, column, message } = finding;
    if (++counts[severity] <= MOST_ANNOTATIONS) return annotation(finding, report.prefix);
    return safeText(`${severity}[${rule}] ${report.prefix}${file}:${line}:${column}: ${message}`);
  });
  const powers = powerLines({ ...report, showsAll: true }, (path) => report.prefix + path);
  return `${[...lines, ...powers, ...summarise(report, styleOf(false))].join("\n")}\n`;
}

function annotation(finding: Finding, prefix: string): string {
  const { severity, rule, file, line, column, endLine, endColumn, message, help, related } = finding;
  // Columns are invalid on a range of several lines, and GitHub's last column is inclusive.
  const columns = line === endLine && endColumn > column ? { col: column, endColumn: endColumn - 1 } : {};
  const places = related.slice(0, 10).map((place) => `${prefix}${place.file}:${place.line}: ${place.message}`);
  return workflowCommand(COMMANDS[severity], [message, help, ...places], {
    file: prefix + file,
    line,
    endLine,
    ...columns,
    title: `agents-lint: ${rule}`,
  });
}

export function workflowCommand(
  name: string,
  lines: string[],
  properties: Record<string, string | number | undefined>,
): string {
  const escape = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  // A line end is part of a file's name, which GitHub must get back to find the file.
  const escapeProperty = (text: string): string => safeText(escape(text).replace(/[:,]/g, encodeURIComponent));
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
  const message = lines.map(safeText).join("\n").slice(0, LONGEST_MESSAGE);
  return `::${name} ${pairs.join(",")}::${escape(message)}`;
}
