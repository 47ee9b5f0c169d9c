// The fix for a Markdown file that an agent does not read where it is.
import { isNotMeantToLoad } from "../agents/claude/misplaced.ts";
import type { Project } from "../context/project.ts";
import { findBelow } from "../repo/resolve.ts";
import { cached } from "../support/collections.ts";
import { chainTo, folderOf, isMachinePath, isPersonal, isWithin, joinPath, nameOf } from "../support/paths.ts";
import { escapeRegExp } from "../support/wording.ts";
import type { Edit } from "../syntax/span.ts";
import { relink } from "./relink.ts";

export interface Relocation {
  /** They name each file by its old path. */
  edits: Edit[];
  moves: { from: string; to: string | undefined }[];
}

const TEXT = /\.(md|mdc|mdx|markdown|txt)$/i;

/** The help for a misplaced file, with the fix if `canMove` and nothing stands in its way. */
export function adviceToMove(
  project: Project,
  { path, folder }: { path: string; folder: string },
  target: string,
  canMove: boolean,
): { help: string } & Partial<Relocation> {
  const fix = canMove ? relocate(project, path, target, folder) : undefined;
  return {
    help: fix ? `Move it to ${target}, where it starts to take effect.` : `Move its contents to ${target}.`,
    ...fix,
  };
}

/**
 * Moves the file `path` to `target`, with the folder that it belongs to, and respells the paths in what moves. `folder`
 * is the one that the file is for. Undefined if the move would overwrite something, touch a symbolic link or a file that
 * git ignores, take a file from an agent that reads it, or leave an agent file pointing at the old place.
 */
function relocate(project: Project, path: string, target: string, folder: string): Relocation | undefined {
  if (!TEXT.test(path) || isMachinePath(path)) return undefined;
  const [from, to] = whatMoves(path, target);
  const known = project.derived(newCache);
  return cached(known, `${from}\0${to}`, () => relocation(project, from, to, folder));
}

function newCache(): Map<string, Relocation | undefined> {
  return new Map();
}

/** A skill moves with its folder, a misnamed folder moves as a whole, and any other file moves alone. */
function whatMoves(path: string, target: string): [from: string, to: string] {
  if (nameOf(path) !== nameOf(target)) return [path, target];
  if (nameOf(path) === "SKILL.md")
    return /(^|\/)skills?$/.test(folderOf(path)) ? [path, target] : [folderOf(path), folderOf(target)];
  let [from, to] = [path, target];
  while (nameOf(from) === nameOf(to) && folderOf(from) && folderOf(to)) [from, to] = [folderOf(from), folderOf(to)];
  const isRenamedFolder = folderOf(from) === folderOf(to) && nameOf(from) !== nameOf(to);
  return isRenamedFolder ? [from, to] : [path, target];
}

function relocation(project: Project, from: string, to: string, folder: string): Relocation | undefined {
  const { snapshot, documents, isOutOfSight } = project;
  const isFolder = snapshot.entry(from)?.kind === "folder";
  const isSkill = isFolder && snapshot.entry(`${from}/SKILL.md`) !== undefined;
  const files = isFolder ? findBelow(snapshot, from).map(({ path }) => path) : [from];
  const localOf = (path: string): string => path.slice(folder ? folder.length + 1 : 0);
  // A note would start to load as a rule or a command if it moved with its folder.
  const moves = files
    .filter((file) => !isFolder || isSkill || nameOf(to) === "skills" || !isNotMeantToLoad(localOf(file)))
    .map((file) => ({ from: file, to: to + file.slice(from.length) }));
  const isFree = (path: string): boolean =>
    !snapshot.entry(path) &&
    chainTo(folderOf(path)).every((above) => (snapshot.entry(above)?.kind ?? "folder") === "folder");
  const isMovable = (move: { from: string; to: string }): boolean =>
    snapshot.entry(move.from)?.kind === "file" &&
    isFree(move.to) &&
    ![move.from, move.to].some((file) => isPersonal(file) || isOutOfSight(file));
  if (!moves.every(isMovable) || (isSkill && snapshot.entry(to))) return undefined;

  const spell = (path: string): string => localOf(path) + (isFolder ? "/" : "");
  // A bare name such as claude.md is too common a word to be taken for a path.
  const oldPath = spell(from).includes("/") ? spell(from) : undefined;
  if (documents.some(({ path, text }) => isWithin(from, path) || (oldPath && text.includes(oldPath)))) return undefined;

  const edits = moves
    .filter((move) => TEXT.test(move.from))
    .flatMap((move) => {
      const document = project.open(move.from);
      const pattern = oldPath && new RegExp(`(?<!~/|HOME\\}?/|\\.\\./|\\w)${escapeRegExp(oldPath)}`, "g");
      const ownPaths = Array.from(pattern ? document.text.matchAll(pattern) : [], ({ index, 0: found }) => ({
        ...document.span(index, index + found.length),
        text: spell(to),
      }));
      // A relative path between two files that move together stays right.
      const leadsOut = (edit: Edit): boolean =>
        !isWithin(from, joinPath(folderOf(move.from), document.slice(edit))) &&
        !ownPaths.some(({ start, end }) => start < edit.end && edit.start < end);
      return [...ownPaths, ...relink(snapshot, document, () => move.to).filter(leadsOut)];
    });
  return { edits, moves };
}
