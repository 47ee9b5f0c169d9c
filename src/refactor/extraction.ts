// Checks what a user asks of `agents-lint extract`, and turns it into moves.
import { ownerOf } from "../agents/paths.ts";
import { markdownOf } from "../syntax/body.ts";
import { scopeOf } from "../agents/claude/scope/scope.ts";
import { sourcesOf } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import type { Branch } from "../syntax/sections.ts";
import { memorySnapshot } from "../repo/memory.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { UsageError } from "../support/errors.ts";
import { childOf, isMarkdown, isPersonal } from "../support/paths.ts";
import { slug } from "../support/wording.ts";
import { withBacklinks } from "./backlinks.ts";
import { planMoves, type Move, type MovePlan } from "./move.ts";
import { outlineIn, plainTitle } from "./outline.ts";
import { commandPath, isTaken, Namer, rulePath, skillPath } from "./places.ts";
import { isPointer, pointerFor, ruleFrontMatter, skillFrontMatter } from "./pointer.ts";

export type Destination =
  | { kind: "rule"; name: string; globs: readonly string[] }
  | { kind: "skill"; name: string; description?: string | undefined }
  /** With `isFolder`, each section gets a file of its own there. */
  | { kind: "doc"; path: string; isFolder: boolean; description?: string | undefined };

export interface Extraction extends Pick<MovePlan, "changes" | "corrections"> {
  moves: Move[];
}

/** Throws `UsageError` if a name fits no single section, or if the destination is taken or invalid. Links are corrected in the files of `listed`. */
export function planExtraction(
  snapshot: Snapshot,
  document: Document,
  names: readonly string[],
  destination: Destination,
  listed: Snapshot,
): Extraction {
  const sections = sectionsNamed(document, names);
  const plan = (moves: Move[]): Extraction => ({
    moves,
    ...withBacklinks(sourcesOf(listed), [planMoves(snapshot, document, moves)]),
  });
  if (destination.kind === "doc") return toDetails(snapshot, document, sections, destination, plan);
  return plan(
    destination.kind === "rule"
      ? toRule(snapshot, document, sections, destination)
      : toSkill(snapshot, document, sections, destination),
  );
}

function sectionsNamed(document: Document, names: readonly string[]): Branch[] {
  const { path, contents } = document;
  if (!("bytes" in contents))
    throw new UsageError(`cannot read ${path}: ${"reason" in contents ? contents.reason : "it is over 4 MiB"}`);
  if (!document.isUtf8 || document.text.includes("\0"))
    throw new UsageError(`${path} is not in UTF-8: convert it first`);
  markdownOf(document);
  const [limit] = document.exceededLimits;
  if (limit) throw new UsageError(`cannot split ${path} into sections: ${limit}`);

  const outline = outlineIn(document);
  const sections = [...new Set(names.map((name) => outline.find(name)))].sort((a, b) => a.span.start - b.span.start);
  for (const [index, section] of sections.entries()) {
    const [name, previous] = [outline.nameOf(section), sections[index - 1]];
    if (previous && previous.span.end > section.span.start)
      throw new UsageError(`"${name}" is part of "${outline.nameOf(previous)}": name only one of them`);
    if (!section.blocks.length) throw new UsageError(`"${name}" has no text to move`);
    if (isPointer(section)) throw new UsageError(`"${name}" only points to another file, so there is nothing to move`);
  }
  return sections;
}

