// What `agents-lint extract` did, and the cost before and after.
import { frontMatterOf } from "../syntax/front-matter.ts";
import type { Loaded } from "../agents/claude/instructions/loader.ts";
import { memoryFileOf } from "../agents/common/memory-file.ts";
import { estimateTokens } from "../agents/common/context.ts";
import { stringOf, valueOf } from "../syntax/data.ts";
import type { Sources } from "../syntax/document-cache.ts";
import type { Destination, Extraction } from "../refactor/extraction.ts";
import { plainTitle } from "../refactor/outline.ts";
import { count, excerpt, formatNumber, listOf } from "../support/wording.ts";
import { alignColumns } from "./columns.ts";
import type { ShowPath, Terminal } from "./report.ts";
import { safeText } from "./safe-text.ts";

interface State {
  sources: Sources;
  /** What Claude Code loads when it is launched at the root. */
  startup: readonly Loaded[];
}

export interface ExtractionReport extends Extraction {
  kind: Destination["kind"];
  isPreview: boolean;
  before: State;
  after: State;
  bytesPerToken: number;
  notes: readonly string[];
}

export function formatExtraction(report: ExtractionReport, { showPath }: Terminal): string {
  const { moves, corrections, isPreview, before, after, notes } = report;
  const loaded = new Set(after.startup.map(({ file }) => file));
  const dropped = before.startup.filter(({ file, chain }) => chain.length && !loaded.has(file));
  const lines = [
    ...moves.map(
      ({ section, file }) =>
        `${isPreview ? "Would move" : "Moved"} "${excerpt(plainTitle(section), 50)}" to ${showPath(file)}`,
    ),
    ...(corrections
      ? [`${isPreview ? "Would correct" : "Corrected"} ${count(corrections, "link or path", "links or paths")}.`]
      : []),
    "",
    ...costTable(report, showPath),
    "",
    ...(dropped.length ? [`No longer imported at start: ${listOf(dropped.map(({ file }) => showPath(file)))}.`] : []),
    ...notes,
  ];
  return `${lines.map(safeText).join("\n").trimEnd()}\n`;
}

function costTable(report: ExtractionReport, showPath: ShowPath): string[] {
  const { changes, kind, before, after, bytesPerToken } = report;
  const [source = "", skill = ""] = changes.map(({ file }) => file);
  const tokensOf = (text = ""): number => estimateTokens(text, bytesPerToken);
  const fileCost = ({ sources }: State): number[] => {
    const { lines, text } = memoryFileOf(sources.open(source));
    return [lines, tokensOf(text)];
  };
  const startCost = ({ startup }: State): number[] => [
    startup.reduce((sum, { memory }) => sum + (memory?.lines ?? 0), 0),
    startup.reduce((sum, { memory }) => sum + tokensOf(memory?.text), 0),
  ];
  const row = (label: string, old: number[], now: number[]): string[] => [
    label,
    ...old.map((amount, index) => `${formatNumber(amount)} -> ${formatNumber(now[index] ?? 0)}`),
  ];
  const rows = [
    ["", "lines", "estimated tokens"],
    row(showPath(source), fileCost(before), fileCost(after)),
    row("all instructions at start", startCost(before), startCost(after)),
  ];
  if (kind === "skill") {
    const description = stringOf(valueOf(frontMatterOf(after.sources.open(skill))?.data, "description"));
    rows.push(row("the skill's description", [0, 0], [1, tokensOf(description)]));
  }
  return alignColumns(rows);
}
