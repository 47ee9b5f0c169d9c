// What a fix or a refactoring does to the files of a project.

/** Creates or edits a file. */
export interface FileChange {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
  /** The permission bits of a new file. By default they follow the umask. */
  mode?: number | undefined;
}

/** Gives the file at `from` the path `file`, where nothing may be yet. Its bytes and mode stay, apart from `edit`. */
export interface Move {
  file: string;
  from: string;
  edit?: { before: string; after: string } | undefined;
}

/** Deletes a file that holds `before`. With `link`, a symbolic link with that target takes its place. */
export interface Removal {
  file: string;
  before: string;
  link: string | undefined;
}

/** In a list of these, no path may occur twice. */
export type TreeChange = FileChange | Move | Removal;

/** The text that a change starts from and the text that it leaves. Both are undefined for a plain move. */
export function textsOf(change: TreeChange): { before?: string | undefined; after?: string } {
  return "from" in change ? (change.edit ?? {}) : change;
}

/** The path that a file has before the change. */
export function sourceOf(change: TreeChange): string {
  return "from" in change ? change.from : change.file;
}
