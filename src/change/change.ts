// Two states of a project, and what happened to its files between them.
import type { Project } from "../context/project.ts";
import type { History } from "../repo/history.ts";
import { lazy } from "../support/collections.ts";
import { childOf, isWithin } from "../support/paths.ts";

/** Where files went. */
export interface Moves {
  /** The path of a file or folder now, if it was renamed. */
  newPathOf(path: string): string | undefined;
  /** The path that a file had before. It is the same path unless the file was renamed. */
  oldPathOf(file: string): string;
}

/** What is known of a project's earlier states. */
export interface Past extends Moves {
  /** Undefined without git. */
  history: History | undefined;
}

export class Change implements Moves {
  readonly #oldPaths = lazy(() => new Map([...this.renames].map(([from, to]) => [to, from])));

  constructor(
    readonly before: Project,
    readonly after: Project,
    /** The new path of each renamed file, by its old path. */
    readonly renames: ReadonlyMap<string, string> = new Map(),
  ) {}

  oldPathOf(file: string): string {
    return this.#oldPaths().get(file) ?? file;
  }

  /** A folder counts as renamed if most of its files went to one place together. */
  newPathOf(path: string): string | undefined {
    const moved = this.renames.get(path) ?? this.#newFolderOf(path);
    return moved && this.after.snapshot.entry(moved) ? moved : undefined;
  }

  /** What the change did to a file or folder, such as "deletes src/a.ts". Undefined if it left it alone. */
  describe(path: string): string | undefined {
    const [before, after] = [this.before.snapshot.entry(path), this.after.snapshot.entry(path)];
    if (!after) {
      const moved = before && this.newPathOf(path);
      return moved ? `renames ${path} to ${moved}` : before && `deletes ${path}`;
    }
    const oldPath = this.oldPathOf(path);
    if (!before) return oldPath === path ? `adds ${path}` : `renames ${oldPath} to ${path}`;
    if (before.kind !== "file" || after.kind !== "file")
      return JSON.stringify(before) === JSON.stringify(after) ? undefined : `edits ${path}`;
    // Git may have checked the file out with other line ends.
    const [oldText, newText] = [this.before, this.after].map(({ open }) => open(path).text.replaceAll("\r\n", "\n"));
    return oldText === newText ? undefined : `edits ${path}`;
  }

  #newFolderOf(folder: string): string | undefined {
    const destinations = [...this.renames].flatMap(([from, to]) => {
      const rest = from.slice(folder.length);
      return from.startsWith(childOf(folder, "")) && to.endsWith(rest) ? [to.slice(0, -rest.length)] : [];
    });
    if (new Set(destinations).size !== 1) return undefined;
    const inside = this.before.snapshot.files().filter((file) => isWithin(folder, file));
    return destinations.length * 2 > inside.length ? destinations[0] : undefined;
  }
}

/** The past of a state that these changes lead to. A merge has one change for each parent, and a full run has none. */
export function pastOf(history: History | undefined, changes: readonly Change[] = []): Past {
  return {
    history,
    newPathOf: (path) => changes.map((change) => change.newPathOf(path)).find(Boolean),
    oldPathOf: (file) => changes.map((change) => change.oldPathOf(file)).find((path) => path !== file) ?? file,
  };
}
