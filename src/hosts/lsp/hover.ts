// What a file, a section or an import costs. It shows paths and figures, never a file's words.
import { MarkupKind, type Hover } from "vscode-languageserver/node";
import type { Loaded } from "../../agents/claude/instructions/loader.ts";
import { memoryFileOf } from "../../agents/claude/instructions/memory-file.ts";
import { markdownOf } from "../../syntax/body.ts";
import { scopeOfLoaded } from "../../agents/claude/session.ts";
import type { Delivery } from "../../agents/common/model.ts";
import { AGENT_TITLES } from "../../agents/names.ts";
import { stringOf, valueOf } from "../../syntax/data.ts";
import type { Document } from "../../syntax/document.ts";
import { sectionsOf } from "../../syntax/sections.ts";
import type { Span } from "../../syntax/span.ts";
import type { Project } from "../../context/project.ts";
import { safeText } from "../../report/safe-text.ts";
import { count, formatNumber } from "../../support/wording.ts";
import { importAt } from "./imports.ts";
import { rangeOf } from "./places.ts";

export function hoverAt(project: Project, file: string, offset: number): Hover | undefined {
  const document = project.open(file);
  const isInstructions = project.agents.instructions.some((each) => each.file === file);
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
  const { claude, agents, open, tokensOf } = project;
  const own = `${file}: ${costOfText(project, open(file))}.`;
  const total = (texts: (string | undefined)[]): string =>
    formatNumber(texts.reduce((sum, text) => sum + tokensOf(text ?? ""), 0));
  const definition = claude.definitions.find((each) => each.file === file);
  if (definition) {
    const description = stringOf(valueOf(memoryFileOf(open(file)).frontMatter?.data, "description"));
    return [own, `That loads when the ${definition.kind} is used. Its description is ${total([description])} more.`];
  }

  const { loads: [load] = [], deliveries = [] } = agents.instructions.find((each) => each.file === file) ?? {};
  const others = [
    ...new Set(deliveries.map((delivery) => `${AGENT_TITLES[delivery.agent]} loads it ${occasionOf(delivery)}.`)),
  ];
  if (!load) return [own, ...(others.length ? others : ["It is not loaded as instructions."])];
  const imports = claude.instructions.filter(({ loads }) =>
    loads.some(({ chain }) => chain.some(({ from }) => from.file === file)),
  );
  const withImports = total([load.memory?.text, ...imports.map(({ memory }) => memory.text)]);
  const atStart = total(claude.startup.map(({ memory }) => memory?.text));
  return [
    imports.length ? `${own} With ${count(imports.length, "imported file")}: ${withImports}.` : own,
    claude.startup.some((each) => each.file === file)
      ? `Claude Code loads it at every start, among ${atStart} estimated tokens in all.`
      : `Claude Code loads it on reading ${triggerOf(load)}.`,
    ...others,
  ];
}

function occasionOf({ when, folder }: Delivery): string {
  if (when === "always") return folder ? `for work in ${folder}/` : "at every start";
  return when === "on-request" ? "on request" : "for the files that its globs match";
}

function triggerOf(load: Loaded): string {
  return scopeOfLoaded(load) ? "a file that its paths match" : `a file in ${load.origin.folder}/`;
}
