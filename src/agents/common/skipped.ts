// The parts of a listing for `agents-lint context` that several agents share.
import type { Snapshot } from "../../repo/snapshot.ts";
import { compareText } from "../../support/collections.ts";
import { childOf } from "../../support/paths.ts";
import type { Context, Named, Skipped } from "./context.ts";
import type { Fault } from "./fault.ts";
import type { Skill } from "./skills.ts";

/** The listing of a client that does not start. */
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
    return drop ? [{ file: skill.path, reason: `the client drops this skill: ${drop.reason}` }] : [];
  });
}

/** The files in these folders that are named like instructions, so that a listing can say why a client skips them. */
export function instructionFilesIn(snapshot: Snapshot, folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    snapshot
      .list(folder)
      .filter((name) => /^(agents?|claude|codex|gemini)(\.\w+)?\.md$/i.test(name))
      .map((name) => childOf(folder, name)),
  );
}
