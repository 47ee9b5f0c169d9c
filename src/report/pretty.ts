import { countOf, type Finding } from "../engine/finding.ts";
import { groupBy } from "../support/collections.ts";
import { count } from "../support/wording.ts";
import { groupByCause } from "./causes.ts";
import { frameOf } from "./code-frame.ts";
import { powerLines } from "./powers.ts";
import type { Report, Terminal } from "./report.ts";
import { safeText } from "./safe-text.ts";
import { SEVERITY_COLOURS, type Style } from "./style.ts";

const MOST_RELATED = 6;
/** Of one rule and severity, this many mistakes are shown in full, each with this many of its other places. */
const MOST_EXAMPLES = 3;
const MOST_PLACES = 4;

export function formatPretty(report: Report, terminal: Terminal): string {
  const { style } = terminal;
  const limit = (most: number): number => (report.showsAll ? Infinity : most);
  const causes = groupByCause(report.shown);
  const runs = [...groupBy(causes, ([first]) => labelOf(first)).values()];
  // One more example takes no more room than the note about it.
  const foldedRuns = runs.filter((run) => run.length > limit(MOST_EXAMPLES + 1)).map((run) => run.slice(MOST_EXAMPLES));
  const folded = new Set(foldedRuns.flat());
  const blocks = causes
    .filter((cause) => !folded.has(cause))
    .map(([first, ...others]) => [
      ...describe(first, terminal),
      ...listOthers(first, others, limit(MOST_PLACES), terminal),
    ]);
  const counts = foldedRuns.flatMap((run) => describeFolded(run.flat(), style));
  const ending = [...totals(report, style), ...nextStep(report)];
  return `${[...blocks, counts, powerLines(report, terminal.showPath), ending]
    .filter((lines) => lines.length)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function labelOf({ severity, rule }: Finding): string {
  return `${severity}[${rule}]`;
}

/** One line for findings of one rule and severity that are not listed. */
function describeFolded(findings: readonly Finding[], style: Style): string[] {
  const [first] = findings;
  if (!first) return [];
  const files = count(new Set(findings.map(({ file }) => file)).size, "file");
  const label = style(SEVERITY_COLOURS[first.severity], labelOf(first));
  return [`${count(findings.length, "more finding")} of ${label} in ${files}, listed with --show-all.`];
}

/** The last line: what to do about the findings. A change's own findings are to be mended, not put in the baseline. */
function nextStep(report: Report): string[] {
  const { findings, preexisting, fixed } = report;
  // The findings are still those of the index, so some of them may be fixed already.
  if (fixed?.areUnstaged) return ["Next: stage the fixes with git add, and run again to see what is left."];
  const fixable = countFixable(report);
  const left = findings.filter(({ severity, fix }) => severity !== "advice" && (fixed ?? fix?.safety !== "safe"));
  // In a hook the user has typed no command, and a full run would not see what the change did.
  const run = report.isStaged ? "run `agents-lint --staged --fix`" : "run again with --fix";
  const steps = fixable ? [`${run} to correct ${count(fixable, "problem")}`] : [];
  const rest = fixable ? "the rest" : "these";
  const worst = left.find(({ severity }) => severity === "error") ?? left[0];
  if (preexisting === undefined && left.some(({ isLocked }) => !isLocked))
    steps.push(`fix ${rest}, or accept what is there today with \`agents-lint baseline\``);
  else if (worst)
    steps.push(
      `fix ${rest}${countOf(left, "error") ? "" : " if you agree"}; \`agents-lint explain ${worst.rule}\` says why it matters`,
    );
  return steps.length ? [`Next: ${steps.join(". Then ")}.`] : [];
}

