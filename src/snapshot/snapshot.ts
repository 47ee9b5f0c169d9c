export type Entry = { kind: "file" } | { kind: "folder" } | { kind: "link"; target: string };

export type Contents =
  { bytes: Buffer } | { failure: "too-large"; size: number } | { failure: "unreadable"; reason: string };

/** One state of a project's files: the work tree, the index, a commit or memory. No method follows links. */
export interface Snapshot {
  /** The absolute path of the project. */
  readonly root: string;
  /** Every file and link. */
  files(): readonly string[];
  entry(path: string): Entry | undefined;
  /** The sorted names in a folder. */
  list(folder: string): readonly string[];
  /** Equal contents come back as the same object, so that what was parsed from them can be kept. */
  read(path: string): Contents;
  /** True where the project has something that the snapshot cannot show, such as the inside of a submodule. */
  isHidden(path: string): boolean;
  /** Whether a path that leaves the root exists. It is never opened. */
  existsOutside(path: string): boolean;
  /** Fetches what `read` was asked for and did not have yet. False if there was nothing. See `settle`. */
  fetchMissed?(): Promise<boolean>;
}

/**
 * Runs a synchronous computation over a snapshot whose contents arrive asynchronously: it is repeated until it has
 * asked for nothing new. So a rule reads any file it likes, and git is still asked in a few batches.
 */
export async function settle<Result>(snapshot: Snapshot, compute: () => Result): Promise<Result> {
  for (;;) {
    const result = compute();
    if (!(await snapshot.fetchMissed?.())) return result;
  }
}
