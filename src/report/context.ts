import { estimateTokens, type Context, type ContextFile, type Named } from "../agents/context.ts";
import { count, formatNumber } from "../support/wording.ts";
import type { Terminal } from "./report.ts";
import { safeJson, safeText } from "./safe-text.ts";

export interface ContextOptions {
  bytesPerToken: number;
  withText: boolean;
  /** Whether the user named files to read. */
  hasReads: boolean;
}

export function formatContextJson(
  { startup, onRead, ...rest }: Context,
  { bytesPerToken, withText }: ContextOptions,
): string {
  const describe = ({ file, via, link, importedBy, lines, text }: ContextFile): object => ({
    ...{ file, via, link, importedBy, lines },
    tokens: estimateTokens(text ?? "", bytesPerToken),
    outside: text === undefined || undefined,
    text: withText ? text : undefined,
  });
  return safeJson({ version: 1, startup: startup.map(describe), onRead: onRead.map(describe), ...rest });
}

export function formatContext(context: Context, options: ContextOptions, terminal: Terminal): string {
  const { style, showPath } = terminal;
  const section = (title: string, rows: string[]): string[] =>
    rows.length ? [[style("bold", title), ...rows].join("\n")] : [];
  const named = (entries: Named[], prefix: string): string[] =>
    entries.map(({ name, file }) => `  ${safeText(prefix + name)}  ${style("dim", safeText(showPath(file)))}`);
  const sections = [
    ...section("Loaded at start", fileRows(context.startup, options, terminal)),
    ...section("Loaded on reading", options.hasReads ? fileRows(context.onRead, options, terminal) : []),
    ...section(
      "Not loaded",
      context.skipped.map(({ file, reason }) => `  ${safeText(showPath(file))}  ${style("dim", safeText(reason))}`),
    ),
    ...section("Subagents", named(context.agents, "")),
    ...section("Skills and commands", named(context.commands, "/")),
  ];
  return `${sections.join("\n\n")}\n`;
}

function fileRows(
  files: ContextFile[],
  { bytesPerToken, withText }: ContextOptions,
  { style, showPath }: Terminal,
): string[] {
  if (!files.length) return ["  no instruction file"];
  const row = (lines: string, tokens: string, label: string): string =>
    `${lines.padStart(7)} ${tokens.padStart(11)}  ${label}`;
  const tokensOf = ({ text = "" }: ContextFile): number => estimateTokens(text, bytesPerToken);
  const total = (measure: (file: ContextFile) => number): string =>
    formatNumber(files.reduce((sum, file) => sum + measure(file), 0));

  const rows = files.flatMap((entry) => {
    const { file, link, hops, lines, text } = entry;
    const name = safeText(
      `${"  ".repeat(hops)}${hops ? "@" : ""}${link ? `${showPath(link)} -> ` : ""}${showPath(file)}`,
    );
    if (text === undefined) return [row("?", "?", `${name}  ${style("dim", "outside the project, so not read")}`)];
    const body = withText ? text.split(/\r?\n/).map((line) => `  ${style("dim", "|")} ${safeText(line)}`) : [];
    return [row(formatNumber(lines), formatNumber(tokensOf(entry)), name), ...body];
  });
  return [
    style("dim", row("lines", "est. tokens", "file")),
    ...rows,
    row(
      total(({ lines }) => lines),
      total(tokensOf),
      `in ${count(files.length, "file")}`,
    ),
  ];
}