function toDetails(
  snapshot: Snapshot,
  document: Document,
  sections: readonly Branch[],
  { path, isFolder, description }: Destination & { kind: "doc" },
  planOf: (moves: Move[]) => Extraction,
): Extraction {
  if (!isFolder && !isMarkdown(path))
    throw new UsageError(`--doc takes a .md file, or a folder with "/" at its end, not ${path}`);
  const inFolder = (name: string): string => childOf(path, `${name}${isPersonal(document.path) ? ".local" : ""}.md`);
  const textAt = (file: string): string => sourcesOf(snapshot).open(file).text;

  // A file that holds the very text already is shared, so that two copies of an index stay copies.
  const plan = (shared: ReadonlyMap<Branch, string>): Extraction => {
    const namer = new Namer(snapshot);
    const moves = sections.map((section) => {
      const file =
        shared.get(section) ??
        newFile(snapshot, isFolder ? inFolder(namer.fileName(plainTitle(section), inFolder)) : path);
      return { section, file, pointer: pointerFor(file, document, section, description) };
    });
    const { changes, corrections } = planOf(moves);
    const equal = [...shared].filter(([, file]) =>
      changes.some((each) => each.file === file && each.after === textAt(file)),
    );
    if (equal.length < shared.size) return plan(new Map(equal));
    return { moves, corrections, changes: changes.filter(({ file }) => !equal.some(([, other]) => other === file)) };
  };
  // This namer sees no files, so it gives each section the name that it would get if none were taken.
  const wishes = new Namer(memorySnapshot({}));
  const namesakes = (isFolder ? sections : []).flatMap((section) => {
    const { kind, path: file } = resolve(snapshot, inFolder(wishes.fileName(plainTitle(section), inFolder)));
    return kind === "file" && file !== document.path ? [[section, file] as const] : [];
  });
  return plan(new Map(namesakes));
}

function toRule(
  snapshot: Snapshot,
  document: Document,
  sections: readonly Branch[],
  { name, globs }: Destination & { kind: "rule" },
): Move[] {
  if (!/^[\p{L}\d_][\p{L}\p{M}\d_.-]*(\/[\p{L}\d_][\p{L}\p{M}\d_.-]*)*$/u.test(name))
    throw new UsageError(`--rule takes a name such as "${slug(name) || "api"}", not "${name}"`);
  // The client matches from the folder that holds `.claude`, and finds nothing with `./`.
  const owner = childOf(ownerOf(document.path), "");
  const patterns = globs
    .map((glob) => glob.trim().replace(/^\.\//, ""))
    .map((glob) => (glob.startsWith(owner) ? glob.slice(owner.length) : glob));
  const frontMatter = ruleFrontMatter(patterns);
  if (!scopeOf(document.withText(frontMatter.join("\n"))))
    throw new UsageError(
      `--paths "${globs.join(", ")}" matches every file, so the rule would load as often as the section`,
    );
  const file = newFile(snapshot, rulePath(document.path, name.replace(/\.md$/, "")));
  return sections.map((section) => ({ section, file, frontMatter }));
}

function toSkill(
  snapshot: Snapshot,
  document: Document,
  sections: readonly Branch[],
  { name, description }: Destination & { kind: "skill" },
): Move[] {
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name) || name.length > 64) {
    const example = slug(name).slice(0, 64) || "release";
    throw new UsageError(
      `--skill takes up to 64 lower-case letters, digits and hyphens, such as "${example}", not "${name}"`,
    );
  }
  const command = commandPath(document.path, name);
  if (isTaken(snapshot, command)) throw new UsageError(`a skill "${name}" would hide ${command}: choose another name`);
  const file = newFile(snapshot, skillPath(document.path, name));
  const frontMatter = skillFrontMatter(name, document, sections, description);
  return sections.map((section) => ({ section, file, frontMatter }));
}

/** The real path for a new file, since a folder on the way may be a link. Throws `UsageError` if it cannot be made. */
function newFile(snapshot: Snapshot, path: string): string {
  if (isTaken(snapshot, path))
    throw new UsageError(`${path} exists already, and is not overwritten: choose another name`);
  const { kind, path: real } = resolve(snapshot, path);
  if (kind !== "missing" || /(^|\/)\.git\//i.test(real))
    throw new UsageError(`${path} cannot be created: it must lie inside the project, and not in .git`);
  if (/\p{Cc}/u.test(real)) throw new UsageError(`${path} has a control character in its name`);
  return real;
}
