// Tells, without building a model, that a commit of code can introduce nothing. In doubt it says that it can.
import { isAbsolute } from "node:path";
import { findBelow, projectPath, resolve } from "../repo/resolve.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { chainTo, childOf, folderOf, joinPath, nameOf } from "../support/paths.ts";

/** The files that rules read because of their names. A rule that reads another kind must add it here. */
const READ_BY_NAME =
  /(?:^|\/)(?:\.(?:claude|codex|gemini|cursor|agent|mcp\.json|gitignore)|agents-lint\.|docs\/agents\/|\.github\/(?:.*instruction|skills|agents)|(?:claude|agents?|gemini|codex|copilot)[^/]*\.(?:md|markdown|mdx|txt)$|(?:package\.json|(?:gnu)?makefile|\.?justfile)$)/i;
/** Where a plugin keeps what can name a script. */
const PLUGIN_PART = /hook.*\.json$|(?:^|\/)(?:SKILL|commands\/.*)\.md$/i;
/** Of those, the ones that can name another file that is read. A skill's material cannot. */
const NAMES_OTHERS = /(?<!\/skills\/.*)\.mdc?$|SKILL\.md$|(?<!package)\.json$|\.toml$|(?:file|rules)$/i;
const CONFIGURATION = /\.(json|toml)$/;
/** After each of these a path starts: an import, or a file that a Makefile or justfile includes. */
const PATH_START = /@|^import\??[ \t]+["']/gm;
const INCLUDED = /^[-s]?include[ \t]+((?:.*\\\r?\n)*.*)/gm;
const LONGEST_PATH = 300;

/** `edits` are all that the change does. */
export function mayConcernAgents(snapshot: Snapshot, edits: readonly string[]): boolean {
  if (edits.some(isReadByName)) return true;
  const named = snapshot.files().filter(isReadByName);
  const hasPlugins = named.some((file) => file.includes(".claude-plugin/"));
  if (hasPlugins && edits.some((file) => /\.(md|json)$/.test(file))) return true;

  // For each path, whether its text can lead to more.
  const reached = new Map(named.map((file) => [file, NAMES_OTHERS.test(file)]));
  if (hasPlugins) for (const file of snapshot.files()) if (PLUGIN_PART.test(file)) reached.set(file, true);
  const edited = new Set(edits);
  for (const [path, namesOthers] of reached) {
    const target = resolve(snapshot, path);
    if (edited.has(target.path)) return true;
    if (target.kind === "folder")
      for (const below of findBelow(snapshot, path))
        if (!reached.has(below.path)) reached.set(below.path, NAMES_OTHERS.test(below.path));
    const contents = target.kind === "file" && namesOthers ? snapshot.read(target.path) : undefined;
    if (!contents || !("bytes" in contents)) continue;
    const text = contents.bytes.toString();
    if (configures(path, text, edits)) return true;
    for (const file of filesNamedIn(snapshot, text, new Set([folderOf(path), folderOf(target.path)]))) {
      // Setting it anew puts it last, where this loop has yet to come.
      if (!reached.get(file)) reached.delete(file);
      reached.set(file, true);
    }
  }
  return false;
}

/** Whether it may run one of `edits` as a hook, or make it an instruction file. */
function configures(path: string, text: string, edits: readonly string[]): boolean {
  if (path.includes(".gemini/") && text.includes("fileName")) return true;
  return (CONFIGURATION.test(path) || /^hooks:/m.test(text)) && edits.some((file) => text.includes(nameOf(file)));
}

function filesNamedIn(snapshot: Snapshot, text: string, folders: ReadonlySet<string>): string[] {
  const imports = Array.from(text.matchAll(PATH_START), ({ 0: mark, index }) => {
    const rest = text.slice(index + mark.length, index + LONGEST_PATH);
    return (mark === "@" ? rest.replace(/(#|(?<!\\)\s)[^]*/, "") : rest.replace(/["'][^]*/, "")).replaceAll("\\ ", " ");
  });
  const includes = Array.from(text.matchAll(INCLUDED), ([, files = ""]) => files.split(/\s+/)).flat();
  const filesFrom = (folder: string, written: string): string[] =>
    filesAt(snapshot, "", projectPath(snapshot.root, isAbsolute(written) ? written : joinPath(folder, written)));
  return [...folders].flatMap((folder) => [
    ...imports.flatMap((written) => filesFrom(folder, written)),
    // Make looks from the folder that it runs in, which is one of those above.
    ...includes.flatMap((written) => chainTo(folder).flatMap((above) => filesFrom(above, written))),
  ]);
}

/** The files whose path from `folder` the text starts with, whatever follows it. */
function filesAt(snapshot: Snapshot, folder: string, text: string): string[] {
  return snapshot.list(resolve(snapshot, folder).path).flatMap((name) => {
    if (!text.startsWith(name)) return [];
    const path = childOf(folder, name);
    if (resolve(snapshot, path).kind !== "folder") return [path];
    return text[name.length] === "/" ? filesAt(snapshot, path, text.slice(name.length + 1)) : [];
  });
}

export function isReadByName(file: string): boolean {
  return READ_BY_NAME.test(file);
}
