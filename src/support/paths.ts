// Project paths are relative to the root and use "/". The root itself is "".
import { posix } from "node:path";

export const CONFIG_NAME = "agents-lint.config.json";

/** True unless the path has `.` or `..` for a name, a slash at either end, or two in a row. */
export function isNormalised(path: string): boolean {
  return !path || !(/^\.{0,2}(?:\/|$)/.test(path) || /\/\.{0,2}(?:\/|$)/.test(path));
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The extension in lower case, with its dot. It is "" for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function withoutExtension(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 && /^\w+$/.test(path.slice(dot + 1)) ? path.slice(0, dot) : path;
}

export function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** Joins two paths. It resolves `..` by name alone, without looking at links, so the result may leave the root. */
export function joinPath(folder: string, relative: string): string {
  const plain = childOf(folder, relative.endsWith("/") ? relative.slice(0, -1) : relative);
  if (relative && plain && isNormalised(plain)) return plain;
  const joined = posix.join(folder || ".", relative).replace(/\/$/, "");
  return joined === "." ? "" : joined;
}

export function relativePath(folder: string, path: string): string {
  const prefix = childOf(folder, "");
  if (path.startsWith(prefix) && isNormalised(path)) return path.slice(prefix.length);
  return posix.relative(`/${folder}`, `/${path}`);
}

export function leavesRoot(path: string): boolean {
  return path === ".." || path.startsWith("../");
}

/** Whether the path names a file outside the project: `~/…` in the home folder, or an absolute path. */
export function isMachinePath(path: string): boolean {
  return /^(~|[A-Za-z]:)?\//.test(path);
}

/** Whether `path` is `folder` or lies inside it. */
export function isWithin(folder: string, path: string): boolean {
  return folder ? path === folder || path.startsWith(`${folder}/`) : !leavesRoot(path);
}

/** The folders from the root down to `folder`, both included. */
export function chainTo(folder: string): string[] {
  const chain: string[] = [];
  for (let above = folder; above; above = folderOf(above)) chain.push(above);
  return ["", ...chain.reverse()];
}

export function isMarkdown(path: string): boolean {
  return /[^/]\.md$/i.test(path);
}

/** Whether the file is meant for one person and not for git, as CLAUDE.local.md is. */
export function isPersonal(file: string): boolean {
  return nameOf(file).includes(".local.");
}
