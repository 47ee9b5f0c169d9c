// Where the text of an instruction file goes.
import { isMainFile, MAIN_FILE_NAMES, MAIN_FILES, ownerOf } from "../agents/paths.ts";
import { resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { chainTo, childOf, folderOf, joinPath, nameOf } from "../support/paths.ts";
import { slug } from "../support/wording.ts";

/** Besides the agents' main files, files and skills of these names mean something to a client. */
const RESERVED = /^(skill|readme|index|synced)$/;
/** The settings of a program that makes a web page of each Markdown file in `docs`. */
const SITE_SETTINGS =
  /^(mkdocs\.ya?ml|docusaurus\.config\.\w+|\.vitepress|\.vuepress|_config\.yml|conf\.py|(docs|mint|docfx)\.json|CNAME)$/;

export function detailFolderOf(file: string): string {
  const owner = ownerOf(file);
  return childOf(owner, nameOf(owner) === "docs" ? "agents" : "docs/agents");
}

/**
 * The folders that can take the detail files of `file`, best first: beside it, below those of the root, and away from
 * the documentation. A folder from which a website is built is left out, since the files would be published.
 */
export function detailFoldersOf(snapshot: Snapshot, file: string): string[] {
  const owner = ownerOf(file);
  const isUsable = (folder: string): boolean =>
    chainTo(folder).every((path) => resolve(snapshot, path).kind !== "file" && !isWebsite(snapshot, path));
  const folders = [detailFolderOf(file), joinPath(detailFolderOf(""), owner), joinPath(".agents/notes", owner)];
  return [...new Set(folders)].filter(isUsable);
}

function isWebsite(snapshot: Snapshot, folder: string): boolean {
  if (nameOf(folder) !== "docs" || snapshot.entry(folder)?.kind !== "folder") return false;
  // A project that keeps detail files there already has made its choice.
  if (snapshot.entry(childOf(folder, "agents"))) return false;
  return [folder, folderOf(folder)].some((each) => snapshot.list(each).some((name) => SITE_SETTINGS.test(name)));
}

export function rulePath(file: string, name: string): string {
  return childOf(ownerOf(file), `.claude/rules/${name}.md`);
}

export function skillPath(file: string, name: string): string {
  return childOf(ownerOf(file), `.claude/skills/${name}/SKILL.md`);
}

/** The command that a skill of this name would hide. */
export function commandPath(file: string, name: string): string {
  return childOf(ownerOf(file), `.claude/commands/${name}.md`);
}

/** Whether a file is the main file of some client other than Claude Code, by its name or through a link. */
export function isShared(snapshot: Snapshot, file: string): boolean {
  return MAIN_FILE_NAMES.filter((name) => name !== "CLAUDE.md").some(
    (name) => nameOf(file) === name || resolve(snapshot, childOf(ownerOf(file), name)).path === file,
  );
}

/** The other main files of its folder, which are often kept as copies of it. */
export function siblingsOf(snapshot: Snapshot, file: string): string[] {
  const paths = [...MAIN_FILES].map((path) => childOf(ownerOf(file), path));
  return paths.includes(file) ? paths.filter((path) => path !== file && snapshot.entry(path)?.kind === "file") : [];
}

/** Gives out names for new files, none of them twice and none that is in use. */
export class Namer {
  readonly #given = new Set<string>();
  readonly #counts = new Map<string, number>();

  constructor(readonly snapshot: Snapshot) {}

  /** A free name for a rule or a detail file. It keeps the letters of a title that is not in Latin script. */
  fileName(title: string, pathOf: (name: string) => string): string {
    const words =
      unnumbered(title)
        .toLowerCase()
        .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
    const isLatin = !/[^\p{Script=Latin}\p{M}\d]/u.test(words.join(""));
    return this.#free(isLatin ? slug(words.join(" ")) : words.slice(0, 5).join("-"), (name) => [pathOf(name)]);
  }

  /** A free name for a skill that is taken out of `file`. */
  skillName(title: string, file: string): string {
    return this.#free(slug(unnumbered(title)), (name) => [folderOf(skillPath(file, name)), commandPath(file, name)]);
  }

  /** `pathsOf` gives the paths that a name needs for itself. */
  #free(wish: string, pathsOf: (name: string) => string[]): string {
    const short = [...wish].slice(0, 50).join("").replace(/-$/, "") || "notes";
    const base = RESERVED.test(short) || isMainFile(short.toUpperCase()) ? `${short}-notes` : short;
    const key = pathsOf(base).join();
    for (let number = (this.#counts.get(key) ?? 0) + 1; ; number++) {
      const name = number > 1 ? `${base}-${number}` : base;
      const paths = pathsOf(name);
      if (paths.some((path) => this.#given.has(path) || isTaken(this.snapshot, path))) continue;
      for (const path of paths) this.#given.add(path);
      this.#counts.set(key, number);
      return name;
    }
  }
}

/** Whether a path is in use. A broken link counts, and so does the name in another case, which is the same file on some systems. */
export function isTaken(snapshot: Snapshot, path: string): boolean {
  const folder = resolve(snapshot, folderOf(path));
  const name = nameOf(path).toLowerCase();
  return folder.kind === "folder" && snapshot.list(folder.path).some((other) => other.toLowerCase() === name);
}

function unnumbered(title: string): string {
  return title.replace(/^\d+(\.\d+)*[.)]?\s/, "");
}
