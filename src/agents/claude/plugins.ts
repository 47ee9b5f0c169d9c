// The subagents, skills and commands of the plugins that a repository holds.
import { itemsOf, stringOf, stringsOf, valueOf, type Data } from "../../documents/data.ts";
import type { Sources } from "../../documents/document-cache.ts";
import { parseJson } from "../../documents/json.ts";
import { resolve } from "../../snapshot/resolve.ts";
import { childOf, joinPath, leavesRoot } from "../../support/paths.ts";
import { commandsAt, skillAt, skillsAt, subagentsAt, type Definition } from "./definitions.ts";

/** `folder` holds a `.claude-plugin`: it is a plugin, a marketplace of plugins, or both. */
export function pluginDefinitionsIn(sources: Sources, folder: string): Definition[] {
  const marketplace = readManifest(sources, folder, "marketplace.json");
  const listed = itemsOf(valueOf(marketplace, "plugins")).flatMap((entry) => {
    const source = stringOf(valueOf(entry, "source"));
    if (source === undefined) return [];
    const base = source.startsWith(".")
      ? ""
      : (stringOf(valueOf(valueOf(marketplace, "metadata"), "pluginRoot")) ?? "");
    const root = joinPath(joinPath(folder, base), source);
    return leavesRoot(root) ? [] : componentsOf(sources, root, entry);
  });
  const isPlugin = resolve(sources.snapshot, childOf(folder, ".claude-plugin/plugin.json")).kind === "file";
  return isPlugin ? [...listed, ...componentsOf(sources, folder)] : listed;
}

/** Paths in a manifest replace `agents` and `commands`, and add to `skills`. */
function componentsOf(sources: Sources, root: string, marketplaceEntry?: Data): Definition[] {
  const manifests = [readManifest(sources, root, "plugin.json"), marketplaceEntry];
  const declared = (key: string): string[] =>
    manifests.flatMap((manifest) => stringsOf(valueOf(manifest, key))).map(({ value }) => joinPath(root, value));
  const declaredOrDefault = (key: string): string[] => (declared(key).length ? declared(key) : [childOf(root, key)]);
  const owner = { owner: root, inPlugin: true };
  return [
    ...declaredOrDefault("agents").flatMap((path) => subagentsAt(sources, path, owner)),
    ...declaredOrDefault("commands").flatMap((path) => commandsAt(sources, path, owner)),
    ...[childOf(root, "skills"), ...declared("skills")].flatMap((path) => {
      const single = skillAt(sources, path, owner);
      return single.length ? single : skillsAt(sources, path, owner);
    }),
  ];
}

function readManifest({ snapshot, open }: Sources, folder: string, name: string): Data | undefined {
  const { kind, path } = resolve(snapshot, childOf(folder, `.claude-plugin/${name}`));
  return kind === "file" ? open(path).parsed(parseJson).data : undefined;
}
