// Records what a run asks of a snapshot, and tells whether a change can alter any of the answers.
import { chainTo, childOf, folderOf, withoutExtension } from "../support/paths.ts";
import { digest } from "../support/digest.ts";
import type { Snapshot } from "./snapshot.ts";

/** One path that differs between two states. */
export interface Touch {
  path: string;
  /**
   * "edit": a regular file has other contents or another mode. "version": a manifest differs only in its own version.
   * "path": it came, went, or is a link that changed.
   */
  kind: "edit" | "version" | "path" | "submodule";
}

/** The questions of one run. Paths come from the text that was linted, so they are kept only as digests. */
export interface Questions {
  /** The digest of each `Question`. */
  asked: string[];
  /** The source and flags of each pattern that all paths were searched with. */
  patterns: [string, string][];
  /** Each path beyond the project that was looked for, and whether it was there. */
  outside: [string, boolean][];
  /** The digest of each name that the instructions mention. A change that removes its definition must be linted. */
  words: string[];
}

/**
 * "file": a file's contents or mode. "entry": what is at a path. "list": the names in a folder. "named": the paths with a
 * name. "version": a manifest's own version. "folder" stores an answer and not a question: the path is a folder, and stays
 * one until a recorded "entry" in it changes.
 */
type Question = `${"file" | "entry" | "list" | "named" | "version" | "folder"} ${string}`;

export interface Recording {
  snapshot: Snapshot;
  questions(): Questions;
}

/**
 * Wraps a snapshot so that it notes each question. Where one file proves an answer, as it proves that its folder exists,
 * only that file is noted, so that adding another does not count. The paths in `unsteady`, which are likely to change, are
 * used as proof only if no other file serves.
 */
export function recording(inner: Snapshot, unsteady: ReadonlySet<string>): Recording {
  const [files, entries, lists, tails] = [new Set<string>(), new Set<string>(), new Set<string>(), new Set<string>()];
  const patterns = new Map<string, RegExp>();
  const outside = new Map<string, boolean>();
  const watched = { word: new Set<string>(), version: new Set<string>() };
  const noting =
    <Answer>(asked: Set<string>, answer: (path: string) => Answer) =>
    (path: string): Answer => (asked.add(path), answer(path));
  const find: Snapshot["find"] = (pattern) => (patterns.set(String(pattern), pattern), inner.find(pattern));

  const snapshot: Snapshot = {
    ...inner,
    read: noting(files, inner.read),
    isExecutable: noting(files, inner.isExecutable),
    isTracked: noting(entries, inner.isTracked),
    entry: noting(entries, inner.entry),
    list: noting(lists, inner.list),
    named: noting(tails, inner.named),
    files: () => find(/^/),
    find,
    some(pattern, test = () => true) {
      const isProof = (path: string): boolean => !unsteady.has(path) && test(path) && Boolean(entries.add(path));
      return inner.some(pattern, isProof) || find(pattern).some(test);
    },
    watch: (kind, subjects) => subjects.forEach((subject) => watched[kind].add(subject)),
    existsOutside: (path) => outside.set(path, inner.existsOutside(path)).get(path) ?? false,
  };

  const isFolder = (path: string): boolean => inner.entry(path)?.kind === "folder";
  const fileIn = (folder: string, isWanted: (file: string) => boolean): string | undefined => {
    for (const path of inner.list(folder).map((name) => childOf(folder, name))) {
      const file = isFolder(path) ? fileIn(path, isWanted) : path;
      if (file !== undefined && isWanted(file)) return file;
    }
    return undefined;
  };

  function questions(): Questions {
    const listed = [...lists].flatMap((folder) => inner.list(folder).map((name) => childOf(folder, name)));
    const folders = [...new Set([...entries, ...listed, ...[...tails].flatMap(inner.named)])].filter(isFolder);
    const all = [
      ...[...files].map((path): Question => `file ${path}`),
      ...[...entries].map((path): Question => `entry ${path}`),
      ...[...lists].map((path): Question => `list ${path}`),
      ...[...tails].map((tail): Question => `named ${tail}`),
      ...[...watched.version].map((path): Question => `version ${path}`),
      ...folders.flatMap((folder): Question[] => {
        const proof = fileIn(folder, (file) => !unsteady.has(file)) ?? fileIn(folder, () => true);
        return proof === undefined ? [] : [`folder ${folder}`, `entry ${proof}`];
      }),
    ];
    return {
      asked: [...new Set(all)].map(digest),
      patterns: [...patterns.values()].map(({ source, flags }) => [source, flags]),
      outside: [...outside],
      words: [...watched.word].map(digest),
    };
  }
  return { snapshot, questions };
}

/** False if a state that differs from the recorded one only in these paths is sure to give the same answers. */
export function mayChangeAnswers(questions: Questions, touches: readonly Touch[]): boolean {
  const digests = new Set(questions.asked);
  const patterns = questions.patterns.map(([source, flags]) => new RegExp(source, flags));
  const asked = (question: Question): boolean => digests.has(digest(question));
  const isWatched = (path: string): boolean =>
    asked(`entry ${path}`) ||
    asked(`list ${folderOf(path)}`) ||
    withoutExtension(path)
      .split("/")
      .some((_, index, names) => asked(`named ${names.slice(index).join("/")}`));

  return touches.some(({ path, kind }) => {
    if (kind === "version") return asked(`version ${path}`);
    if (kind === "submodule" || asked(`file ${path}`)) return true;
    if (kind === "edit") return false;
    const mayComeOrGo = (folder: string): boolean => folder !== "" && !asked(`folder ${folder}`) && isWatched(folder);
    return (
      isWatched(path) || patterns.some((pattern) => pattern.test(path)) || chainTo(folderOf(path)).some(mayComeOrGo)
    );
  });
}
