export type Entry = { kind: "file" } | { kind: "folder" } | { kind: "link"; target: string };

export type Contents =
  { bytes: Buffer } | { failure: "too-large"; size: number } | { failure: "unreadable"; reason: string };

export interface Fetching {
  /** Fetches what was asked for but not yet available. Resolves to false if nothing was missing. See `settle`. */
  fetchMissed?(): Promise<boolean>;
}

/** What the user let us see beyond the project. Its paths are absolute. */
export interface Machine {
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Undefined without `--user`. `repository` is the main work tree, which a linked one shares its memory with. */
  readonly user: { managedFolder: string; repository: string } | undefined;
  readonly addedFolders: readonly string[];
  /** Where a path ends up once every link is followed. */
  follow(path: string): { kind: "file" | "folder" | "missing" | "loop"; path: string };
}

/**
 * Searches over the paths of a project. Ask the narrowest one that serves: the hook skips a commit that changes no
 * answer, and every added file changes the answer of `files`.
 */
export interface PathSearch {
  /** Every file and link. */
  files(): readonly string[];
  /** The files and links whose path matches. The pattern must not have the flag `g` or `y`. */
  find(pattern: RegExp): readonly string[];
  /** Whether the path of some file or link matches the pattern and passes `test`, which may look at the path only. */
  some(pattern: RegExp, test?: (path: string) => boolean): boolean;
  /** The files and folders whose path, without its extension, ends in these whole names: "tax" or "billing/tax". */
  named(tail: string): readonly string[];
}

/** One state of a project's files: the work tree, the index, a commit or memory. No method follows links. */
export interface Snapshot extends Fetching, PathSearch {
  /** The absolute path of the project. */
  readonly root: string;
  /** If present, `entry`, `list` and `read` also take paths that start with `~/` or are absolute. */
  readonly machine?: Machine;
  entry(path: string): Entry | undefined;
  /** The sorted names in a folder. */
  list(folder: string): readonly string[];
  /** Equal contents come back as the same object, so that what was parsed from them can be kept. */
  read(path: string): Contents;
  /** True where the project has something that the snapshot cannot show, such as the inside of a submodule. */
  isHidden(path: string): boolean;
  /** True if some of the project's own files are left out, as in a sparse checkout, or are in conflict. */
  isIncomplete(): boolean;
  /** Whether git tracks the file. */
  isTracked(path: string): boolean;
  /** Whether a file may be run as a program. True where that is not known. */
  isExecutable(path: string): boolean;
  /** Whether a path that leaves the root exists. It is never opened. */
  existsOutside(path: string): boolean;
  /** For the base of a change, where git can tell cheaply: the only paths in which the two states differ. */
  readonly touched?: readonly string[];
  /**
   * Notes in the hook's record that a change must be linted if it removes the definition of one of these words, or alters
   * the version of one of these manifests. Reading a file does not record either.
   */
  watch?(kind: "word" | "version", subjects: readonly string[]): void;
}

/**
 * Runs a synchronous computation over sources whose contents arrive asynchronously: it is repeated until it has
 * asked for nothing new. So a rule reads any file it likes, and git is still asked in a few batches.
 */
export async function settle<Result>(sources: readonly Fetching[], compute: () => Result): Promise<Result> {
  const fetchMissed = async (): Promise<boolean> => {
    // The sources fetch in order, so a later one fetches only once the earlier ones have nothing missing.
    for (const source of sources) if (await source.fetchMissed?.()) return true;
    return false;
  };
  for (;;) {
    let result: Result;
    try {
      result = compute();
    } catch (error) {
      // It may have failed only for lack of a file.
      if (await fetchMissed()) continue;
      throw error;
    }
    if (!(await fetchMissed())) return result;
  }
}
