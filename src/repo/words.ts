// Which words a project's code holds. The hook loads this file for every commit, so it must stay light.
import type { Snapshot } from "./snapshot.ts";

/** Prose, lock files, generated bundles and binary formats. A name that only they hold is not in the code. */
const NOT_CODE =
  /\.(?:md[cx]?|markdown|rst|adoc|txt|log|lock|sum|map|snap|min\.\w+|svg|png|jpe?g|gif|webp|avif|ico|icns|pdf|zip|gz|tgz|jar|wasm|woff2?|[ot]tf|eot|mp[34]|wav|webm|mov|csv|bin|db|sqlite3?)$|[.-]lock\.(?:json|yaml)$|(?:^|\/)(?:\.\w+rules|agents-lint\.[\w.]+json)$/i;

const WORD = /\w{4,}/g;
/** Up to this many words, one pattern that lists them is faster than looking up every word of a file. */
const MOST_LISTED = 60;

export function isCode(path: string): boolean {
  return !NOT_CODE.test(path) || path.endsWith("CMakeLists.txt");
}

/** What stands before a name that is being defined, in any common language. */
const DECLARES =
  /\b(?:def|function\*?|func(?: \([^()]*\))?|fn|fun|class|interface|type|enum|struct|trait|record|object|module|protocol|const|let|var|val|static|define|model|(?:create_)?table(?: if not exists)?|view)[ (]+[:"'`]?(?:\w+\.)?$|^\s*(?:public|private|protected|internal) [^=(]*$/i;
/** What follows a field, a method or a variable that starts its line. */
const OPENS_DEFINITION = /^\??(?: *[:=](?![:=])|(?:<.*>)?\(.*\)(?::.*)? *\{\s*$)/;
/** How many characters are looked at on each side of a word. */
const REACH = 160;

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(WORD));
}

/** Whether the code defines the word, or reads it as an environment variable, and does not merely use it. */
export function defines(code: string, word: string): boolean {
  for (const { index } of code.matchAll(new RegExp(String.raw`\b${word}\b`, "g"))) {
    const before = /.*$/.exec(code.slice(Math.max(index - REACH, 0), index))?.[0] ?? "";
    const after = /^.*/.exec(code.slice(index + word.length, index + word.length + REACH))?.[0] ?? "";
    if (/^\s*(?:\/\/|\/?\*|#(?!define)|--|import |from |use )/.test(before)) continue;
    // Environment variables, tables and tools are named in strings.
    const isKey =
      word.includes("_") && (/env\.$|\$\{?$/i.test(before) || (/["']$/.test(before) && /^["']/.test(after)));
    const startsLine = /^[\s-]*(?:(?:export|async|readonly|ENV) )*$/.test(before);
    if (isKey || DECLARES.test(before) || (startsLine && OPENS_DEFINITION.test(after))) return true;
  }
  return false;
}

/** Those of the words that no code file holds. If there is one, this reads all the code, so a hook must seldom ask. */
export function missingWords(snapshot: Snapshot, words: readonly string[]): string[] {
  const found = words.length ? findWords(snapshot, words, snapshot.files()) : new Map<string, string>();
  return words.filter((word) => !found.has(word));
}

/** Those of the words that the code defines. This too may read all the code. */
export function definedWords(snapshot: Snapshot, words: readonly string[]): ReadonlyMap<string, string> {
  return findWords(snapshot, words, snapshot.files(), defines);
}

/** Those of the words that the code defined before a change and no longer holds, each with the file that defined it. */
export function lostWords(before: Snapshot, after: Snapshot, words: readonly string[]): Map<string, string> {
  after.watch?.("word", words);
  if (before === after || !words.length) return new Map();
  const { touched } = before;
  if (!touched) return findWords(before, missingWords(after, words), before.files(), defines);
  const defined = findWords(before, words, touched, defines);
  const kept = findWords(after, defined.keys(), touched);
  const left = [...defined.keys()].filter((word) => !kept.has(word));
  return new Map(missingWords(after, left).map((word) => [word, defined.get(word) ?? ""]));
}

/**
 * The first code file among `files` that holds each word, and passes `test` with it. Words are ASCII letters, digits
 * and underscores. The search ends when all are found.
 */
function findWords(
  snapshot: Snapshot,
  words: Iterable<string>,
  files: readonly string[],
  test?: typeof defines,
): Map<string, string> {
  const [wanted, found] = [new Set(words), new Map<string, string>()];
  let [pattern, listed] = [WORD, Infinity];
  for (const file of files) {
    if (!wanted.size) break;
    if (!isCode(file) || snapshot.entry(file)?.kind !== "file") continue;
    if (wanted.size <= Math.min(MOST_LISTED, listed / 2))
      [pattern, listed] = [new RegExp(String.raw`\b(?:${[...wanted].join("|")})\b`, "g"), wanted.size];
    const contents = snapshot.read(file);
    const code = "bytes" in contents ? contents.bytes.toString("latin1") : "";
    for (const word of new Set(code.match(pattern)?.filter((each) => wanted.has(each))))
      if ((test?.(code, word) ?? true) && wanted.delete(word)) found.set(word, file);
  }
  return found;
}
