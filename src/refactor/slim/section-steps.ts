// The steps that move sections to scoped rules, skills and detail files.
import { memoryFileOf, type MemoryFile } from "../../agents/common/memory-file.ts";
import { isMainFile, ownerOf, stemOf } from "../../agents/paths.ts";
import type { Project } from "../../context/project.ts";
import { resolve } from "../../repo/resolve.ts";
import { cached } from "../../support/collections.ts";
import { isPersonal, joinPath } from "../../support/paths.ts";
import { listOf } from "../../support/wording.ts";
import type { Document } from "../../syntax/document.ts";
import { cutsOf, type Move } from "../move.ts";
import { occasionForFiles } from "../occasions.ts";
import { plainTitle } from "../outline.ts";
import { detailFoldersOf, rulePath, skillPath, type Namer } from "../places.ts";
import { coverage, languageOf, occasionOf, pointerTo, ruleFrontMatter, skillFrontMatter } from "../pointer.ts";
import { countWithin } from "../standing.ts";
import { movablesIn, type Movable } from "./sections.ts";
import type { Size, Step } from "./step.ts";

/** A step that saves less is not worth a file. */
const LEAST: Size = { lines: 3, tokens: 100 };
/** A step that saves less is only taken if that meets a limit. */
const WORTHWHILE: Size = { lines: 8, tokens: 200 };
/** A step that saves less, and separates instructions from their bans, is only taken while a limit is exceeded. */
const LARGE: Size = { lines: 20, tokens: 500 };
/** A section of this size is too large to load in every conversation, even if most tasks need some of it. */
const HUGE: Size = { lines: 60, tokens: 1500 };

/** Whether text may go from this file to a destination: a kind of step, or one of the folders for its detail files. */
export type Allows = (source: string, destination: string) => boolean;

/** Every step that takes a section out of these files. A section that copies of a main file share makes one step. */
export function sectionSteps(project: Project, files: readonly string[], namer: Namer, allows: Allows): Step[] {
  const steps = new Map<string, Step>();
  const sharedFiles = new Map<string, string>();
  for (const file of files) {
    const document = project.open(file);
    const folder = detailFoldersOf(namer.snapshot, file).find((each) => allows(file, `${each}/`));
    for (const movable of movablesIn(project, document, (kind) => allows(file, kind))) {
      if (!allows(file, movable.kind) || (movable.kind === "detail" && !folder)) continue;
      const { section, pieces, kind } = movable;
      const family = isMainFile(file) && !isPersonal(file) && kind === "detail" ? `${ownerOf(file)}/` : file;
      const text = pieces.map(({ start, end }) => document.text.slice(start, end)).join();
      const name = (): string => newFileFor(movable, document, namer, folder ?? "");
      const twinKey = [family, section.parent?.parent && section.parent.heading.text, section.heading.text].join("\0");
      const key = steps.get(twinKey)?.savings.has(file) ? `${file}\0${section.span.start}` : twinKey;
      const target = resolve(namer.snapshot, cached(sharedFiles, `${key}\0${text}`, name));
      // A link on the way may lead out of the project.
      if (target.kind !== "missing") continue;
      const step = stepOf(project, document, movable, target.path);
      if (!step) continue;
      const twin = steps.get(key);
      twin?.moves.push(...step.moves);
      for (const [source, saving] of step.savings) twin?.savings.set(source, saving);
      if (!twin) steps.set(key, step);
    }
  }
  return [...steps.values()];
}

