// The commits on HEAD's line of first parents, from one `git log --raw`. Their snapshots need no further listing.
import { cached, countLeading, groupBy, lazy } from "../support/collections.ts";
import { chainTo, childOf } from "../support/paths.ts";
import type { BlobStore } from "./blobs.ts";
import { FileTree } from "./file-tree.ts";
import { searchIn } from "./path-search.ts";
import type { Entry, Snapshot } from "./snapshot.ts";
import { commitEntries, LINK_MODE, PLAIN_MODE, SUBMODULE_MODE, type StoredEntries } from "./stored.ts";

export interface Commit {
  id: string;
  shortId: string;
  /** How many of the listed commits are newer. */
  age: number;
  readonly before: Snapshot;
  readonly after: Snapshot;
}

/** What one commit did to one file. */
interface Step {
  age: number;
  path: string;
  /** ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS" */
  record: string;
}

/** Keeps the walk of a very old repository short. */
const MOST_COMMITS = 3000;
const LOG = "log -z --first-parent -m --root --raw --no-abbrev --no-renames --no-show-signature --format=%x01%H";

export class Timeline {
  readonly commits: Commit[] = [];
  /** Newest first. */
  readonly #steps: Map<string, Step[]>;
  readonly #snapshots = new Map<number, Snapshot>();
  readonly #matches = new Map<string, readonly string[]>();

  /** Searches every path that any of the commits had. */
  readonly everHad = searchIn(() => [...new Set([...this.head.keys(), ...this.#steps.keys()])].sort());
  readonly #commitsById = lazy(() => new Map(this.commits.map((commit) => [commit.id, commit])));
  /** Sorted by path. */
  readonly #deletions = lazy(() =>
    [...this.#steps.values()]
      .flatMap((steps) => steps.filter(({ record }) => record.endsWith("D")))
      .sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path))),
  );
  readonly #tree = lazy(() => new FileTree(this.everHad.files()));

  private constructor(
    readonly blobs: BlobStore,
    readonly head: StoredEntries,
    records: string[],
  ) {
    const steps: Step[] = [];
    const snapshotAt = (age: number): Snapshot => cached(this.#snapshots, age, () => this.#snapshotAt(age));
    for (let index = 0; index < records.length; index++) {
      const record = records[index]?.trimStart() ?? "";
      const age = this.commits.length;
      if (record.startsWith("\x01")) {
        this.commits.push({
          id: record.slice(1),
          shortId: record.slice(1, 8),
          age,
          get before() {
            return snapshotAt(age + 1);
          },
          get after() {
            return snapshotAt(age);
          },
        });
      } else {
        const path = blobs.git.toProjectPath(records[++index] ?? "");
        if (path) steps.push({ age: age - 1, path, record });
      }
    }
    this.#steps = groupBy(steps, ({ path }) => path);
  }

  /** Throws `UsageError` if there is no commit yet, or if a partial clone lacks the old trees. */
  static async read(blobs: BlobStore): Promise<Timeline> {
    const { git } = blobs;
    const [head, records] = await Promise.all([
      commitEntries(git, "HEAD"),
      git.records([...LOG.split(" "), `--max-count=${MOST_COMMITS}`, "HEAD", ...git.pathspec]),
    ]);
    return new Timeline(blobs, head, records);
  }

  commitWith(id: string): Commit | undefined {
    return this.#commitsById().get(id);
  }

  /** The commits that changed one of these files, or deleted a file in one of these folders. Newest first. */
  commitsTouching(paths: readonly string[], onlyDeletions = false): Commit[] {
    const deletions = this.#deletions();
    const from = (path: string): number => countLeading(deletions, (step) => step.path < path);
    // "0" is the character after "/".
    const deletionsAt = (path: string): Step[] =>
      path
        ? [...deletions.slice(from(path), from(`${path}\0`)), ...deletions.slice(from(`${path}/`), from(`${path}0`))]
        : deletions;
    const steps = paths.flatMap((path) => [...((!onlyDeletions && this.#steps.get(path)) || []), ...deletionsAt(path)]);
    return [...new Set(steps.map(({ age }) => age))].sort((a, b) => a - b).flatMap((age) => this.commits[age] ?? []);
  }

  /** The files that later commits changed, each with the id of the contents that it had after this commit, if it had any. */
  changedSince({ age }: Commit): Map<string, string | undefined> {
    const changed = new Map<string, string | undefined>();
    for (const [path, steps] of this.#steps) {
      const [mode, , id] = steps[countLeading(steps, (step) => step.age < age) - 1]?.record.slice(1).split(" ") ?? [];
      if (mode) changed.set(path, Number(mode) && mode !== SUBMODULE_MODE ? id : undefined);
    }
    return changed;
  }

  /** The state after the commit of this age. */
  #snapshotAt(age: number): Snapshot {
    const storedAt = (path: string): { mode: string; id: string } | undefined => {
      const steps = this.#steps.get(path) ?? [];
      const next = steps[countLeading(steps, (step) => step.age < age) - 1];
      // In both kinds of record, the mode is the first field and the id is the third.
      const [mode = "", , id = ""] = (next?.record.slice(1) ?? this.head.get(path) ?? "").split(/\s/, 3);
      return Number(mode) ? { mode, id } : undefined;
    };
    const folders = new Map<string, boolean>([["", true]]);
    const isFolder = (path: string): boolean =>
      cached(folders, path, () =>
        this.#tree()
          .list(path)
          .some((name) => exists(childOf(path, name))),
      );
    const exists = (path: string): boolean => storedAt(path) !== undefined || isFolder(path);
    const isFile = (path: string): boolean => (storedAt(path)?.mode ?? SUBMODULE_MODE) !== SUBMODULE_MODE;
    const matching = (pattern: RegExp): readonly string[] =>
      cached(this.#matches, String(pattern), () => this.everHad.find(pattern));
    const snapshot: Snapshot = {
      root: this.blobs.git.root,
      files: lazy(() => this.everHad.files().filter(isFile)),
      find: (pattern) => matching(pattern).filter(isFile),
      some: (pattern, test) => matching(pattern).some((path) => isFile(path) && (test?.(path) ?? true)),
      named: (tail) => this.everHad.named(tail).filter(exists),
      entry(path): Entry | undefined {
        if (!isFile(path)) return exists(path) ? { kind: "folder" } : undefined;
        if (storedAt(path)?.mode !== LINK_MODE) return { kind: "file" };
        const contents = snapshot.read(path);
        return "bytes" in contents ? { kind: "link", target: contents.bytes.toString() } : undefined;
      },
      list: (folder) =>
        this.#tree()
          .list(folder)
          .filter((name) => exists(childOf(folder, name))),
      read: (path) =>
        (isFile(path) ? this.blobs.read(storedAt(path)?.id ?? "", path) : undefined) ?? {
          failure: "unreadable",
          reason: "there is no such file, or git has not been asked for it yet",
        },
      isHidden: (path) => chainTo(path).some((folder) => storedAt(folder)?.mode === SUBMODULE_MODE),
      isIncomplete: () => false,
      isTracked: isFile,
      isExecutable: (path) => storedAt(path)?.mode !== PLAIN_MODE,
      existsOutside: this.blobs.disk.existsOutside,
    };
    return snapshot;
  }
}
