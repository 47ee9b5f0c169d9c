// The files that configure the client: settings, plugins, MCP servers and output styles, and the hooks in all of them.
import { itemsOf, valueOf, type Data } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { meantData } from "../../syntax/json-faults.ts";
import { findBelow, resolve } from "../../repo/resolve.ts";
import { lazy, uniqueBy } from "../../support/collections.ts";
import { childOf, isMachinePath, isMarkdown, joinPath } from "../../support/paths.ts";
import { frontMatterOf } from "../../syntax/front-matter.ts";
import { commandLineOf, scriptsOf, type Bases, type ScriptUse } from "../common/hook-commands.ts";
import { hooksIn, type Hook } from "./hooks/entries.ts";
import type { ShellLine } from "../../syntax/shell.ts";
import type { ClaudeModel } from "./model.ts";
import { declaredPaths, manifestIn, pluginsIn, type Plugin } from "./plugins/plugins.ts";

/** A file of configuration, and the folder that its paths start from. */
export interface Placed {
  document: Document;
  /** The folder that holds its `.claude`, or the root of its plugin. Undefined for a file of the user's own. */
  folder: string | undefined;
  inPlugin: boolean;
}

/** The value of one `hooks` key. */
export interface HookSet extends Placed {
  host: "settings" | "hooks-file" | "manifest" | "subagent" | "skill" | "command";
  /** The object that has the key, where an event that stands beside it by mistake would be. */
  owner: Data | undefined;
  hooks: Data | undefined;
}

export interface PlacedHook extends Hook {
  set: HookSet;
  line: ShellLine | undefined;
  scripts: ScriptUse[];
}

/** In a plugin that also has one of these manifests, hooks/hooks.json may be written for that other agent. */
const OTHER_MANIFESTS = ["gemini-extension.json", ".cursor-plugin", ".codex-plugin"];

const BASES: Bases = new Map([
  ["${CLAUDE_PROJECT_DIR}", "project"],
  ["${CLAUDE_PLUGIN_ROOT}", "plugin"],
]);

export class ClaudeSetup {
  readonly settings: readonly Placed[];
  readonly plugins: readonly Plugin[];
  readonly marketplaces: readonly { document: Document; folder: string }[];
  readonly hookFiles: readonly Placed[];
  readonly mcpFiles: readonly Placed[];
  readonly styles: readonly Placed[];
  readonly documents: readonly Document[];

