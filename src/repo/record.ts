// Keeps the questions of the last `--staged` run in git's own folder, so that the next can tell that it has nothing to do.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../support/digest.ts";
import { LIMITS } from "../support/limits.ts";
import { nameOf } from "../support/paths.ts";
import { diffIndex, touchesIn, type Difference } from "./differences.ts";
import type { Git } from "./git.ts";
import { VERSIONED_MANIFESTS, withoutOwnVersion } from "./own-version.ts";
import { mayChangeAnswers, type Questions, type Touch } from "./questions.ts";
import { gitFolderOf } from "./root.ts";
import { defines, isCode, wordsIn } from "./words.ts";

/** The state that was linted is `commit` with `staged` applied. */
export interface RunRecord {
  commit: string;
  staged: Difference[];
  questions: Questions;
  /** The `stampOf` each file that the configuration extends from the disk, or looked for there. */
  stamps: [path: string, stamp: string][];
}

/** A digest of the file at an absolute path, or "" if there is none to read. */
export function stampOf(path: string): string {
  try {
    return fs.statSync(path).isFile() ? digest(fs.readFileSync(path, "utf8")) : "";
  } catch {
    return "";
  }
}

export class RecordFile {
  readonly #path: string;

  /** `key` holds all that a run depends on besides the repository. A record with another key is not read. */
  constructor(
    readonly git: Git,
    readonly key: string,
  ) {
    this.#path = join(gitFolderOf(git.workTree), "agents-lint", `record-${digest(git.prefix)}`);
  }

  /** Undefined if the record is missing, damaged or has another key. */
  read(): RunRecord | undefined {
    try {
      const [checksum, json = ""] = fs.readFileSync(this.#path, "utf8").split("\n");
      return checksum === digest(this.key + json) ? (JSON.parse(json) as RunRecord) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Ignores a failure, because a missing record only costs time. If two runs write at once, the checksum rejects the result. */
  write(record: RunRecord): void {
    const json = JSON.stringify(record);
    try {
      fs.mkdirSync(dirname(this.#path), { recursive: true });
      fs.writeFileSync(this.#path, `${digest(this.key + json)}\n${json}`);
    } catch {
      // Git's folder may be read-only, or the disk full.
    }
  }
}

/** Whether the index answers every question as the recorded state did. False if git no longer has that state. */
export async function isIndexAsRecorded(git: Git, record: RunRecord): Promise<boolean> {
  const { commit, staged, questions, stamps } = record;
  if (stamps.some(([path, stamp]) => stampOf(path) !== stamp)) return false;
  if (questions.outside.some(([path, existed]) => fs.existsSync(join(git.root, path)) !== existed)) return false;
  const now = await diffIndex(git, commit, "--no-renames", "--ita-invisible-in-index").catch(() => undefined);
  return now !== undefined && (await keepsAnswers(git, questions, staged, now));
}

/** Whether a change alters no answer and removes no word that is watched, so that it can have no finding. */
export async function isHarmless(git: Git, questions: Questions, change: readonly Difference[]): Promise<boolean> {
  return (await keepsAnswers(git, questions, [], change)) && !(await mayLoseWords(git, questions, change));
}

/** Whether two states are sure to give the same answers, given how each differs from one commit. */
async function keepsAnswers(
  git: Git,
  questions: Questions,
  these: readonly Difference[],
  those: readonly Difference[],
): Promise<boolean> {
  const [first, second] = [outcomesOf(these), outcomesOf(those)];
  const touches = [...touchesIn(these), ...touchesIn(those)].filter(({ path }) => first.get(path) !== second.get(path));
  if (!mayChangeAnswers(questions, touches)) return true;

  // An edited manifest may differ only in its version. Its contents are fetched only if no other path changes an answer.
  const isManifest = ({ path, kind }: Touch): boolean => kind === "edit" && VERSIONED_MANIFESTS.includes(nameOf(path));
  const asReleases = touches.map((touch): Touch => (isManifest(touch) ? { ...touch, kind: "version" } : touch));
  if (mayChangeAnswers(questions, asReleases)) return false;
  const paths = new Set(
    touches.filter((touch) => isManifest(touch) && mayChangeAnswers(questions, [touch])).map(({ path }) => path),
  );
  const edits = [...these, ...those].filter(({ to }) => paths.has(to));
  const textOf = await blobTexts(git, edits);
  return edits.every(
    ({ oldId, id, oldMode, mode }) =>
      textOf && oldMode === mode && withoutOwnVersion(textOf(oldId)) === withoutOwnVersion(textOf(id)),
  );
}

/** Whether some file defined a watched word before the change, and does not hold it afterwards. */
async function mayLoseWords(git: Git, { words }: Questions, change: readonly Difference[]): Promise<boolean> {
  const edits = change.filter(
    ({ oldMode, from, to, oldId, id }) => oldMode.startsWith("100") && isCode(from) && (oldId !== id || !isCode(to)),
  );
  if (!words.length || !edits.length) return false;
  const [watched, textOf] = [new Set(words), await blobTexts(git, edits)];
  return edits.some(({ oldId, id, to }) => {
    if (!textOf) return true;
    const [code, now] = [textOf(oldId), isCode(to) ? textOf(id) : ""];
    const keptLines = new Set(now.split("\n"));
    const removed = code.split("\n").filter((line) => !keptLines.has(line));
    return [...wordsIn(removed.join("\n"))].some(
      (word) => watched.has(digest(word)) && !new RegExp(String.raw`\b${word}\b`).test(now) && defines(code, word),
    );
  });
}

/** The old and new contents of these files, by id. Undefined if one is too large, or the clone lacks it. */
async function blobTexts(git: Git, edits: readonly Difference[]): Promise<((id: string) => string) | undefined> {
  const isLarge = ({ to }: Difference): boolean =>
    (fs.lstatSync(join(git.root, to), { throwIfNoEntry: false })?.size ?? 0) > LIMITS.fileBytes;
  const ids = [...new Set(edits.flatMap(({ oldId, id }) => [oldId, id]))].filter((id) => /[^0]/.test(id));
  try {
    const blobs = edits.some(isLarge) ? undefined : await git.blobs(ids);
    return blobs && ((id) => blobs.get(id)?.toString("latin1") ?? "");
  } catch {
    // The engine then runs, and reports what is wrong.
    return undefined;
  }
}

/** The mode and id of each path after the differences, or "" if it was deleted or renamed away. */
function outcomesOf(differences: readonly Difference[]): Map<string, string> {
  return new Map([
    ...differences.map(({ from }) => [from, ""] as const),
    ...differences.map(({ status, to, mode, id }) => [to, status === "D" ? "" : `${mode} ${id}`] as const),
  ]);
}
