// The things that make up a project's shape, and the lists of them in its instructions.
import picomatch from "picomatch";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { groupBy } from "../support/collections.ts";
import { chainTo, childOf, folderOf, nameOf } from "../support/paths.ts";
import { isFixtureFolder } from "../context/fixtures.ts";
import type { Project } from "../context/project.ts";
import { filesOf, manifestAt } from "./commands/manifests.ts";

/** Things of one kind in one place: the top-level folders, or the scripts of one package.json. */
export interface Family {
  kind: "folder" | "file" | "task";
  /** The folder or the manifest that holds them. */
  home: string;
  names: Set<string>;
  /** What each task does. */
  bodies?: ReadonlyMap<string, string> | undefined;
}

type Members = Omit<Family, "names"> & { names: Pick<Set<string>, "has"> };

const PACKAGE_MANIFEST =
  /\/(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|composer\.json)$/;
/** Run by the package manager, not by people. */
const LIFECYCLE_SCRIPT = /^(pre|post)(?!view|tt|commit)|^install$|^_/;

/**
 * The families of a project, by a key that is the same in every state. A glob that ends with "/" selects folders, and any
 * other selects files. Workspaces and tasks always count. `isWanted` can leave out the folder that a glob starts in.
 */
export function familiesOf(
  project: Project,
  globs: readonly string[],
  isWanted: (folder: string) => boolean = () => true,
): Map<string, Family> {
  const { snapshot } = project;
  const selected = (kind: "folder" | "file"): string[] =>
    globs.flatMap((written) => {
      const pattern = written.replace(/(?<=.)\/$/, "");
      const { base, glob, isGlob } = picomatch.scan(pattern);
      const home = isGlob ? base : folderOf(pattern);
      if ((pattern === written) !== (kind === "file") || !isWanted(home)) return [];
      const paths = /\/|\*\*/.test(glob)
        ? [...new Set(snapshot.files().flatMap(chainTo))]
        : snapshot.list(home).map((name) => childOf(home, name));
      const matches = picomatch(pattern);
      return paths.filter(
        (path) => path && matches(path) && (snapshot.entry(path)?.kind === "folder") === (kind === "folder"),
      );
    });
  const workspaces = snapshot
    .find(PACKAGE_MANIFEST)
    .map(folderOf)
    .filter((folder) => !isFixtureFolder(folder));
  const ofPaths = (kind: Family["kind"], paths: string[]): Family[] =>
    [...groupBy(paths, folderOf)].map(([home, members]) => ({ kind, home, names: new Set(members.map(nameOf)) }));
  const ofTasks = (["package", "make", "just"] as const).flatMap((kind) =>
    snapshot.find(new RegExp(`^(?=[^/]*$)${filesOf(kind).source}`, filesOf(kind).flags)).map((home): Family => {
      const bodies = manifestAt(project, kind, home)?.tasks;
      const names = [...(bodies?.keys() ?? [])].filter((name) => !LIFECYCLE_SCRIPT.test(name));
      return { kind: "task", home, names: new Set(names), bodies };
    }),
  );
  const families = [
    ...ofPaths("folder", [...selected("folder"), ...workspaces]),
    ...ofPaths("file", selected("file")),
    ...ofTasks,
  ];
  return new Map(families.map((family) => [`${family.kind} ${family.home}`, family]));
}

/** Whether one section of the document lists two or more of the things in a folder. */
export function listsFolder({ snapshot }: Project, document: Document, home: string): boolean {
  if (snapshot.entry(home)?.kind !== "folder") return false;
  const names = { has: (name: string) => name !== "" && snapshot.entry(childOf(home, name)) !== undefined };
  return listsOf(document, { kind: "file", home, names }).some(({ size }) => size > 1);
}

/** The entries that one section of a file has for a family, by name: list items, table rows or lines of a fence. */
export function listsOf(document: Document, family: Members): Map<string, Span>[] {
  const lists = [new Map<string, Span>()];
  for (const block of markdownOf(document).blocks) {
    if (block.kind === "heading") lists.push(new Map());
    const source = document.slice(block.span);
    if (block.kind !== "code" && !block.container && !source.includes("|")) continue;
    for (const { 0: line, index } of source.matchAll(/^.+$/gm)) {
      const name = entryName(line, family);
      const [list, start] = [lists.at(-1), block.span.start + index];
      if (name && list && !list.has(name))
        list.set(name, document.span(start + line.indexOf(name), start + line.indexOf(name) + name.length));
    }
  }
  return lists;
}

function entryName(line: string, { kind, home, names }: Members): string | undefined {
  const head = line.slice(0, 200);
  if (kind === "task") {
    const name = /\b(?:npm|pnpm|yarn|bun|make|just)(?: run)? ([\w:.-]*\w)|^\W*`([\w:.-]+)`/.exec(head);
    return [name?.[1], name?.[2]].find((word) => word && names.has(word));
  }
  // An entry starts with its path, or with its name alone in a tree.
  const path = /^[^\p{L}\d.@]*(?:\d+\.\s\W*)?(?:\.\/)?(@?[\p{L}\d_./-]*[\p{L}\d])/u.exec(head)?.[1] ?? "";
  const name = path.startsWith(childOf(home, ""))
    ? path.slice(childOf(home, "").length)
    : path.replace(/^@[^/]+\//, "");
  const [first = ""] = name.split("/");
  return names.has(first) ? first : undefined;
}
