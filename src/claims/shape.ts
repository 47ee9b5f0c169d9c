// The things that make up a project's shape, and the lists of them in its instructions.
import picomatch from "picomatch";
import { markdownOf } from "../syntax/body.ts";
import type { Document } from "../syntax/document.ts";
import type { Span } from "../syntax/span.ts";
import { groupBy } from "../support/collections.ts";
import { chainTo, childOf, folderOf, nameOf } from "../support/paths.ts";
import { isFixtureFolder } from "../context/fixtures.ts";
import type { Locator } from "./locator.ts";
import { kindOfManifest } from "./manifests.ts";

/** Things of one kind in one place: the top-level folders, or the scripts of one package.json. */
export interface Family {
  kind: "folder" | "file" | "task";
  /** The folder or the manifest that holds them. */
  home: string;
  names: Set<string>;
}

const PACKAGE_MANIFEST =
  /\/(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|composer\.json)$/;
/** Run by the package manager, not by people. */
const LIFECYCLE_SCRIPT = /^(pre|post)(?!view|tt|commit)|^install$|^_/;

/** A glob that ends with "/" selects folders, any other files. Workspaces and tasks always count. */
export function familiesOf(
  locator: Locator,
  globs: readonly string[],
  { tasksOnly = false } = {},
): Map<string, Family> {
  const files = tasksOnly ? [] : locator.sources.snapshot.files();
  const matcher = (wanted: string[]): ((path: string) => boolean) => (wanted.length ? picomatch(wanted) : () => false);
  const isShapeFolder = matcher(
    globs.filter((glob) => glob.endsWith("/") && glob.length > 1).map((glob) => glob.slice(0, -1)),
  );
  const isShapeFile = matcher(globs.filter((glob) => !glob.endsWith("/")));

  const allFolders = new Set([...new Set(files.map(folderOf))].flatMap(chainTo));
  const workspaces = files
    .filter((file) => PACKAGE_MANIFEST.test(file))
    .map(folderOf)
    .filter((folder) => !isFixtureFolder(folder));
  const ofPaths = (kind: Family["kind"], paths: string[]): Family[] =>
    [...groupBy(paths, folderOf)].map(([home, members]) => ({ kind, home, names: new Set(members.map(nameOf)) }));
  const ofTasks = locator.sources.snapshot
    .list("")
    .filter(kindOfManifest)
    .map((home): Family => {
      const names = [...locator.manifest(home).tasks.keys()].filter((name) => !LIFECYCLE_SCRIPT.test(name));
      return { kind: "task", home, names: new Set(names) };
    });
  const families = [
    ...ofPaths("folder", [...[...allFolders].filter((folder) => folder && isShapeFolder(folder)), ...workspaces]),
    ...ofPaths(
      "file",
      files.filter((file) => isShapeFile(file)),
    ),
    ...ofTasks,
  ];
  return new Map(families.map((family) => [`${family.kind} ${family.home}`, family]));
}

/** The entries that one section of a file has for a family, by name: list items, table rows or lines of a fence. */
export function listsOf(document: Document, family: Family): Map<string, Span>[] {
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

function entryName(line: string, { kind, home, names }: Family): string | undefined {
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
