// The rules and skills that the Cline CLI finds. It looks in the launch folder alone, and loads nothing later.
import { findBelow, resolve } from "../../repo/resolve.ts";
import { childOf, leavesRoot, nameOf, withoutExtension } from "../../support/paths.ts";
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { fileAt } from "../common/discovery.ts";
import { skillsBelow, type Skill } from "../common/skills.ts";
import { dropOf, NO_TEXT, readRule, readSkill, type Definition } from "./definitions.ts";

/** Each is a folder of rules, or a single rule. */
const RULE_PLACES = [".clinerules", ".cline/rules"];
export const RULE_NAME = /\.(md|markdown|txt)$/i;
const SKILL_FOLDERS = [".clinerules/skills", ".cline/skills", ".agents/skills", ".claude/skills"];

export interface ClineRule {
  /** The heading under which it is sent. */
  name: string;
  /** The launch folder. */
  folder: string;
  path: string;
  /** The real path. */
  file: string;
  /** Both are undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
  definition: Definition | undefined;
  /** The path of the rule of the same name that takes its place. */
  replacedBy?: string | undefined;
}

/** In the order in which they are sent, with those that are left out. */
export function clineRulesIn({ snapshot, open }: Sources, folder: string): ClineRule[] {
  const main = childOf(folder, "AGENTS.md");
  const paths = RULE_PLACES.flatMap((name) => {
    const place = childOf(folder, name);
    const { kind, path: real } = resolve(snapshot, place);
    if (kind !== "folder") return name === ".clinerules" ? place : [];
    return snapshot.list(real).flatMap((each) => (RULE_NAME.test(each) ? childOf(place, each) : []));
  });
  const rules = [main, ...paths].flatMap((path): ClineRule[] => {
    const file = fileAt(snapshot, path);
    if (file === undefined) return [];
    const document = leavesRoot(file) ? undefined : open(file);
    const definition = document?.parsed(readRule);
    const name = definition?.name ?? (path === main ? "Workspace AGENTS.md" : withoutExtension(nameOf(path)));
    return [{ name, folder, path, file, document, definition }];
  });
  // A later folder wins. Within one folder the client goes by the file system's own order, which we cannot know.
  const readable = rules.filter(({ definition }) => !definition?.fault && definition?.unwanted !== NO_TEXT);
  const winners = new Map(readable.map((rule) => [rule.name.toLowerCase(), rule]));
  for (const rule of readable) {
    const winner = winners.get(rule.name.toLowerCase());
    if (winner !== rule) rule.replacedBy = winner?.path;
  }
  return rules.sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** Why the client does not send a rule, as a clause. Undefined if it does. */
export function whyUnsent({ definition, replacedBy }: ClineRule): string | undefined {
  return definition?.fault?.reason ?? definition?.unwanted ?? (replacedBy && `${replacedBy} has the same name`);
}

/** All the files in the folders of rules, apart from workflows, skills and hooks. */
export function filesAmongRules({ snapshot }: Sources, folder: string): string[] {
  return RULE_PLACES.flatMap((name) => {
    const place = childOf(folder, name);
    return findBelow(snapshot, place).flatMap(({ path }) =>
      /^\/(workflows|skills|hooks)\//.test(path.slice(place.length)) ? [] : path,
    );
  });
}

export function clineSkillsIn(sources: Sources, folder: string): Skill[] {
  const roots = SKILL_FOLDERS.map((name) => childOf(folder, name));
  return skillsBelow(sources, roots, 1, {
    nameIn: (document) => document.parsed(readSkill).name,
    dropOf: (document) => dropOf(document, document.parsed(readSkill)),
  });
}
