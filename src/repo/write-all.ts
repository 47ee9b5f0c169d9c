// Writes a set of changes whole or not at all.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { systemReason } from "../support/errors.ts";
import { chainTo, folderOf } from "../support/paths.ts";
import { sourceOf, textsOf, type Move, type Removal, type TreeChange } from "./tree-change.ts";
import { CHANGED, checkInside, matchToDisk, writeChange } from "./write.ts";

/** The steps that take back what was written so far, and those that clear up once all is written. */
interface Journal {
  undo: (() => unknown)[];
  finish: (() => unknown)[];
}

/** Writes all of the changes or none, and returns a clause that says why not. */
export function writeAll(root: string, changes: readonly TreeChange[]): string | undefined {
  const failure = writeTogether(root, changes);
  return failure && `cannot write ${failure.file}: ${failure.reason}`;
}

/**
 * Like `writeAll`, but returns the file that failed and the reason apart. New files come first and removals last, so that
 * text on its way from one file to another is always in at least one of them. Folders are made as needed, and removed if
 * they are left empty.
 */
export function writeTogether(
  root: string,
  changes: readonly TreeChange[],
): { file: string; reason: string } | undefined {
  const journal: Journal = { undo: [], finish: [] };
  const rankOf = (change: TreeChange): number => ("link" in change ? 2 : Number(textsOf(change).before !== undefined));
  for (const change of changes.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    try {
      write(root, change, journal);
    } catch (error) {
      for (const step of journal.undo.reverse()) step();
      return { file: change.file, reason: systemReason(error) };
    }
  }
  for (const step of journal.finish) step();
  for (const change of changes) removeEmptyFolders(root, folderOf(sourceOf(change)));
  return undefined;
}

/** Throws if it fails. */
function write(root: string, change: TreeChange, journal: Journal): void {
  if ("link" in change) return remove(root, change, journal);
  const { file } = change;
  for (const folder of chainTo(folderOf(file)).map((name) => join(root, name))) {
    if (fs.existsSync(folder)) continue;
    checkInside(root, folder);
    fs.mkdirSync(folder);
    journal.undo.push(() => fs.readdirSync(folder).length || fs.rmdirSync(folder));
  }
  if ("from" in change) {
    move(root, change, journal);
    return change.edit && write(root, { file, ...change.edit }, journal);
  }
  const { before, after } = matchToDisk(root, change) ?? change;
  const failure = writeChange(root, change);
  if (failure) throw new Error(failure);
  journal.undo.push(() =>
    before === undefined ? fs.rmSync(join(root, file)) : writeChange(root, { file, before: after, after: before }),
  );
}

function move(root: string, { file, from }: Move, { undo }: Journal): void {
  const [source, target] = [join(root, from), join(root, file)];
  for (const path of [source, target]) checkInside(root, path);
  if (isTaken(root, { file, from })) throw new Error("it exists already");
  fs.renameSync(source, target);
  undo.push(() => fs.renameSync(target, source));
}

/** Whether a move would overwrite something. A disk that ignores letter case shows `skill.md` as `SKILL.md` too. */
export function isTaken(root: string, { file, from }: Move): boolean {
  const target = join(root, file);
  if (!fs.lstatSync(target, { throwIfNoEntry: false })) return false;
  const isRespelt = folderOf(file) === folderOf(from) && file.toLowerCase() === from.toLowerCase();
  return !isRespelt || fs.readdirSync(dirname(target)).includes(basename(target));
}

/** The file is set aside until everything is written, so that an undo brings it back with its mode and hard links. */
function remove(root: string, { file, before, link }: Removal, { undo, finish }: Journal): void {
  const path = join(root, file);
  checkInside(root, path);
  if (!matchToDisk(root, { file, before, after: "" })) throw new Error(CHANGED);
  const aside = `${path}.${Date.now()}.orig`;
  fs.renameSync(path, aside);
  undo.push(() => fs.renameSync(aside, path));
  finish.push(() => fs.rmSync(aside));
  if (link !== undefined) fs.symlinkSync(link, path);
}

/** Removes `folder` and those above it for as long as they are empty, as git does. */
function removeEmptyFolders(root: string, folder: string): void {
  try {
    for (const name of chainTo(folder).slice(1).reverse()) fs.rmdirSync(join(root, name));
  } catch {
    // The folder holds something.
  }
}
