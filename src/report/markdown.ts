// A report for a job summary or a comment.
import type { Finding } from "../engine/finding.ts";
import { count, formatNumber } from "../support/wording.ts";
import { byImportance } from "./importance.ts";
import { POWERS_TITLE, powersOfChange } from "./powers.ts";
import { summarise } from "./pretty.ts";
import type { Report } from "./report.ts";
import { safeText } from "./safe-text.ts";
import { styleOf } from "./style.ts";
import { signed } from "./context/wording.ts";

/** GitHub refuses a job summary over 1 MiB. */
const MOST_BYTES = 1_000_000;
/** The part of the summary that the list of powers may take. The rest is for the findings. */
const MOST_POWER_BYTES = 300_000;

export function formatMarkdown(report: Report): string {
  const parts = ["## agents-lint", summarise(report, styleOf(false)).join(" ")];
  if (report.checked.length || report.startupTokensBefore) parts.push(startupCost(report));

  const powers = powersSection(report);
  let bytes = Buffer.byteLength(powers.join(""));
  const rows = byImportance(report.shown)
    .map((finding) => rowOf(finding, report.prefix))
    .filter((row) => (bytes += Buffer.byteLength(row) + 1) < MOST_BYTES);
  if (rows.length) parts.push(["| Severity | Rule | Place | Finding |", "|---|---|---|---|", ...rows].join("\n"));
  if (rows.length < report.shown.length)
    parts.push(`${count(report.shown.length - rows.length, "more finding")} did not fit.`);
  return `${[...parts, ...powers].join("\n\n")}\n`;
}

function powersSection(report: Report): string[] {
  const powers = powersOfChange(report);
  let bytes = 0;
  const items = powers
    .map(
      ({ message, file, line }) => `- ${prose(message)} (${code(`${report.prefix}${file}${line ? `:${line}` : ""}`)})`,
    )
    // Outside a table, a bar in a code span takes no backslash.
    .map((item) => item.replaceAll("\\|", "|"))
    .filter((item) => (bytes += Buffer.byteLength(item) + 1) < MOST_POWER_BYTES);
  const rest =
    items.length < powers.length ? [`${count(powers.length - items.length, "more power")} did not fit.`] : [];
  return powers.length ? [`### ${POWERS_TITLE}`, items.join("\n"), ...rest] : [];
}

function startupCost({ startupTokens: now, startupTokensBefore: before }: Report): string {
  if (before === undefined) return `${count(now, "estimated token")} ${now === 1 ? "loads" : "load"} at every start.`;
  if (before === now) return `No change to the ${formatNumber(now)} estimated tokens that load at every start.`;
  return `**${signed(now - before)} estimated tokens at every start** (from ${formatNumber(before)} to ${formatNumber(now)}).`;
}

function rowOf({ severity, rule, file, line, message, help, related }: Finding, prefix: string): string {
  const places = related
    .slice(0, 5)
    .map((place) => `${code(`${prefix}${place.file}:${place.line}`)} ${prose(place.message)}`);
  return `| ${severity} | ${rule} | ${code(`${prefix}${file}:${line}`)} | ${[prose(message), prose(help), ...places].join("<br>")} |`;
}

/** Code spans stay, and so that nobody is notified and nothing is linked, words with `@` and addresses become code. */
function prose(text: string): string {
  return text
    .split(/(`[^`]+`|[^\s`]*(?:@|:\/\/|www\.|#\d)[^\s`]*)/)
    .map((part, index) => (index % 2 ? code(part.replace(/^`|`$/g, "")) : escape(part)))
    .join("");
}

function code(text: string): string {
  // Between backticks a table's `|` cannot follow a backslash, nor can there be another backtick.
  return /[`\\]/.test(text) ? `<code>${escape(text)}</code>` : `\`${safeText(text).replaceAll("|", "\\|")}\``;
}

function escape(text: string): string {
  return safeText(text).replace(/[&<>`*_[\]|\\~$]/g, (character) => `&#${character.charCodeAt(0)};`);
}
