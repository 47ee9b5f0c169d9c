// The texts in which an edit can be left half made.
import { HIDDEN_FOLDER, isInAgentFolder } from "../agents/paths.ts";
import { isRecord } from "../claims/texts.ts";
import { isFixtureFolder } from "../context/fixtures.ts";
import type { Project } from "../context/project.ts";
import { folderOf, isMachinePath } from "../support/paths.ts";
import type { Document } from "../syntax/document.ts";
import type { Edit, Span } from "../syntax/span.ts";

export interface HalfMadeEdit {
  /** The line that the change edited. */
  made: Span;
  /** The old and the new value. Undefined for whole lines that are edited in one copy of a text. */
  values?: { from: string; to: string };
  /** Each place that was left, with the text that carries the edit over. */
  left: Edit[];
  /** True if the places that were left may well be right as they are. */
  isDoubtful: boolean;
}

/** Files that keep a record of the past or of plans, in which an old value is right. */
const RECORD =
  /(^|[/_-])(change(log|s)|history|memory|plans?|logs?|sessions?|archived?|decisions?|adrs?|specs?|tasks|reports?|worktrees)(\/|\.md$)|20\d\d-\d\d-\d\d/i;

/** The project's own texts that some agent gets, or is told to read. */
export function textsOf({ graph, settings }: Project): Document[] {
  return graph
    .texts()
    .filter((text) => !isRecord(text))
    .map(({ document }) => document)
    .filter(({ path }) => !settings.ignores(path) && !isMachinePath(path));
}

/** `textsOf`, and the other Markdown files in the agents' folders, which they find by looking around. */
export function searchedTexts(project: Project): Document[] {
  const { snapshot, open, settings } = project;
  const others = snapshot
    .find(new RegExp(`(^|/)(${HIDDEN_FOLDER})/.*\\.md$`))
    .filter((path) => isInAgentFolder(path) && !RECORD.test(path) && !isFixtureFolder(folderOf(path)))
    .filter((path) => !settings.ignores(path) && snapshot.entry(path)?.kind === "file");
  return [...new Set([...textsOf(project), ...others.map((path) => open(path))])];
}

/** Returns a quick test that rules out most texts without any of the pieces. With many pieces it rules out none. */
export function mayHoldOneOf(pieces: readonly string[]): (holder: { text: string }) => boolean {
  return ({ text }) => pieces.length > 50 || pieces.some((piece) => text.includes(piece));
}