  constructor(
    readonly sources: Sources,
    readonly claude: ClaudeModel,
  ) {
    const folders = claude.folders.map(({ folder }) => folder);
    const pluginFolders = new Set(
      claude.candidates
        .filter(({ path, local }) => local.startsWith(".claude-plugin/") && !isMachinePath(path))
        .map(({ folder }) => folder),
    );
    this.plugins = [...pluginFolders].flatMap((folder) => pluginsIn(sources, folder));
    this.marketplaces = [...pluginFolders].flatMap((folder) => {
      const document = manifestIn(sources, folder, "marketplace");
      return document ? [{ document, folder }] : [];
    });

    const at = (paths: string[], folder: string, inPlugin: boolean): Placed[] =>
      paths.flatMap((path) => documentAt(sources, path) ?? []).map((document) => ({ document, folder, inPlugin }));
    const inProjects = (pathsOf: (folder: string) => string[]): Placed[] =>
      folders.flatMap((folder) => at(pathsOf(folder), folder, false));
    const inPlugins = (pathsOf: (plugin: Plugin) => string[]): Placed[] =>
      this.plugins.flatMap((plugin) => at(pathsOf(plugin), plugin.root, true));
    const once = (...lists: Placed[][]): Placed[] => uniqueBy(lists.flat(), ({ document }) => document);
    const jsonPaths = (plugin: Plugin, key: string): string[] =>
      declaredPaths(plugin, key).filter((path) => path.endsWith(".json"));
    const markdownBelow = (folder: string): string[] =>
      findBelow(sources.snapshot, folder)
        .map(({ path }) => path)
        .filter(isMarkdown);

    this.settings = once(
      inProjects((folder) => ["settings", "settings.local"].map((name) => childOf(folder, `.claude/${name}.json`))),
      claude.settings.map((document) => ({ document, folder: undefined, inPlugin: false })),
    );
    this.hookFiles = once(
      inPlugins((plugin) => jsonPaths(plugin, "hooks")),
      inPlugins(({ root }) => [childOf(root, "hooks/hooks.json")]).filter((file) => !this.#isAnotherAgents(file)),
    );
    this.mcpFiles = once(
      inPlugins((plugin) => [childOf(plugin.root, ".mcp.json"), ...jsonPaths(plugin, "mcpServers")]),
      inProjects((folder) => [childOf(folder, ".mcp.json")]),
    );
    this.styles = once(
      inProjects((folder) => markdownBelow(childOf(folder, ".claude/output-styles"))),
      inPlugins(({ root }) => markdownBelow(childOf(root, "output-styles"))),
    );
    const files = [this.settings, this.hookFiles, this.mcpFiles, this.styles, this.marketplaces].flat();
    this.documents = [
      ...new Set([...files, ...this.plugins.flatMap(({ manifests }) => manifests)].map(({ document }) => document)),
    ];
  }

  readonly hookSets = lazy((): HookSet[] => {
    const under = (owner: Data | undefined): Pick<HookSet, "owner" | "hooks"> => ({
      owner,
      hooks: valueOf(owner, "hooks"),
    });
    const inline = this.plugins.flatMap(({ root, manifests }) =>
      manifests.flatMap(({ document, data }) => {
        const declared = valueOf(data, "hooks");
        const objects = [declared, ...itemsOf(declared)].filter((hooks) => hooks?.kind === "map");
        return objects.map((hooks): HookSet => ({
          document,
          folder: root,
          inPlugin: true,
          host: "manifest",
          owner: undefined,
          hooks,
        }));
      }),
    );
    return [
      ...this.settings.map((file): HookSet => ({ ...file, host: "settings", ...under(meantData(file.document)) })),
      ...this.hookFiles.map((file): HookSet => ({ ...file, host: "hooks-file", ...under(meantData(file.document)) })),
      ...uniqueBy(inline, ({ hooks }) => hooks),
      ...this.claude.definitions
        // The client ignores the hooks of a plugin's subagent.
        .filter(
          ({ kind, inPlugin, document }) => !(inPlugin && kind === "subagent") && document.text.includes("hooks:"),
        )
        .map(({ document, owner, inPlugin, kind }): HookSet => ({
          document,
          folder: isMachinePath(document.path) ? undefined : owner,
          inPlugin,
          host: kind,
          ...under(frontMatterOf(document)?.data),
        })),
    ];
  });

  readonly hooks = lazy((): PlacedHook[] =>
    this.hookSets().flatMap((set) =>
      hooksIn(set.hooks).map((hook) => {
        const line = set.document.withinLimits(() => commandLineOf(hook.handler));
        return { ...hook, set, line, scripts: line ? scriptsOf(line, BASES) : [] };
      }),
    ),
  );

  /** Where a script may be, the likeliest place first. Empty if it lies in a folder that we do not know. */
  placesOf({ base, path }: ScriptUse, { folder, inPlugin, document }: Placed): string[] {
    if (folder === undefined || (base === "plugin") !== inPlugin) return [];
    // Settings in a subfolder are often kept there to be copied to the top, and a skill's script lies beside it.
    const folders = inPlugin ? [folder] : [folder, "", ...(base === "current" ? [joinPath(document.path, "..")] : [])];
    return folders.map((from) => joinPath(from, path));
  }

  /** The real path of a hook's script. Undefined if it is in none of its `placesOf`. */
  findScript(use: ScriptUse, from: Placed): string | undefined {
    const targets = this.placesOf(use, from).map((path) => resolve(this.sources.snapshot, path));
    return targets.find(({ kind }) => kind === "file")?.path;
  }

  #isAnotherAgents({ document, folder = "" }: Placed): boolean {
    const isShared = OTHER_MANIFESTS.some((name) => this.sources.snapshot.entry(childOf(folder, name)));
    return isShared && (!document.text.includes("CLAUDE_") || document.text.includes("${extensionPath}"));
  }
}