function describe(finding: Finding, { style, showPath }: Terminal): string[] {
  const { severity, message, help, file, line, column, sourceLine, related, fix } = finding;
  const colour = SEVERITY_COLOURS[severity];
  const gutter = " ".repeat(String(line).length + 1);
  const dim = (text: string): string => style("dim", text);
  const lines = [
    `${style([colour, "bold"], labelOf(finding))}: ${style("bold", safeText(message))}`,
    `${gutter}${dim("-->")} ${safeText(showPath(file))}:${line}:${column}`,
  ];
  if (sourceLine !== undefined) {
    const { text, marks } = frameOf(finding);
    lines.push(`${dim(` ${line} |`)} ${text}`, `${gutter} ${dim("|")} ${style(colour, marks)}`);
  }
  const note = (label: string, text: string): number => lines.push(`${gutter} ${dim(`${label}:`)} ${safeText(text)}`);
  for (const place of related.slice(0, MOST_RELATED))
    note("see", `${showPath(place.file)}:${place.line}  ${place.message}`);
  if (related.length > MOST_RELATED)
    note("see", `${count(related.length - MOST_RELATED, "more place")}, with --format json`);
  note("help", fix ? `${help} (${fix.safety === "safe" ? "--fix" : "--unsafe-fixes"} does this.)` : help);
  return lines;
}

function listOthers(first: Finding, others: readonly Finding[], most: number, { style, showPath }: Terminal): string[] {
  if (!others.length) return [];
  const gutter = " ".repeat(String(first.line).length + 2);
  const listed = others.length > most + 1 ? others.slice(0, most) : others;
  const places = listed.map(({ file, line, column, message }) => {
    const own = message === first.message ? "" : `  ${message}`;
    return `${gutter}  ${safeText(`${showPath(file)}:${line}:${column}${own}`)}`;
  });
  if (listed.length < others.length)
    places.push(`${gutter}  ${style("dim", `and ${others.length - listed.length} more, listed with --show-all`)}`);
  return [`${gutter}${style("dim", `the same in ${count(others.length, "more place")}:`)}`, ...places];
}

/** The closing lines of the other text formats. */
export function summarise(report: Report, style: Style): string[] {
  const fixable = countFixable(report);
  return [...totals(report, style), ...(fixable ? [`${fixable} can be fixed with --fix.`] : [])];
}

/** How many of the listed findings `--fix` would mend. None once it has run. */
function countFixable({ shown, fixed }: Report): number {
  return fixed ? 0 : shown.filter(({ fix }) => fix?.safety === "safe").length;
}

function totals({ checked, findings, baselined, shown, preexisting, fixed, powers }: Report, style: Style): string[] {
  const isEmpty = !checked.length && !powers?.length;
  if (isEmpty && preexisting !== undefined)
    return [`This change concerns no agent file: ${style("green", "no new problems")}.`];
  if (isEmpty)
    return [
      "No agent files found. Looked for CLAUDE.md, AGENTS.md, GEMINI.md and the agents' folders, such as .claude/.",
    ];
  const counts = (["error", "warning"] as const)
    .filter((severity) => countOf(findings, severity))
    .map((severity) => style([SEVERITY_COLOURS[severity], "bold"], count(countOf(findings, severity), severity)));
  const verdict = counts.join(", ") || style("green", preexisting === undefined ? "no problems" : "no new problems");
  const advice = countOf(findings, "advice");

  const lines = [`Checked ${count(checked.length, "agent file")}: ${verdict}.`];
  if (advice)
    lines.push(`${count(advice, "piece")} of advice${countOf(shown, "advice") ? "" : ", listed with --advice"}.`);
  if (preexisting) lines.push("Findings from before this change are not shown; a full run lists them.");
  else if (baselined.length && preexisting === undefined)
    lines.push(`${count(baselined.length, "finding")} accepted by the baseline, listed with --no-baseline.`);
  if (fixed) {
    const stage = fixed.areUnstaged ? " The fixes are not staged." : "";
    lines.push(`Fixed ${count(fixed.fixes, "problem")} in ${count(fixed.files, "file")}.${stage}`);
  }
  return lines;
}
