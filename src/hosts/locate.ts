// Turns what the user typed into a project and paths inside it.
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Document } from "../syntax/document.ts";
import { projectPath } from "../repo/resolve.ts";
import { findRoot } from "../repo/root.ts";
import { UsageError } from "../support/errors.ts";
import { leavesRoot } from "../support/paths.ts";

export interface ProjectFlags {
  root?: string;
  config?: string | Document;
  /** Names of modules, or from the library the rules themselves. */
  plugin?: readonly unknown[];
}

export function rootOf({ root }: ProjectFlags): string {
  return root === undefined ? (findRoot(process.cwd()) ?? process.cwd()) : existingFolder("--root", root);
}

/** The real path of the folder that a flag names. Throws `UsageError` if there is none. */
export function existingFolder(flag: string, typed: string): string {
  if (fs.existsSync(typed) && fs.statSync(typed).isDirectory()) return fs.realpathSync(typed);
  throw new UsageError(`${flag}: there is no folder ${typed}`);
}

/** A typed path, which need not exist, as a project path. With --root from elsewhere, it may be relative to the root. */
export function pathInProject(root: string, typed: string): string {
  const fromHere = projectPath(root, resolve(typed));
  const path = [fromHere, projectPath(root, throughLinks(resolve(typed)))].find((candidate) => !leavesRoot(candidate));
  if (path !== undefined) return path;
  const fromRoot = projectPath(root, typed);
  if (leavesRoot(projectPath(root, process.cwd())) && !leavesRoot(fromRoot) && !fs.existsSync(typed)) return fromRoot;
  throw new UsageError(`${typed} is outside the project at ${root}; name another project with --root`);
}

/** The path with its links resolved, as far as it exists. On macOS, even /tmp is a link. */
export function throughLinks(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  return dirname(path) === path ? path : join(throughLinks(dirname(path)), basename(path));
}
