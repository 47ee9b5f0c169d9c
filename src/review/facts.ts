// What the repository shows, for a model that cannot look at it.
import type { Project } from "../context/project.ts";
import { chainTo, childOf, folderOf, isPersonal, nameOf } from "../support/paths.ts";
import { fieldsOf } from "../syntax/data.ts";
import { documentAt } from "../syntax/document-cache.ts";
import type { Document } from "../syntax/document.ts";
import { parseJsonc } from "../syntax/json.ts";
import { fitting, type Piece } from "./parts.ts";

const MANIFEST_CHARACTERS = 16_000;
const FOLDER_CHARACTERS = 12_000;
const MOST_MANIFESTS = 40;
const MOST_NAMES_IN_FOLDER = 80;
const MANIFEST =
  /^((package|composer|deno)\.json|pyproject\.toml|requirements\.txt|Cargo\.toml|go\.mod|Gemfile|pubspec\.yaml|pom\.xml|build\.gradle(\.kts)?|.+\.csproj|\.nvmrc|\.(node|python|ruby)-version|\.tool-versions|(GNUm|[Mm])akefile|\.?[Jj]ustfile)$/;
/** The keys of a manifest in JSON that say how the project is built. Others may hold names and addresses of people. */
const JSON_KEYS =
  /^(name|version|type|packageManager|engines|workspaces|scripts|tasks|require(-dev)?|(d|devD)ependencies)$/;
const TASK_FILE = /(make|just)file$/i;
const PATH = /[\w.@-]+(\/[\w.@-]+)*/g;

export interface Facts {
  manifests: { document: Document; text: string }[];
  /** The names in each folder. A folder's name ends with `/`. */
  folders: [folder: string, names: string][];
}

/** The manifests and folders that fit in a prompt. Those that the pieces name or load in come first, then the shallow ones. */
export function factsFor(project: Project, pieces: readonly Piece[]): Facts {
  const { snapshot } = project;
  const named = new Set(
    pieces.flatMap(({ text, of: { load } }) =>
      ["", ...(text.match(PATH) ?? [])]
        .filter((path) => path.length < 300)
        .flatMap((path) => [...chainTo(path), ...chainTo(childOf(load.folder, path))]),
    ),
  );
  const rank = (folder: string): number => (named.has(folder) ? 0 : 1000) + chainTo(folder).length;
  const { folders, manifests } = project.derived(layoutOf);
  const namesIn = (folder: string): string => {
    const names = snapshot.list(folder).filter((name) => !isPersonal(name));
    if (names.length > MOST_NAMES_IN_FOLDER) return `(${names.length} entries, not listed)`;
    return names.map((name) => (folders.has(childOf(folder, name)) ? `${name}/` : name)).join(" ");
  };
  const listings = [...folders]
    .map((folder) => ({ folder, rank: rank(folder) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, 500)
    .map(({ folder }): [string, string] => [`${folder || "."}/`, namesIn(folder)]);
  const summaries = manifests
    .toSorted((a, b) => rank(folderOf(a)) - rank(folderOf(b)))
    .slice(0, MOST_MANIFESTS)
    .flatMap((path) => documentAt(project, path) ?? [])
    .filter(({ path }) => !isPersonal(path))
    .map((document) => ({ document, text: summaryOf(document) }));
  return {
    manifests: fitting(summaries, ({ text }) => text.length, MANIFEST_CHARACTERS),
    folders: fitting(listings, (listing) => listing.join("").length, FOLDER_CHARACTERS).sort(),
  };
}

function layoutOf({ snapshot, settings }: Project): { folders: Set<string>; manifests: string[] } {
  const files = snapshot.files();
  const folders = [...new Set([...new Set(files.map(folderOf))].flatMap(chainTo))];
  return {
    folders: new Set(folders.filter((folder) => !folder || !settings.ignores(folder))),
    manifests: files.filter((path) => MANIFEST.test(nameOf(path)) && !settings.ignores(path)),
  };
}

/** A manifest without its comments and indentation. Of a Makefile or a justfile only the targets' lines remain. */
function summaryOf(document: Document): string {
  const { path, text } = document;
  if (TASK_FILE.test(path)) return (text.match(/^(?:-?include .*|@?[\w%$][^:=\r\n]*:(?!=).*)/gm) ?? []).join("\n");
  if (!path.endsWith(".json")) return text.replace(/^.*\/\/ indirect|^[ \t]*(#.*|\/\/.*)?/gm, "");
  return fieldsOf(document.parsed(parseJsonc).data)
    .filter(({ key }) => JSON_KEYS.test(key))
    .map(({ key, value }) => `"${key}": ${document.slice(value.span).replace(/\s+/g, " ")}`)
    .join("\n");
}
