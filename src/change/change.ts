// Two states of a project, and what happened to its files between them.
import type { Project } from "../context/project.ts";
import type { History } from "../repo/history.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { cached, lazy } from "../support/collections.ts";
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
  /** Whether a change is being judged. False in a full run. */
  endsInChange: boolean;
  /** Set once a claim could not be judged because there is no git, or the clone is shallow. */
  wasLacking?: boolean;
}

export class Change implements Moves {
  readonly #newPaths = new Map<string, string | undefined>();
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

  newPathOf(path: string): string | undefined {
    const moved = cached(this.#newPaths, path, () => movedBy(this.renames, path, this.before.snapshot));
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
}

/** Where a file went, or a folder if most of its files went to one place together. */
function movedBy(renames: ReadonlyMap<string, string>, path: string, before: Snapshot): string | undefined {
  if (before.entry(path)?.kind !== "folder") return renames.get(path);
  const destinations = [...renames].flatMap(([from, to]) => {
    const rest = from.slice(path.length);
    return from.startsWith(childOf(path, "")) && to.endsWith(rest) ? [to.slice(0, -rest.length)] : [];
  });
  if (new Set(destinations).size !== 1) return undefined;
  return destinations.length * 2 > before.files().filter((file) => isWithin(path, file)).length
    ? destinations[0]
    : undefined;
}

/** The path at HEAD of a file or folder that commits renamed, however often. Undefined if one of them deleted it. */
function followCommits(history: History, start: string): string | undefined {
  const passed = new Set<string>();
  let path: string | undefined = start;
  while (path && !passed.has(path) && !history.head()?.entry(path)) {
    passed.add(path);
    const commit = history.removalOf(path);
    path = commit && movedBy(history.renamesIn(commit), path, commit.before);
  }
  return path === start || passed.has(path ?? "") ? undefined : path;
}

/** The past of a state that these changes lead to. A merge has one change for each parent, and a full run has none. */
export function pastOf(history: History | undefined, changes: readonly Change[] = []): Past {
  const inChanges = (path: string): string | undefined => changes.map((change) => change.newPathOf(path)).find(Boolean);
  return {
    history,
    endsInChange: changes.length > 0,
    newPathOf(path) {
      const moved = inChanges(path) ?? (history && followCommits(history, path));
      const isThere = moved !== undefined && changes.every(({ after }) => after.snapshot.entry(moved));
      return isThere ? moved : moved && inChanges(moved);
    },
    oldPathOf: (file) => changes.map((change) => change.oldPathOf(file)).find((path) => path !== file) ?? file,
  };
}
