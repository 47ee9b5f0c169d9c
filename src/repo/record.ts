// Keeps the questions of the last `--staged` run in git's own folder, so that the next can tell that it has nothing to do.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../support/digest.ts";
import { diffIndex, touchesIn, type Difference } from "./differences.ts";
import type { Git } from "./git.ts";
import { mayChangeAnswers, type Questions, type Touch } from "./questions.ts";
import { gitFolderOf } from "./root.ts";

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

  /** A failure is passed over, because a missing record only costs time. So does one that two runs write at once. */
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
  return now !== undefined && !mayChangeAnswers(questions, touchesBetween(staged, now));
}

/** The paths in which two states differ, given how each differs from one commit. */
function touchesBetween(these: readonly Difference[], those: readonly Difference[]): Touch[] {
  const [first, second] = [outcomesOf(these), outcomesOf(those)];
  return [...touchesIn(these), ...touchesIn(those)].filter(({ path }) => first.get(path) !== second.get(path));
}

/** What each path holds after the differences. One that was renamed away holds what a deleted one does. */
function outcomesOf(differences: readonly Difference[]): Map<string, string> {
  return new Map([
    ...differences.map(({ from }) => [from, ""] as const),
    ...differences.map(({ status, to, mode, id }) => [to, status === "D" ? "" : `${mode} ${id}`] as const),
  ]);
}
