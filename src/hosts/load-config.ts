import { resolve } from "node:path";
import type { Config } from "../engine/config.ts";
import { configDocumentAt, configDocumentIn, configFrom } from "../engine/find-config.ts";
import { settle, type Snapshot } from "../repo/snapshot.ts";
import { lazy } from "../support/collections.ts";
import type { ProjectFlags } from "./locate.ts";

/** Without --config, the configuration is the one in the snapshot: under --staged, the staged one. */
export async function configOf({ config: given, plugin = [] }: ProjectFlags, snapshot: Snapshot): Promise<Config> {
  const document =
    typeof given === "string"
      ? configDocumentAt(resolve(given), given)
      : (given ?? (await settle([snapshot], () => configDocumentIn(snapshot))));
  const config = configFrom(document);
  if (!config.usesMarkdownlint && !plugin.length) return config;
  const loadAddedRules = lazy(async () =>
    (await import("./plugins/load.ts")).loadAddedRules({ config, document, snapshot }, plugin),
  );
  return { ...config, loadAddedRules };
}
