// What a file, a section or an import costs. It shows paths and figures, never a file's words.
import { MarkupKind, type Hover } from "vscode-languageserver/node";
import type { Load } from "../../agents/common/agent.ts";
import { startupTokens } from "../../agents/common/context.ts";
import { memoryFileOf } from "../../agents/common/memory-file.ts";
import { markdownOf } from "../../syntax/body.ts";
import { stringOf, valueOf } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { sectionsOf } from "../../syntax/sections.ts";
import type { Span } from "../../syntax/span.ts";
import type { Project } from "../../context/project.ts";
import { safeText } from "../../report/safe-text.ts";
import { uniqueBy } from "../../support/collections.ts";
import { count, formatNumber } from "../../support/wording.ts";
import { importAt } from "./imports.ts";
import { rangeOf } from "./places.ts";

export function hoverAt(project: Project, file: string, offset: number): Hover | undefined {
  const document = project.open(file);
  const isInstructions = project.graph.fileAt(file) !== undefined;
  const isMarkdown = /\.mdc?$/i.test(file) && project.documents.includes(document);
  if (!isInstructions && !isMarkdown) return undefined;
  const hover = (span: Span, lines: string[]): Hover => ({
    contents: { kind: MarkupKind.PlainText, value: lines.map(safeText).join("\n") },
    range: rangeOf(document, span),
  });

  const imported = importAt(project, file, offset);
  if (imported) return hover(imported.span, costOfFile(project, imported.target));
  const section = sectionsOf(markdownOf(document).blocks).find(({ heading }) => holds(heading.span, offset));
  if (section) {
    const cost = costOfText(project, document.withText(document.slice(section.span)));
    return hover(section.heading.span, [`This section: ${cost}.`, ...costOfFile(project, file)]);
  }
  const top = memoryFileOf(document).frontMatter?.span ?? document.line(1);
  return holds(top, offset) ? hover(document.lineAt(offset), costOfFile(project, file)) : undefined;
}

function holds({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

function costOfText({ tokensOf }: Project, document: Document): string {
  const { lines, text } = memoryFileOf(document);
  return `${count(lines, "line")}, ${count(tokensOf(text), "estimated token")}`;
}

function costOfFile(project: Project, file: string): string[] {
  const { claude, graph, open, settings, tokensOf } = project;
  const own = `${file}: ${costOfText(project, open(file))}.`;
  const total = (texts: (string | undefined)[]): string =>
    formatNumber(texts.reduce((sum, text) => sum + tokensOf(text ?? ""), 0));
  const definition = claude.definitions.find((each) => each.file === file);
  if (definition) {
    const description = stringOf(valueOf(memoryFileOf(open(file)).frontMatter?.data, "description"));
    return [
      own,
      `That loads when the ${definition.kind} is used. Its description costs ${total([description])} more tokens.`,
    ];
  }

  const loads = graph.loadsAt(file);
  const [first] = graph.fileAt(file)?.loads ?? [];
  const leadsHere = ({ parent }: Load): boolean => !!parent && (parent.document.path === file || leadsHere(parent));
  const imports = first ? graph.instructionsOf(first.agent).filter(leadsHere) : [];
  const imported = uniqueBy(imports, ({ document }) => document).map(({ sent }) => sent.text);
  const occasions = loads.map((load) => `${load.agent.title} ${occasionOf(load)}.`);
  function occasionOf({ agent, when, folder, parent }: Load): string {
    if (typeof when !== "string") return `loads it on reading a file that matches its ${when.key}`;
    if (when === "told-to-read") return `is told to read it by ${parent?.document.path}`;
    if (when !== "always") return "loads it on request";
    if (folder) return `loads it for work in ${folder}/`;
    const all = formatNumber(startupTokens(graph.startupOf(agent), settings.bytesPerToken));
    return `loads it at every start, among ${all} estimated tokens in all`;
  }
  return [
    imported.length
      ? `${own} With ${count(imported.length, "imported file")}: ${total([first?.sent.text, ...imported])}.`
      : own,
    ...(loads.length ? new Set(occasions) : ["It is not loaded as instructions."]),
  ];
}
