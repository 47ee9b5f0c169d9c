import { resolve } from "node:path";
import type { Config } from "../engine/config.ts";
import { configDocumentAt, configDocumentIn, configFrom } from "../engine/find-config.ts";
import { projectPath } from "../repo/resolve.ts";
import { settle, type Snapshot } from "../repo/snapshot.ts";
import { lazy } from "../support/collections.ts";
import { CONFIG_NAME, leavesRoot } from "../support/paths.ts";
import type { ProjectFlags } from "./locate.ts";

/** Without --config, the configuration is the one in the snapshot: under --staged, the staged one. */
export async function configOf({ config: given, plugin = [] }: ProjectFlags, snapshot: Snapshot): Promise<Config> {
  const document =
    typeof given === "string"
      ? configDocumentAt(resolve(given), given)
      : (given ?? (await settle([snapshot], () => configDocumentIn(snapshot))));
  // A project without the usual file may keep its configuration elsewhere in its folder.
  const path = typeof given === "string" ? projectPath(snapshot.root, resolve(given)) : undefined;
  const isProjectsOwn =
    !given || path === CONFIG_NAME || (path !== undefined && !leavesRoot(path) && !snapshot.entry(CONFIG_NAME));
  const config = { ...configFrom(document), isProjectsOwn };
  if (!config.usesMarkdownlint && !plugin.length) return config;
  const loadAddedRules = lazy(async () =>
    (await import("./plugins/load.ts")).loadAddedRules({ config, document, snapshot }, plugin),
  );
  return { ...config, loadAddedRules };
}
