// The list of what a change lets the agent do, as all text formats have it.
import { safeText } from "./safe-text.ts";
import type { Report, ShowPath } from "./report.ts";
import { count } from "../support/wording.ts";

export const POWERS_TITLE = "What this change lets the agent do";
const MOST_POWERS = 20;

/** Empty in a full run, whose powers are in the JSON only. */
export function powersOfChange({ powers = [], preexisting }: Report): NonNullable<Report["powers"]> {
  return preexisting === undefined ? [] : powers;
}

/** The title and a line for each power, or nothing if there is none. */
export function powerLines(report: Report, showPath: ShowPath): string[] {
  const powers = powersOfChange(report);
  const listed = report.showsAll || powers.length <= MOST_POWERS + 1 ? powers : powers.slice(0, MOST_POWERS);
  const lines = [
    ...listed.map(({ message, file, line }) => safeText(`  - ${message} (${showPath(file)}${line ? `:${line}` : ""})`)),
    ...(listed === powers
      ? []
      : [`  and ${count(powers.length - listed.length, "more power")}, listed with --show-all`]),
  ];
  return lines.length ? [`${POWERS_TITLE}:`, ...lines] : [];
}
