// The plugins that a repository holds, and their subagents, skills and commands.
import { itemsOf, stringOf, stringsOf, valueOf, type Data } from "../../../syntax/data.ts";
import { documentAt, type Sources } from "../../../syntax/document-cache.ts";
import type { Document } from "../../../syntax/document.ts";
import { meantData } from "../../../syntax/json-faults.ts";
import { childOf, folderOf, joinPath, leavesRoot } from "../../../support/paths.ts";
import { commandsAt, skillAt, skillsAt, subagentsAt, type Definition } from "../definitions/definitions.ts";

export interface Plugin {
  root: string;
  /** Its plugin.json, if it has one, and then its entry in a marketplace. */
  manifests: { document: Document; data: Data | undefined }[];
}

export function manifestIn(sources: Sources, folder: string, name: "plugin" | "marketplace"): Document | undefined {
  return documentAt(sources, childOf(folder, `.claude-plugin/${name}.json`));
}

/** The folder of a marketplace's entry, if that is a path. */
export function sourceFolder(folder: string, marketplace: Data | undefined, entry: Data): string | undefined {
  const source = stringOf(valueOf(entry, "source"));
  const base = source?.startsWith(".") ? "" : stringOf(valueOf(valueOf(marketplace, "metadata"), "pluginRoot"));
  return source === undefined ? undefined : joinPath(joinPath(folder, base ?? ""), source);
}

/** `folder` holds a `.claude-plugin`: it is a plugin, a marketplace of plugins, or both. */
export function pluginsIn(sources: Sources, folder: string): Plugin[] {
  const own = (root: string): Plugin["manifests"] => {
    const document = manifestIn(sources, root, "plugin");
    return document ? [{ document, data: meantData(document) }] : [];
  };
  const document = manifestIn(sources, folder, "marketplace");
  const marketplace = document && meantData(document);
  const listed = itemsOf(valueOf(marketplace, "plugins")).flatMap((data): Plugin[] => {
    const root = sourceFolder(folder, marketplace, data);
    return !document || root === undefined || leavesRoot(root)
      ? []
      : [{ root, manifests: [...own(root), { document, data }] }];
  });
  return own(folder).length ? [...listed, { root: folder, manifests: own(folder) }] : listed;
}

/** The paths that its manifests give under `key`. */
export function declaredPaths({ root, manifests }: Plugin, key: string): string[] {
  return manifests.flatMap(({ data }) => stringsOf(valueOf(data, key))).map(({ value }) => joinPath(root, value));
}

/** Paths in a manifest replace `agents` and `commands`, and add to `skills`. */
export function pluginDefinitionsIn(sources: Sources, folder: string): Definition[] {
  return pluginsIn(sources, folder).flatMap((plugin) => {
    const declaredOrDefault = (key: string): string[] =>
      declaredPaths(plugin, key).length ? declaredPaths(plugin, key) : [childOf(plugin.root, key)];
    const owner = { owner: plugin.root, inPlugin: true };
    return [
      // Copilot reads the same manifest, and its subagents are called NAME.agent.md.
      ...declaredOrDefault("agents")
        .flatMap((path) => subagentsAt(sources, path, owner))
        .filter(({ path }) => !path.endsWith(".agent.md")),
      ...declaredOrDefault("commands").flatMap((path) => commandsAt(sources, path, owner)),
      ...[childOf(plugin.root, "skills"), ...declaredPaths(plugin, "skills")].flatMap((path) => {
        const single = skillAt(sources, path, owner);
        return single.length ? single : skillsAt(sources, path, owner);
      }),
    ];
  });
}

/** SKILL.md, NAME/SKILL.md, skills/NAME/SKILL.md and skills/GROUP/NAME/SKILL.md. */
const PUBLISHED_SKILL = /^(skills\/([^/]+\/){1,2}|[^/.][^/]*\/)?SKILL\.md$/;

/** The skills of a repository that holds nothing else for agents. Like a plugin's, they are installed in other projects. */
export function publishedSkills(sources: Sources): Definition[] {
  const owner = { owner: "", inPlugin: true };
  return sources.snapshot.find(PUBLISHED_SKILL).flatMap((path) => skillAt(sources, folderOf(path), owner));
}
