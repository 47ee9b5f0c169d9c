// What a change did, for the rules that ask.
import type { Sources } from "../syntax/document-cache.ts";
import { lazy } from "../support/collections.ts";
import { childOf, isMarkdown } from "../support/paths.ts";

export interface BaseView extends Sources {
  /** The new path of each file that the change renamed, by its old path. */
  renames: ReadonlyMap<string, string>;
  /** The files that the change edits, if it is known to do nothing else. */
  onlyEdits?: readonly string[] | undefined;
}

export class ChangeView {
  readonly #oldPaths = lazy(
    () => new Map(this.bases.map((base) => [base, new Map([...base.renames].map(([from, to]) => [to, from]))])),
  );

  constructor(
    readonly now: Sources,
    readonly bases: readonly BaseView[],
  ) {}

  /** The edited files, if the change is known to do nothing else. */
  get onlyEdits(): readonly string[] | undefined {
    return this.bases.length === 1 ? this.bases[0]?.onlyEdits : undefined;
  }

  /** Then no path, script or target has come or gone. */
  get onlyEditsMarkdown(): boolean {
    return this.onlyEdits?.every(isMarkdown) ?? false;
  }

  addsOrRemovesFiles(): boolean {
    if (this.onlyEdits) return false;
    const files = this.now.snapshot.files();
    return this.bases.some(
      ({ snapshot }) => snapshot.files().length !== files.length || files.some((file) => !snapshot.entry(file)),
    );
  }

  oldPathOf(base: BaseView, file: string): string {
    return this.#oldPaths().get(base)?.get(file) ?? file;
  }

  /** The text that a file had in `base`, under its old name. */
  oldTextOf(base: BaseView, file: string): string | undefined {
    const path = this.oldPathOf(base, file);
    return base.snapshot.entry(path)?.kind === "file" ? base.open(path).text : undefined;
  }

  /** Where a file went, or a folder if most of its files went to one place together. */
  newPathOf(path: string): string | undefined {
    for (const { renames, snapshot } of this.bases) {
      const moved =
        renames.get(path) ??
        (snapshot.entry(path)?.kind === "folder" ? movedFolder(path, renames, snapshot.files()) : undefined);
      if (moved && this.now.snapshot.entry(moved)) return moved;
    }
    return undefined;
  }

  /** What the change did to a file or folder, such as "deletes src/a.ts". Undefined if it left it alone. */
  describe(path: string): string | undefined {
    const [base] = this.bases;
    if (!base) return undefined;
    const [before, after] = [base.snapshot.entry(path), this.now.snapshot.entry(path)];
    if (!after) {
      const moved = before && this.newPathOf(path);
      return moved ? `renames ${path} to ${moved}` : before && `deletes ${path}`;
    }
    const oldPath = this.oldPathOf(base, path);
    if (!before) return oldPath === path ? `adds ${path}` : `renames ${oldPath} to ${path}`;
    if (before.kind !== "file" || after.kind !== "file")
      return JSON.stringify(before) === JSON.stringify(after) ? undefined : `edits ${path}`;
    // Git may have checked the file out with other line ends.
    const [oldText, newText] = [base, this.now].map(({ open }) => open(path).text.replaceAll("\r\n", "\n"));
    return oldText === newText ? undefined : `edits ${path}`;
  }
}

function movedFolder(
  folder: string,
  renames: ReadonlyMap<string, string>,
  files: readonly string[],
): string | undefined {
  const prefix = childOf(folder, "");
  const inside = files.filter((file) => file.startsWith(prefix));
  const destinations = inside.flatMap((file) => {
    const [moved, rest] = [renames.get(file), file.slice(folder.length)];
    return moved?.endsWith(rest) ? [moved.slice(0, -rest.length)] : [];
  });
  return new Set(destinations).size === 1 && destinations.length * 2 > inside.length ? destinations[0] : undefined;
}
