import type { Git } from "./git.ts";
import { defines, isCode } from "./words.ts";

/** The file that defined each of these words in a commit. Git searches, because it need not hand over every file for that. */
export async function definitionsAt(git: Git, commit: string, words: readonly string[]): Promise<Map<string, string>> {
  // A `textconv` is a command that the repository's configuration chooses.
  const flags = ["-I", "-z", "--no-textconv", "--no-color", "--no-line-number", "--no-column", "--full-name"];
  const paths = [...git.pathspec, ":(exclude)*.md", ":(exclude)*.min.js", ":(exclude)*.map", ":(exclude)*lock*.json"];
  const grep = (syntax: string): Promise<string> =>
    git.text(["grep", ...flags, syntax, "-w", "-e", `(${words.join("|")})`, commit, ...paths]);
  // Perl's syntax is many times faster, but git can be built without it.
  const output = await grep("-P").catch(() => grep("-E"));
  const files = new Map<string, string>();
  for (const record of output.split("\n")) {
    const [place = "", line = ""] = record.split("\0");
    const file = git.toProjectPath(place.slice(commit.length + 1));
    if (!file || !isCode(file)) continue;
    for (const word of words) if (!files.has(word) && line.includes(word) && defines(line, word)) files.set(word, file);
  }
  return files;
}