/** `folder` is the one for detail files. Those of a rule or an import get a subfolder with its name. */
function newFileFor({ kind, section }: Movable, { path }: Document, namer: Namer, folder: string): string {
  const title = plainTitle(section).replace(/\s\(.*/, "");
  if (kind === "skill") return skillPath(path, namer.skillName(title, path));
  const stem = stemOf(path);
  const home = isMainFile(path) || stem.startsWith(".") ? folder : joinPath(folder, stem);
  const pathOf = (name: string): string =>
    kind === "rule" ? rulePath(path, name) : joinPath(home, `${name}${isPersonal(path) ? ".local" : ""}.md`);
  return pathOf(namer.fileName(title, pathOf));
}

function stepOf(project: Project, document: Document, movable: Movable, file: string): Step | undefined {
  const { kind, scope, section, pieces, subsections, kept } = movable;
  const globs = scope?.globs ?? [];
  const isAboutTests = globs.some((glob) => /^\*\*\/.*(test|spec)/.test(glob));
  const occasion =
    scope?.isCertain && !isAboutTests && !movable.isProcedure
      ? occasionForFiles(globs, languageOf(document))
      : occasionOf(document, section);
  const topics = subsections.filter(({ parent }) => parent === section);
  const move: Move = { section, file, pieces };
  if (kind === "rule") move.frontMatter = ruleFrontMatter(globs);
  else if (kind === "skill") move.frontMatter = skillFrontMatter(file.split("/").at(-2) ?? "", document, [section]);
  else move.pointer = pointerTo(file, document, occasion) + coverage(document, topics);

  const saving = savingOf(project, sentOf(project, document.path), [move]);
  const addedTokens = kind === "skill" ? project.tokensOf(move.frontMatter?.join() ?? "") : 0;
  if (!reaches(saving, LEAST) || saving.lines < 0 || saving.tokens <= addedTokens) return undefined;
  return {
    kind,
    title: plainTitle(section),
    reason: reasonFor(movable),
    occasion: kind === "detail" ? occasion : "",
    globs: kind === "rule" ? globs : [],
    cost: costOf(movable, saving),
    kept,
    moves: [move],
    edits: [],
    savings: new Map([[document.path, saving]]),
    addedTokens,
  };
}

function reaches(saving: Size, { lines, tokens }: Size): boolean {
  return saving.lines >= lines || saving.tokens >= tokens;
}

function costOf({ kind, isEveryday, hasOrders, kept }: Movable, saving: Size): Step["cost"] {
  if (isEveryday) return reaches(saving, HUGE) ? "some" : "high";
  if (kind !== "detail") return "low";
  // A paragraph or two are not worth parting from the rest of their section.
  if (!reaches(saving, kept ? { ...LARGE, lines: WORTHWHILE.lines } : WORTHWHILE)) return "needless";
  return hasOrders && kept && !reaches(saving, LARGE) ? "some" : "low";
}

function reasonFor({ scope, isProcedure, hasOrders, isEveryday }: Movable): string {
  if (isProcedure) return "it is a procedure for one task";
  if (scope) return `it is about ${listOf(scope.globs)}`;
  if (isEveryday) return "many tasks need it, but the file is too long with it";
  return hasOrders ? "its instructions are for one topic" : "it is reference text";
}

/** The part of a file that `max-lines` counts: what its first agent gets. */
export function sentOf({ graph, open }: Project, file: string): MemoryFile {
  return graph.fileAt(file)?.loads[0]?.sent ?? memoryFileOf(open(file));
}

/** How much less of a file is sent after these moves out of it. */
export function savingOf({ tokensOf }: Project, sent: MemoryFile, moves: readonly Move[]): Size {
  const { document } = sent;
  const cuts = cutsOf(document, moves);
  const removed = cuts.map(({ start, end }) => document.text.slice(start, end)).join("");
  const added = cuts.map(({ text }) => text).join("");
  // A line is gone when the line end before it is, so the range is shifted by one.
  const lines = cuts.reduce(
    (sum, { start, end }) => sum + countWithin(sent.lineStarts(), { start: start + 1, end: end + 1 }),
    0,
  );
  return {
    lines: lines - (added.split("\n").length - 1),
    tokens: tokensOf(removed.replace(/<!--[^]{0,5000}?-->/g, "")) - tokensOf(added),
  };
}
