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
  if (root === undefined) return findRoot(process.cwd()) ?? process.cwd();
  if (!fs.existsSync(root) || !fs.statSync(root).isDirectory())
    throw new UsageError(`--root: there is no folder ${root}`);
  return fs.realpathSync(root);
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

/** The root is a real path, but the way to it may not be: on macOS, /tmp is a link. */
function throughLinks(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  return dirname(path) === path ? path : join(throughLinks(dirname(path)), basename(path));
}
