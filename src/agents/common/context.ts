// The parts of `agents-lint context` that Codex and Gemini CLI share.
import type { Snapshot } from "../../repo/snapshot.ts";
import { compareText } from "../../support/collections.ts";
import { childOf } from "../../support/paths.ts";
import type { Context, Named, Skipped } from "../context.ts";
import type { Fault, Skill } from "./model.ts";

export function refusalOf({ at, reason }: Fault): Context {
  const skipped = [{ file: at.file, reason: `the client does not start: ${reason}` }];
  return { startup: [], onRead: [], skipped, agents: [], commands: [] };
}

export function listedSkills(skills: readonly Skill[]): Named[] {
  return skills
    .filter((skill) => !skill.drop())
    .map(({ name, file }) => ({ name, file }))
    .sort((a, b) => compareText(a.name, b.name));
}

export function droppedSkills(skills: readonly Skill[]): Skipped[] {
  return skills.flatMap((skill) => {
    const drop = skill.drop();
    return drop ? [{ file: skill.path, reason: `no skill: ${drop.reason}` }] : [];
  });
}

/** The instruction files in these folders, for any agent. Those that a client does not load are worth naming. */
export function instructionFilesIn(snapshot: Snapshot, folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    snapshot
      .list(folder)
      .filter((name) => /^(agents?|claude|codex|gemini)(\.\w+)?\.md$/i.test(name))
      .map((name) => childOf(folder, name)),
  );
}
