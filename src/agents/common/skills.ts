// Skills, for the clients that follow https://agentskills.io/specification.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { resolve } from "../../repo/resolve.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { childOf, folderOf, leavesRoot, nameOf } from "../../support/paths.ts";
import type { Load, Workspace } from "./agent.ts";
import type { Fault } from "./fault.ts";
import { fileAt } from "./discovery.ts";

export interface Skill {
  name: string;
  /** The path by which the agent finds it. */
  path: string;
  /** The real path. */
  file: string;
  /** Undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
  /** Why the agent drops it. Undefined if the agent lists it. */
  drop(): Fault | undefined;
}

/** How a client reads one SKILL.md. */
interface SkillReader {
  nameIn(document: Document): string | undefined;
  dropOf(document: Document): Fault | undefined;
}

/** The skills at most `depth` folders below these roots. One without a name of its own has that of its folder. */
export function skillsBelow(
  { snapshot, open }: Sources,
  roots: readonly string[],
  depth: number,
  reader: SkillReader,
): Skill[] {
  return roots
    .flatMap((root) => skillFilesBelow(snapshot, root, depth))
    .map(({ path, file }) => {
      const document = leavesRoot(file) ? undefined : open(file);
      return {
        path,
        file,
        document,
        get name() {
          return (document && reader.nameIn(document)) ?? nameOf(folderOf(path));
        },
        drop: () => document && reader.dropOf(document),
      };
    });
}

/** A skill that the agent drops has a load too, so that its text is linted. */
export function skillLoads({ loadOf }: Workspace, skills: readonly Skill[]): Load[] {
  return skills.flatMap(({ document, path }) =>
    document ? loadOf(document, { path, kind: "skill", when: "on-request" }) : [],
  );
}

/** Whether a client finds the skill in a folder that other agents read too. */
export function isInSharedFolder({ path }: Skill): boolean {
  return /(^|\/)\.(claude|agents)\/skills\//.test(path);
}

/**
 * Leaves out the skills in `.claude/skills` if the project uses Claude Code. Some other clients read that folder too, but
 * its skills were written for Claude Code, and are linted as such.
 */
export function withoutClaudeSkills({ uses }: Workspace, skills: readonly Skill[]): Skill[] {
  return skills.filter(({ file }) => !`/${file}`.includes("/.claude/skills/") || !uses("claude"));
}

export const NO_FRONT_MATTER = {
  reason: "it does not start with front matter between two lines of `---`",
  help: "Start the file with front matter that has a `name` and a `description`.",
  breaksSpec: true,
};

/** Each `SKILL.md` at most `depth` folders below `root`, through links but not hidden folders. `file` is its real path. */
export function skillFilesBelow(snapshot: Snapshot, root: string, depth: number): { path: string; file: string }[] {
  const found: { path: string; file: string }[] = [];
  const entered = new Set<string>();
  const pending = [{ folder: root, left: depth }];
  for (const { folder, left } of pending) {
    const { kind, path: real } = resolve(snapshot, folder);
    if ((kind !== "folder" && kind !== "outside") || entered.has(real)) continue;
    entered.add(real);
    const path = childOf(folder, "SKILL.md");
    const file = fileAt(snapshot, path);
    if (file !== undefined) found.push({ path, file });
    for (const name of left && kind === "folder" ? snapshot.list(real) : []) {
      if (!name.startsWith(".") && snapshot.entry(childOf(real, name))?.kind !== "file")
        pending.push({ folder: childOf(folder, name), left: left - 1 });
    }
  }
  return found;
}
