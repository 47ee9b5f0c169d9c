// What the terminal and the page both say.
import type { Context, ContextFile, Described } from "../../agents/common/context.ts";
import { count, formatNumber, listOf } from "../../support/wording.ts";
import type { Comparison, ContextOptions } from "./costs.ts";

const LEVELS = { managed: "managed", user: "yours", above: "above the project", added: "added folder" };

export const PARTS: Record<Comparison["files"][number]["part"], string> = {
  startup: "at start",
  description: "its description, at start",
  onDemand: "on demand",
};

export function nothingFound({ agent: { title, mainFiles } }: ContextOptions): string {
  return `${title} finds no instructions in this project. To give it some, write ${mainFiles[0]} at the root.`;
}

/** The remarks that stand beside a file. `isRoot` is true if it is not shown below a file that imports it. */
export function notesOn(entry: ContextFile, isRoot: boolean, showPath: (path: string) => string): string[] {
  const { via, level, importedBy, trigger, truncated, text } = entry;
  return [
    via === "auto-memory" ? "auto memory" : isRoot && level && LEVELS[level],
    isRoot && importedBy && `imported by ${showPath(importedBy)}`,
    trigger && `on reading ${trigger}`,
    via === "requested-rule" && "when the agent or the user picks it",
    truncated && "cut short",
    text === undefined && "outside the project, so not read",
  ].filter((note) => typeof note === "string");
}

export function invocationOf({ kind, name }: Described): string {
  return kind === "subagent" ? `${name} (subagent)` : `/${name}`;
}

/** "the descriptions of 2 skills and 1 subagent". */
export function descriptionsOf(described: readonly Described[]): string {
  const listed = described.filter(({ description }) => description);
  const counts = (["skill", "command", "subagent"] as const).flatMap((kind) => {
    const amount = listed.filter((entry) => entry.kind === kind).length;
    return amount ? count(amount, kind) : [];
  });
  return `the description${listed.length > 1 ? "s" : ""} of ${listOf(counts)}`;
}

export function share(part: number, whole: number): string {
  const percent = whole ? (100 * part) / whole : 0;
  return percent > 0 && percent < 1 ? "<1%" : `${formatNumber(Math.round(percent))}%`;
}

export function signed(change: number): string {
  return `${change > 0 ? "+" : ""}${formatNumber(change)}`;
}

/** "from 3,100 to 900 (-2,200, -71%)". */
export function changeOf(before: number, after: number): string {
  if (before === after) return `${formatNumber(after)}, as before`;
  const percent = before ? Math.round((100 * (after - before)) / before) : 0;
  const change = signed(after - before) + (percent ? `, ${signed(percent)}%` : "");
  return `from ${formatNumber(before)} to ${formatNumber(after)} (${change})`;
}

export function notCounted(
  { uncounted = ["skill descriptions", "your own files"] }: Context,
  { bytesPerToken }: ContextOptions,
): string {
  const parts = ["The client's own prompt", "tool schemas", "MCP tools", ...uncounted];
  return `${parts.join("; ")}. Tokens are estimated as UTF-8 bytes / ${bytesPerToken}.`;
}
