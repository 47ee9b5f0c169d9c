// What a path alone tells about a file, for any agent in the registry.
import { folderOf, nameOf } from "../support/paths.ts";
import { escapeRegExp } from "../support/wording.ts";
import { AGENTS } from "./registry.ts";

const FOLDERS = AGENTS.flatMap(({ folders }) => folders);
export const MAIN_FILES = new Set(AGENTS.flatMap(({ mainFiles }) => mainFiles));
const MAIN_STEMS = new Set([...MAIN_FILES].map(firstWordOf));

/** The main files that lie directly in the folder that they are for: CLAUDE.md, AGENTS.md and the like. */
export const MAIN_FILE_NAMES = [...MAIN_FILES].filter((path) => /^\w[^/]*$/.test(path));

/** The hidden folders that hold agents' files: `.claude`, `.github` and the like. */
const HIDDEN_FOLDERS = new Set(FOLDERS.map((folder) => folder.replace(/\/.*/, "")));

/** The source of a pattern that matches the name of any of those folders. */
export const HIDDEN_FOLDER = [...HIDDEN_FOLDERS].join("|").replaceAll(".", "\\.");

const IN_FOLDER = new RegExp(`(?:^|/)(?:${FOLDERS.map(escapeRegExp).join("|")})(?:/|$)`);

/** Whether a path is, or lies in, a folder that only holds an agent's configuration, such as `.cursor`. */
export function isInAgentFolder(path: string): boolean {
  return IN_FOLDER.test(path);
}

/** Whether `file` is part of one skill and `path` of another. Skills are mostly written apart, and share names by chance. */
export function isOfAnotherSkill(file: string, path: string): boolean {
  const [own, other] = [file, path].map((each) => /(?:^|\/)skills\/([^/]+)\//.exec(each)?.[1]);
  return own !== undefined && other !== undefined && own !== other;
}

/** Whether a file is named like some agent's main file. Variants such as CLAUDE.local.md count. */
export function isMainFile(path: string): boolean {
  return MAIN_STEMS.has(firstWordOf(path));
}

/** The folder that a file's instructions are for: `api` for `api/.claude/rules/a.md`. The root if its path does not tell. */
export function ownerOf(file: string): string {
  const folders = folderOf(file).split("/");
  const hidden = folders.findIndex((name) => HIDDEN_FOLDERS.has(name));
  if (hidden >= 0) return folders.slice(0, hidden).join("/");
  return isMainFile(file) ? folderOf(file) : "";
}

/** A rule's name without its extensions, which its copies for other agents share: `api` for `api.instructions.md`. */
export function stemOf(file: string): string {
  return nameOf(file).replace(/(\.instructions)?\.mdc?$/i, "");
}

function firstWordOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, "");
}
