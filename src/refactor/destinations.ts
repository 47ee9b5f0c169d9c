// Where a section can go besides a detail file. `slim` and the advice rules both decide by these.
import { claudeCode } from "../agents/claude/agent.ts";
import { patternsByMentions, patternsFor } from "../agents/claude/scope/suggested-patterns.ts";
import { ownerOf } from "../agents/paths.ts";
import type { Project } from "../context/project.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { chainTo, childOf, folderOf, isPersonal, nameOf } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";
import type { Block } from "../syntax/markdown.ts";
import type { Section } from "../syntax/sections.ts";
import { isShared, siblingsOf } from "./places.ts";
import { isEmphaticTitle } from "./standing.ts";

/** In lines. A longer rule would be close to too long itself. */
export const LONGEST_RULE = 180;

const SUPPORT_FOLDER = /^(\..*|docs?|tests?|scripts)$/;

export interface SectionScope {
  globs: string[];
  /** False if only the paths that the section names suggest it. */
  isCertain: boolean;
}

/** The files that a section is about. Undefined for one that concerns other work too. */
export function scopeOfSection(
  { graph }: Project,
  document: Document,
  { heading, span, blocks }: Section,
): SectionScope | undefined {
  // Commands are run without reading any file that a pattern could match.
  const commands = blocks.filter(
    (block) => block.kind === "code" && /^[`~]+ *(sh|bash|zsh|shell|console)\b/.test(document.slice(block.span)),
  );
  const isMostlyCommands = commands.reduce((sum, { text }) => sum + text.length, 0) * 3 > span.end - span.start;
  // A nested file is scoped already.
  if (isMostlyCommands || ownerOf(document.path) || isEmphaticTitle(heading.text)) return undefined;
  const subject = { title: heading.text, text: document.slice(span), folder: "" };
  const named = patternsFor(subject, graph.scopes);
  const globs = named.length ? named : patternsByMentions(subject, graph.scopes);
  // A rule for all of the code would load in most conversations anyway.
  const isNarrow = globs.every((glob) => glob.startsWith("*") || isPartOfCode(graph.scopes.snapshot, folderOf(glob)));
  return globs.length && isNarrow ? { globs, isCertain: named.length > 0 } : undefined;
}

/**
 * Whether text from this file may become a rule or a skill in `.claude`. That folder is shared with the team, and only
 * Claude Code reads it. So the file must not be personal, nor be read by another agent, nor have a copy that is.
 */
export function mayGoToClaudeFolder(
  { graph, snapshot, open }: Project,
  file: string,
  heading: Block | undefined,
): boolean {
  const isCopy = (sibling: string): boolean =>
    heading !== undefined && open(sibling).text.includes(open(file).slice(heading.span));
  return (
    !isPersonal(file) &&
    !isShared(snapshot, file) &&
    graph.loadsAt(file).every(({ agent, kind }) => agent === claudeCode || kind === "detail") &&
    graph.loadsAt(file).some(({ when }) => when === "always") &&
    !siblingsOf(snapshot, file).some(isCopy)
  );
}

/** Whether a text means the same in a skill, where the client runs !`command` and fills in `$ARGUMENTS` and `$1`. */
export function staysTextInSkill(text: string): boolean {
  return !/!`|```!|\$(ARGUMENTS|\d|\{CLAUDE_)/.test(text);
}

/** A folder is only a part of the project if there is other code beside it, or beside a folder above it. */
function isPartOfCode(snapshot: Snapshot, folder: string): boolean {
  const isOtherCode = (path: string, own: string): boolean =>
    path !== own && !SUPPORT_FOLDER.test(nameOf(path)) && snapshot.entry(path)?.kind === "folder";
  const hasSibling = (own: string): boolean =>
    snapshot.list(folderOf(own)).some((name) => isOtherCode(childOf(folderOf(own), name), own));
  return chainTo(folder).slice(1).some(hasSibling);
}
