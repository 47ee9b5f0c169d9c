import { resolve } from "node:path";
import type { Config } from "../engine/config.ts";
import { configAt, configIn } from "../engine/find-config.ts";
import { projectPath } from "../repo/resolve.ts";
import { settle, type Snapshot } from "../repo/snapshot.ts";
import { lazy } from "../support/collections.ts";
import { CONFIG_NAME, leavesRoot } from "../support/paths.ts";
import type { ProjectFlags } from "./locate.ts";

/** Without --config, the configuration is the one in the snapshot: under --staged, the staged one. */
export async function configOf({ config: named, plugin = [] }: ProjectFlags, snapshot: Snapshot): Promise<Config> {
  const given = typeof named === "string" ? configAt(resolve(named), named) : named && { document: named };
  // A project without the usual file may keep its configuration elsewhere in its folder.
  const path = typeof named === "string" ? projectPath(snapshot.root, resolve(named)) : undefined;
  const isProjectsOwn =
    !named || path === CONFIG_NAME || (path !== undefined && !leavesRoot(path) && !snapshot.entry(CONFIG_NAME));
  const config = { ...(await settle([snapshot], () => configIn(snapshot, given))), isProjectsOwn };
  if (!config.usesMarkdownlint && !plugin.length) return config;
  const loadAddedRules = lazy(async () => (await import("./plugins/load.ts")).loadAddedRules(config, snapshot, plugin));
  return { ...config, loadAddedRules };
}
