import { countOf, type Finding } from "../engine/finding.ts";
import { count } from "../support/wording.ts";
import { groupByCause } from "./causes.ts";
import { frameOf } from "./code-frame.ts";
import type { Report, Terminal } from "./report.ts";
import { safeText } from "./safe-text.ts";
import { SEVERITY_COLOURS, type Style } from "./style.ts";

const MOST_RELATED = 6;

export function formatPretty(report: Report, terminal: Terminal): string {
  const blocks = groupByCause(report.shown).map(([first, ...others]) => {
    const lines = [...describe(first, terminal), ...listOthers(first, others, terminal)];
    return `${lines.join("\n")}\n\n`;
  });
  return `${blocks.join("")}${summarise(report, terminal.style).join("\n")}\n`;
}

function describe(finding: Finding, { style, showPath }: Terminal): string[] {
  const { rule, severity, message, help, file, line, column, sourceLine, related, fix } = finding;
  const colour = SEVERITY_COLOURS[severity];
  const gutter = " ".repeat(String(line).length + 1);
  const dim = (text: string): string => style("dim", text);
  const lines = [
    `${style([colour, "bold"], `${severity}[${rule}]`)}: ${style("bold", safeText(message))}`,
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

function listOthers(first: Finding, others: readonly Finding[], { style, showPath }: Terminal): string[] {
  if (!others.length) return [];
  const gutter = " ".repeat(String(first.line).length + 2);
  const places = others.map(({ file, line, column, message }) => {
    const own = message === first.message ? "" : `  ${message}`;
    return `${gutter}  ${safeText(`${showPath(file)}:${line}:${column}${own}`)}`;
  });
  return [`${gutter}${style("dim", `the same in ${count(others.length, "more place")}:`)}`, ...places];
}

export function summarise({ checked, findings, baselined, shown, preexisting, fixed }: Report, style: Style): string[] {
  if (!checked.length && preexisting !== undefined)
    return [`This change concerns no agent file: ${style("green", "no new problems")}.`];
  if (!checked.length)
    return ["No agent files found. Looked for CLAUDE.md, AGENTS.md, .claude/ and Claude Code plugins."];
  const counts = (["error", "warning"] as const)
    .filter((severity) => countOf(findings, severity))
    .map((severity) => style([SEVERITY_COLOURS[severity], "bold"], count(countOf(findings, severity), severity)));
  const verdict = counts.join(", ") || style("green", preexisting === undefined ? "no problems" : "no new problems");
  const advice = countOf(findings, "advice");
  const fixable = (safety: string): number => shown.filter(({ fix }) => fix?.safety === safety).length;

  const lines = [`Checked ${count(checked.length, "agent file")}: ${verdict}.`];
  if (advice)
    lines.push(`${count(advice, "piece")} of advice${countOf(shown, "advice") ? "" : ", listed with --advice"}.`);
  if (preexisting) lines.push("Findings from before this change are not shown; a full run lists them.");
  else if (baselined.length && preexisting === undefined)
    lines.push(`${count(baselined.length, "finding")} accepted by the baseline, listed with --no-baseline.`);
  if (fixed) {
    const stage = fixed.areUnstaged ? " The index is as it was: stage the fixes with git add." : "";
    lines.push(`Fixed ${count(fixed.fixes, "problem")} in ${count(fixed.files, "file")}.${stage}`);
  } else if (fixable("safe")) lines.push(`${fixable("safe")} can be fixed with --fix.`);
  return lines;
}
