// Finds which words the code defined in earlier commits. `git grep` does the search, so no file has to be fetched.
import { cached } from "../support/collections.ts";
import type { Git } from "./git.ts";
import type { Commit, Timeline } from "./timeline.ts";
import { defines, isCode } from "./words.ts";

/** This many ids of this length fit in one command line on Windows. */
const [IDS_AT_ONCE, ID_LENGTH] = [1500, 16];

/**
 * For each commit, the file that defined each of these words after it. HEAD is searched once, and then only the older
 * versions of the files that have changed since, so that many commits cost little more than one.
 */
export async function definitionsAt(
  timeline: Timeline,
  commits: readonly Commit[],
  words: readonly string[],
): Promise<Map<string, string>[]> {
  const { git } = timeline.blobs;
  const changes = commits.map((commit) => [...timeline.changedSince(commit)].filter(([path]) => isOwnCode(path)));
  const ids = [...new Set(changes.flat().flatMap(([, id]) => id?.slice(0, ID_LENGTH) ?? []))];
  const paths = [...git.pathspec, ":(exclude)*.md", ":(exclude)*.min.js", ":(exclude)*.map", ":(exclude)*lock*.json"];
  const [atHead, inBlobs] = await Promise.all([search(git, words, ["HEAD", ...paths]), searchBlobs(git, words, ids)]);
  return changes.map((changed) => {
    const files = new Map<string, string>();
    const isChanged = new Set(changed.map(([path]) => path));
    for (const [path, id = ""] of changed)
      for (const word of inBlobs.get(id.slice(0, ID_LENGTH)) ?? []) cached(files, word, () => path);
    for (const [place, defined] of atHead) {
      const path = git.toProjectPath(place.slice("HEAD:".length));
      if (path && isOwnCode(path) && !isChanged.has(path)) for (const word of defined) cached(files, word, () => path);
    }
    return files;
  });
}

/** What a library defines was never the project's, although a copy of it may have been committed. */
function isOwnCode(path: string): boolean {
  return isCode(path) && !/(?:^|\/)(?:node_modules|vendor|dist|\.?cache|\.?venv|\.next)\//.test(path);
}

async function searchBlobs(git: Git, words: readonly string[], ids: string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE)
    for (const [id, defined] of await search(git, words, [...ids.slice(start, start + IDS_AT_ONCE), "--"]))
      found.set(id, defined);
  return found;
}

/** The words that each file or blob defines, by the name that git gives it. */
async function search(git: Git, words: readonly string[], places: string[]): Promise<Map<string, string[]>> {
  // `textconv` is off, because the repository's configuration could make it run any command.
  const flags = ["-I", "-z", "--no-textconv", "--no-color", "--no-line-number", "--no-column", "--full-name"];
  const grep = (syntax: string): Promise<string> =>
    git.text(["grep", ...flags, syntax, "-w", "-e", `(${words.join("|")})`, ...places]);
  // Perl's syntax is many times faster, but git can be built without it.
  const output = await grep("-P").catch(() => grep("-E"));
  const found = new Map<string, string[]>();
  for (const record of output.split("\n")) {
    const [place = "", line = ""] = record.split("\0");
    for (const word of words) if (line.includes(word) && defines(line, word)) cached(found, place, () => []).push(word);
  }
  return found;
}
