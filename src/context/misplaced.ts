// Files that look like an agent's, under a name or in a folder where it does not look.
import type { Agent } from "../agents/common/agent.ts";
import type { Candidate } from "../agents/common/discovery.ts";
import { headerOf } from "../agents/common/header.ts";
import { isInstructions } from "../agents/common/loads.ts";
import { resolve } from "../repo/resolve.ts";
import { lazy } from "../support/collections.ts";
import { chainTo, childOf, folderOf, nameOf } from "../support/paths.ts";
import { documentAt } from "../syntax/document-cache.ts";
import type { Project } from "./project.ts";

/** `pattern` is for a candidate's `local` path, and `instead` is a replacement for it. */
export interface Misplacement {
  pattern: RegExp;
  instead: string;
  reason: string;
  /** Below the root, a file of this name is an ordinary document. */
  isRootOnly?: boolean;
  /** Without front matter, a file in this place is an ordinary document. */
  needsFrontMatter?: boolean;
  /** What to do, for a file that must be rewritten and cannot just be moved. */
  help?: string;
  /** A file at `instead` only makes this one needless if its text matches. */
  twinHolds?: RegExp;
}

export interface MisplacedFile {
  candidate: Candidate;
  reason: string;
  /** The path at which the agent would read it. */
  instead: string;
  help?: string | undefined;
}

const HIDDEN_PATH = /\.\w+\/[^\s`'"()<>[\]]*\w/g;
const NOTES = /^(readme|licen[cs]e|changelog|contributing|_)|^(index|agents|claude|gemini)\.md$|template|example/i;

/** `skills` is a pattern for the folders that hold them. */
export function misplacedSkills(skills: string): Misplacement[] {
  return [
    {
      pattern: new RegExp(`^(${skills}/.+)/(?!SKILL\\.md)[Ss][Kk][Ii][Ll][Ll][Ss]?\\.(?:md|MD)$`),
      instead: "$1/SKILL.md",
      reason: "a skill's file must be called exactly SKILL.md",
    },
    {
      pattern: new RegExp(`^(${skills}/(?!SKILL\\.md)[^/]+)\\.md$`),
      instead: "$1/SKILL.md",
      reason: "a skill must be a folder with a SKILL.md",
      needsFrontMatter: true,
    },
  ];
}

/** The agent's candidates that `table` shows to be misplaced. The first pattern that matches decides. */
export function misplacedFiles(project: Project, agent: Agent, table: readonly Misplacement[]): MisplacedFile[] {
  const { snapshot, graph, open } = project;
  const { candidates } = graph.workspaces.of(agent).discovery;
  // The agent can open a file by itself if its instructions name it.
  const named = lazy(
    () => new Set(graph.instructionsOf(agent).flatMap(({ document }) => document.text.match(HIDDEN_PATH) ?? [])),
  );
  return candidates.flatMap((candidate) => {
    const { path, local, folder } = candidate;
    const known = table.find(({ pattern, isRootOnly }) => pattern.test(local) && !(isRootOnly && folder));
    if (!known) return [];
    const instead = childOf(folder, local.replace(known.pattern, known.instead));
    const target = resolve(snapshot, path);
    const isNote = local.split("/").length > 2 && NOTES.test(nameOf(path));
    // If the rightly named file lies beside it, this one is likely what that was generated from.
    const hasTwin =
      local.includes("/") &&
      folderOf(instead) === folderOf(path) &&
      snapshot.entry(instead) &&
      (known.twinHolds?.test(documentAt(project, instead)?.text ?? "") ?? true);
    if (target.kind !== "file" || isNote || hasTwin) return [];
    if (known.needsFrontMatter && !headerOf(open(target.path)).bodyStart) return [];
    if (isSkillMaterial(project, candidate) || isInUse(project, agent, candidate, target.path) || named().has(local))
      return [];
    return [{ candidate, reason: known.reason, instead, help: known.help }];
  });
}

/** Whether the agent reads it after all, or it is the source that some agent's link leads to. */
function isInUse({ graph }: Project, agent: Agent, { local }: Candidate, file: string): boolean {
  return graph.loadsAt(file).some((load) => {
    if (!isInstructions(load)) return load.kind === "skill" && load.agent === agent;
    // A plain name such as gemini.md may be a document that another agent imports.
    return load.agent === agent || load.path !== file || !local.includes("/");
  });
}

function isSkillMaterial({ snapshot }: Project, { path, folder }: Candidate): boolean {
  const skills = chainTo(folderOf(path)).flatMap((above) =>
    above.length > folder.length ? childOf(above, "SKILL.md") : [],
  );
  return skills.some((skill) => skill !== path && snapshot.entry(skill));
}
