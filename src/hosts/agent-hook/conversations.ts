// What each conversation has been told. Each has its own file in git's folder, so that no two write to the same file.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import writeFileAtomic from "write-file-atomic";
import type { Git } from "../../repo/git.ts";
import { gitFolderOf } from "../../repo/root.ts";
import type { HookEvent } from "./event.ts";

const HOUR = 60 * 60 * 1000;
/** A conversation that has been silent for longer is not going to mend what it broke. */
const AT_WORK_FOR = HOUR;
const KEPT_FOR = 14 * 24 * HOUR;

/** The `amount` of each finding, by its key. */
const told = v.record(v.string(), v.number());
const notesSchema = v.object({ afterEdit: told, atStop: told, asked: v.array(v.string()) });

export type Told = v.InferOutput<typeof told>;
export type Notes = v.InferOutput<typeof notesSchema>;

export interface Conversation {
  notes: Notes;
  /** Whether another conversation's edit caused this finding, and that one has yet to stop. */
  isLeftToAnother(key: string): boolean;
  /** Whether this conversation or one of its subagents has had this question. */
  wasAsked(key: string): boolean;
  save(notes: Notes): void;
}

/** Hashes a text, so that a session's id is safe as a file name and no finding's text is stored. */
export function keyOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

export function openConversation(git: Git, { session_id, agent_id }: HookEvent): Conversation {
  const folder = join(gitFolderOf(git.workTree), "agents-lint");
  const session = keyOf(`${git.prefix}\0${session_id}`);
  const own = `${session}-${keyOf(agent_id ?? "")}.json`;
  const all = (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((name) => /^[\da-f-]+\.json$/.test(name))
    .map((name) => ({ name, ...readNotes(join(folder, name)) }));
  const others = all.filter(({ name, age }) => name !== own && age < AT_WORK_FOR);
  const notes = all.find(({ name }) => name === own)?.notes ?? blankNotes();
  return {
    notes,
    isLeftToAnother: (key) =>
      !(key in notes.afterEdit) && others.some((other) => key in other.notes.afterEdit && !(key in other.notes.atStop)),
    wasAsked: (key) => all.some((each) => each.name.startsWith(session) && each.notes.asked.includes(key)),
    save(next) {
      if (JSON.stringify(next) === JSON.stringify(notes)) return;
      fs.mkdirSync(folder, { recursive: true });
      for (const { name } of all.filter(({ age }) => age > KEPT_FOR)) fs.rmSync(join(folder, name), { force: true });
      writeFileAtomic.sync(join(folder, own), JSON.stringify(next));
    },
  };
}

function readNotes(path: string): { notes: Notes; age: number } {
  try {
    const age = Date.now() - fs.statSync(path).mtimeMs;
    return { notes: v.parse(notesSchema, JSON.parse(fs.readFileSync(path, "utf8"))), age };
  } catch {
    // Damaged, or just cleared away by another conversation. At worst something is said twice.
    return { notes: blankNotes(), age: Infinity };
  }
}

function blankNotes(): Notes {
  return { afterEdit: {}, atStop: {}, asked: [] };
}
