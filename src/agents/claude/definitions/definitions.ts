// Where the client finds subagents, skills and commands.
import { stringOf, valueOf } from "../../../syntax/data.ts";
import type { Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { findBelow, resolve, type Found } from "../../../repo/resolve.ts";
import { childOf, folderOf, nameOf, relativePath } from "../../../support/paths.ts";
import { frontMatterOf } from "../../../syntax/front-matter.ts";
import { flagOf } from "./skills.ts";

export interface Definition {
  kind: "subagent" | "skill" | "command";
  /** The real path. */
  file: string;
  /** The path by which the client finds it. */
  path: string;
  /** The name that its path gives it. A subagent is known by the name in its front matter instead. */
  pathName: string;
  /** The folder that holds its `.claude`, or its plugin. */
  owner: string;
  inPlugin: boolean;
  /** Undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
}

export type Owner = Pick<Definition, "owner" | "inPlugin">;

/** What `folder/.claude` defines. */
export function definitionsIn(sources: Sources, folder: string): Definition[] {
  const owner = { owner: folder, inPlugin: false };
  return [
    ...subagentsAt(sources, childOf(folder, ".claude/agents"), owner),
    ...skillsAt(sources, childOf(folder, ".claude/skills"), owner),
    ...commandsAt(sources, childOf(folder, ".claude/commands"), owner),
  ];
}

/** `path` is a folder, or one file that a plugin names. */
export function subagentsAt(sources: Sources, path: string, owner: Owner): Definition[] {
  return markdownAt(sources, path).flatMap((found) =>
    define(sources, "subagent", found, nameOf(found.path).slice(0, -3), owner),
  );
}

export function skillsAt(sources: Sources, folder: string, owner: Owner): Definition[] {
  const { snapshot } = sources;
  return snapshot
    .list(resolve(snapshot, folder).path)
    .flatMap((name) => skillAt(sources, childOf(folder, name), owner))
    .sort((a, b) => Number(a.file !== a.path) - Number(b.file !== b.path));
}

export function skillAt(sources: Sources, folder: string, owner: Owner): Definition[] {
  const path = childOf(folder, "SKILL.md");
  return define(sources, "skill", { path, target: resolve(sources.snapshot, path) }, nameOf(folder), owner);
}

/** The commands at `path`. `a/b.md` is called `a:b`. A folder with a SKILL.md is one command, whatever else it holds. */
export function commandsAt(sources: Sources, path: string, owner: Owner): Definition[] {
  const files = markdownAt(sources, path);
  const isSkill = (found: Found): boolean => nameOf(found.path).toLowerCase() === "skill.md";
  const skillFolders = new Set(files.filter(isSkill).map((found) => folderOf(found.path)));
  return files.flatMap((found) => {
    if (!isSkill(found) && skillFolders.has(folderOf(found.path))) return [];
    const named = isSkill(found) ? folderOf(found.path) : found.path.slice(0, -3);
    const name = found.path === path || named === path ? nameOf(named) : relativePath(path, named).replaceAll("/", ":");
    return define(sources, "command", found, name, owner);
  });
}

/** The name in the subagent's front matter. */
export function subagentName({ document, pathName }: Definition): string {
  return (document && stringOf(valueOf(frontMatterOf(document)?.data, "name"))) ?? pathName;
}

/** Whether its name shows a definition to be a template that people copy and fill in. */
export function isTemplate({ pathName }: Pick<Definition, "pathName">): boolean {
  return /^_|^(skill-|agent-|command-)?template$/i.test(pathName);
}

/** Whether the user can type it after "/". */
export function isUserInvocable({ document, pathName }: Definition): boolean {
  const setting = document && valueOf(frontMatterOf(document)?.data, "user-invocable");
  return !/\s/.test(pathName) && (!setting || flagOf(setting) === true);
}

function markdownAt({ snapshot }: Sources, path: string): Found[] {
  const target = resolve(snapshot, path);
  const found = target.kind === "folder" ? findBelow(snapshot, path) : [{ path, target }];
  return found.filter((entry) => entry.path.endsWith(".md"));
}

function define(
  sources: Sources,
  kind: Definition["kind"],
  { path, target }: Found,
  pathName: string,
  owner: Owner,
): Definition[] {
  const isOutside = target.kind === "outside" && sources.snapshot.existsOutside(target.path);
  if (target.kind !== "file" && !isOutside) return [];
  return [
    { kind, file: target.path, path, pathName, ...owner, document: isOutside ? undefined : sources.open(target.path) },
  ];
}
