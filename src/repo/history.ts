// What the commits up to HEAD can tell. Git is started only for a question that has been asked, or by `readAhead`.
import { setImmediate } from "node:timers/promises";
import { lazy } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import type { BlobStore } from "./blobs.ts";
import { definitionsAt } from "./definitions-at.ts";
import { differencesIn } from "./differences.ts";
import type { Git } from "./git.ts";
import { renamesIn } from "./renames.ts";
import { isShallow } from "./revisions.ts";
import type { Fetching, PathSearch, Snapshot } from "./snapshot.ts";
import type { Commit, Timeline } from "./timeline.ts";

/** Each method answers as if there were no history until `fetchMissed` has fetched its answer: see `settle`. */
export interface History extends Fetching {
  /** The commits that changed one of these files, or deleted a file in one of these folders. Newest first. */
  commitsTouching(paths: readonly string[]): Commit[];
  /** The last commit after which this file or folder was gone. */
  removalOf(path: string): Commit | undefined;
  /** The new path of each file that a commit renamed, by its old path. */
  renamesIn(commit: Commit): ReadonlyMap<string, string>;
  /** The commit that wrote the line with this text. Undefined if the file has no such line at HEAD. */
  blame(file: string, line: string): Commit | undefined;
  head(): Snapshot | undefined;
  /** For each commit, the file that defined each of these words after it. A word that none defined is left out. */
  definitionsAt(commits: readonly Commit[], words: readonly string[]): ReadonlyMap<string, string>[];
  /** Searches every path that some commit had. */
  everHad(): PathSearch | undefined;
  /** Whether the clone has all commits, and whether those are enough for a path's absence from them to mean something. */
  extent(): { isComplete: boolean; isLong: boolean };
  /** Starts git on the list of commits, so that it works while the rules do. Resolves once it has started. */
  readAhead(): Promise<void>;
}

const LONG_HISTORY = 30;
const PROCESSES_AT_ONCE = 8;

export function gitHistory(git: Git): History {
  const answers = new Map<string, unknown>();
  const missed = new Map<string, () => Promise<unknown>>();
  let blobs: BlobStore | undefined;

  /** The answer if it has been fetched. A question that git cannot answer, as in a partial clone, has none. */
  function ask<Answer>(question: string, fetch: () => Promise<Answer>): Answer | undefined {
    if (!answers.has(question)) missed.set(question, fetch);
    return answers.get(question) as Answer | undefined;
  }
  const readLog = lazy(async () => {
    const [{ BlobStore }, { Timeline }] = await Promise.all([import("./blobs.ts"), import("./timeline.ts")]);
    blobs = new BlobStore(git, "index");
    const [timeline, shallow] = await Promise.all([Timeline.read(blobs), isShallow(git)]);
    return { timeline, isComplete: !shallow };
  });
  const log = (): { timeline: Timeline; isComplete: boolean } | undefined => ask("log", readLog);

  return {
    commitsTouching: (paths) => log()?.timeline.commitsTouching(paths) ?? [],
    removalOf: (path) =>
      log()
        ?.timeline.commitsTouching([path], true)
        .find(({ after }) => !after.entry(path)),
    renamesIn: ({ id }) => ask(`renames ${id}`, () => renamesOf(git, id)) ?? new Map(),
    blame(file, line) {
      const timeline = log()?.timeline;
      if (!timeline?.head.has(file)) return undefined;
      const id = ask(`blame ${file}`, () => blame(git, file))?.get(line.trim());
      return id === undefined ? undefined : timeline.commitWith(id);
    },
    head: () => log()?.timeline.commits[0]?.after,
    definitionsAt(commits, words) {
      const timeline = log()?.timeline;
      // The search is slow, and a blame that is still to come may change which commits are asked about.
      if (!timeline || !commits.length || [...missed.keys()].some((question) => question.startsWith("blame")))
        return [];
      const question = `words ${commits.map(({ id }) => id).join()} ${words.join()}`;
      return ask(question, () => definitionsAt(timeline, commits, words)) ?? [];
    },
    everHad: () => log()?.timeline.everHad,
    extent() {
      const { timeline, isComplete = false } = log() ?? {};
      return { isComplete, isLong: isComplete && (timeline?.commits.length ?? 0) > LONG_HISTORY };
    },
    readAhead() {
      // A failure is dealt with when the answer is asked for.
      readLog().catch(() => undefined);
      return setImmediate();
    },
    async fetchMissed() {
      const hasMissed = missed.size > 0 || (blobs?.hasMissed ?? false);
      const queue = [...missed];
      missed.clear();
      const work = async (): Promise<void> => {
        for (let next = queue.pop(); next; next = queue.pop()) answers.set(next[0], await next[1]().catch(noAnswer));
      };
      await Promise.all([blobs?.fetchMissed(), ...Array.from({ length: PROCESSES_AT_ONCE }, work)]);
      return hasMissed;
    },
  };
}

function noAnswer(error: unknown): undefined {
  if (!(error instanceof UsageError)) throw error;
}

/** The id of the commit that wrote each line, by the line's text. */
async function blame(git: Git, file: string): Promise<Map<string, string>> {
  // `textconv` is off, because the repository's configuration could make it run any command.
  const flags = ["--porcelain", "--first-parent", "-w", "--no-textconv"];
  const ids = new Map<string, string>();
  let id = "";
  for (const line of (await git.text(["blame", ...flags, "HEAD", "--", git.prefix + file])).split("\n")) {
    if (line.startsWith("\t")) ids.set(line.trim(), id);
    else id = /^[\da-f]{40,64}(?= )/.exec(line)?.[0] ?? id;
  }
  return ids;
}

async function renamesOf(git: Git, id: string): Promise<Map<string, string>> {
  const flags = ["-z", "-r", "--raw", "--find-renames", "--diff-filter=DR"];
  const differences = differencesIn(git, await git.records(["diff-tree", ...flags, `${id}^`, id, ...git.pathspec]));
  const ids = differences.flatMap((difference) => (difference.status === "R" ? `${difference.id}\n` : []));
  const output = ids.length
    ? await git.text(["cat-file", "--batch-check=%(objectname) %(objectsize)"], ids.join(""))
    : "";
  const sizes = new Map(Array.from(output.matchAll(/^(\w+) (\d+)$/gm), ([, blob, size]) => [blob, Number(size)]));
  return renamesIn(differences, (difference) => sizes.get(difference.id) ?? 0);
}
